# From the project's root: docker build --file deploy/Dockerfile --tag palaver .
FROM python:3.11-slim

# Fonts for titles in other scripts, in the pictures.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
    && useradd --create-home palaver \
    && install --directory --owner palaver --mode 700 /data

USER palaver
WORKDIR /data
VOLUME /data
ENTRYPOINT ["palaver"]
CMD ["run"]
