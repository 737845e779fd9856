"""Writing what a long command made, without losing it or anything else."""

from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import PalaverError


def check_destination(path: Path, source: Path) -> None:
    """Refuse before the work a place that could not take its result."""
    if path.is_dir() or not path.parent.is_dir():
        raise PalaverError(f"Cannot save to {path}. Name a file in a folder that exists.")
    if path.resolve() == source.resolve():
        raise PalaverError(f"Saving to {path} would overwrite the input. Name another file.")


def save(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all."""
    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise PalaverError(f"Cannot save to {path}: {error.strerror}.") from None
