# From the project's root: docker compose --file deploy/compose.yaml up --detach --build
name: palaver

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    # Docker restarts at once, so `palaver run` itself waits when Discord's sign-ins run low.
    restart: unless-stopped
    stop_grace_period: 40s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
