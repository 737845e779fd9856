"""`palaver restore`, among the files that crashes and mistakes leave behind."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app

LIVE = Path("palaver.db")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PALAVER_DATABASE", raising=False)


def database(name, note, revision="0001"):
    connection = sqlite3.connect(name, isolation_level=None)
    connection.executescript(f"""
        PRAGMA journal_mode=WAL;
        CREATE TABLE IF NOT EXISTS alembic_version AS SELECT '{revision}' AS version_num;
        CREATE TABLE IF NOT EXISTS notes (note, padding);
        INSERT INTO notes VALUES ('{note}', zeroblob(20000));
    """)
    return connection


def crash_after_writing(note):
    """Leave the commit in the journal alone, as a kill does."""
    with closing(database(LIVE, note)):
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(f"{LIVE}{suffix}", f"crashed{suffix}")
    for suffix in ("", "-wal", "-shm"):
        Path(f"crashed{suffix}").replace(f"{LIVE}{suffix}")


def notes():
    with closing(sqlite3.connect(LIVE)) as connection:
        return [note for (note,) in connection.execute("SELECT note FROM notes")]


def restore(source, status=0):
    result = CliRunner().invoke(app, ["restore", str(source)])
    assert result.exit_code == status, result.output
    return result.output


def files():
    return {each: each.is_file() and each.read_bytes() for each in Path().rglob("*")}


def test_restoring_twice_after_crashes_keeps_all_that_it_replaces():
    database("monday.db", "monday").close()
    kept = []
    for day in ("tuesday", "wednesday"):
        crash_after_writing(day)
        kept.append(restore("monday.db").split()[-1])
        assert notes() == ["monday"]
        assert LIVE.stat().st_mode & 0o777 == 0o600
    for source, held in zip(kept, (["tuesday"], ["monday", "wednesday"]), strict=True):
        restore(source)
        assert notes() == held


@pytest.mark.parametrize("spoil", [LIVE.unlink, lambda: LIVE.write_bytes(b"rubbish" * 999)])
def test_a_lost_or_ruined_database_is_replaced_despite_its_journal(spoil):
    database("monday.db", "monday").close()
    crash_after_writing("tuesday")
    spoil()
    restore("monday.db")
    assert notes() == ["monday"]


def test_a_backup_that_will_not_do_changes_nothing():
    database("whole.db", "monday").close()
    whole = Path("whole.db").read_bytes()
    Path("cut.db").write_bytes(whole[:-5000])
    Path("holed.db").write_bytes(whole[:8192] + bytes(4096) + whole[12288:])
    Path("notes.txt").write_text("These are notes, and not a database at all.\n" * 9)
    Path("empty.db").touch()
    database("newer.db", "friday", revision="9999").close()
    crash_after_writing("tuesday")
    before = files()
    for source, words in {
        "cut.db": "is damaged",
        "holed.db": "is damaged",
        "notes.txt": "is no backup",
        "empty.db": "no Palaver database",
        "newer.db": "newer Palaver",
        "missing.db": "no backup at",
        "palaver.db": "the database itself",
    }.items():
        (line,) = restore(source, status=1).splitlines()
        assert words in line
        assert files() == before
