"""Putting a backup in the place of the SQLite database."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from bot.errors import SetupError
from bot.store.maintenance.upgrades import known_formats

# A journal may hold commits that its file lacks, and it damages any other file of that name.
_JOURNALS = ("-wal", "-journal")


def restore(backup: Path, file: Path) -> Path | None:
    """Replace the database, and return where the old one is kept if there was one.

    The database is not touched until the backup has been copied and found sound.
    """
    file = file.resolve()
    if not backup.is_file():
        raise SetupError(f"There is no backup at {backup}.")
    try:
        if file.exists() and backup.samefile(file):
            raise SetupError(f"{backup} is the database itself. Name a backup of it.")
        file.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f"{file.name}.restoring.", dir=file.parent) as folder:
            copy = Path(folder, file.name)
            _copy(backup.resolve(), copy)
            _check(copy, backup)
            kept = _set_aside(file)
            _keep_owner(file, copy)
            for suffix in (*_JOURNALS, "-shm"):
                Path(f"{file}{suffix}").unlink(missing_ok=True)
            copy.replace(file)
    except OSError as error:
        raise SetupError(f"Cannot restore {backup} to {file}: {error.strerror}.") from None
    return kept


def _copy(file: Path, target: Path) -> None:
    """Byte for byte and with its journals, which works on a damaged database too."""
    for suffix in ("", *_JOURNALS):
        if (source := Path(f"{file}{suffix}")).exists():
            (copy := Path(f"{target}{suffix}")).touch(mode=0o600)
            with source.open("rb") as reading, copy.open("wb") as writing:
                shutil.copyfileobj(reading, writing)
                writing.flush()
                os.fsync(writing.fileno())


def _check(copy: Path, backup: Path) -> None:
    """Refuse a copy that the bot could not run on. Closing it folds its journal in."""
    try:
        with closing(sqlite3.connect(copy)) as database:
            (health,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            has_format = database.execute("PRAGMA table_info(alembic_version)").fetchall()
            rows = database.execute("SELECT * FROM alembic_version") if has_format else ()
            formats = {revision for (revision,) in rows}
    except sqlite3.Error as error:
        health = str(error)
    if health != "ok":
        problem = f"is damaged, or is no backup ({health.splitlines()[-1]})"
    elif not formats:
        problem = "holds no Palaver database"
    elif not formats <= set(known_formats()):
        problem = "was written by a newer Palaver, so upgrade this one first"
    else:
        return
    raise SetupError(f"{backup} {problem}. Nothing was changed.")


def _set_aside(file: Path) -> Path | None:
    """Keep a copy of the database, unless it is in use."""
    if not any(Path(f"{file}{suffix}").exists() for suffix in ("", *_JOURNALS)):
        return None
    prefix = f"{file.name}.replaced.{datetime.now(UTC):%Y%m%dT%H%M%S}."
    kept = Path(mkdtemp(prefix=prefix, dir=file.parent), file.name)
    try:
        _copy(file, kept)  # First, since opening the file would write its journal into it.
        if file.exists() and _is_in_use(file):
            raise SetupError(f"{file} is in use. Stop the bot, then restore. Nothing was changed.")
    except BaseException:
        shutil.rmtree(kept.parent)
        raise
    return kept


def _is_in_use(file: Path) -> bool:
    """With a write-ahead log, even an idle connection holds a lock that rules out this one."""
    try:
        with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as database:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # Any other fault is a reason to restore.
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _keep_owner(file: Path, copy: Path) -> None:
    """After `sudo palaver restore`, the bot's user must still be able to open it."""
    old = (file if file.exists() else file.parent).stat()
    if copy.stat().st_uid == 0 != old.st_uid:
        shutil.chown(copy, old.st_uid, old.st_gid)
