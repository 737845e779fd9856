"""`palaver run`, `doctor`, `backup` and `restore`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import printable


def run() -> None:
    """Run the bot on Discord, until Ctrl-C or SIGTERM."""
    if sys.platform == "win32":  # uvloop, which takes less CPU, has no build for it.
        from asyncio import run as run_loop
    else:
        from uvloop import run as run_loop

    from bot.chat.hosting.running import serve
    from config.host import read_host_settings

    run_loop(serve(read_host_settings()))


def doctor(
    rehearse: Annotated[
        str | None,
        typer.Option(
            metavar="CHANNEL",
            help="A channel's link or id. Try there all that the bot relies on, and clear up.",
        ),
    ] = None,
) -> None:
    """Check the set-up, and print the invite link."""
    import asyncio

    from bot.chat.hosting import rehearsal
    from bot.chat.hosting.doctor import Finding, Grade, examine
    from config.host import read_host_settings

    channel_id = None if rehearse is None else rehearsal.channel_id(rehearse)
    host, grades = read_host_settings(), set()

    def report(finding: Finding) -> None:
        grades.add(finding.grade)
        typer.echo(printable(f"{finding.grade:<8}{finding.text}"))

    for finding in asyncio.run(examine(host)):
        report(finding)
    if channel_id is not None:
        asyncio.run(rehearsal.rehearse(host, channel_id, report))
    if Grade.PROBLEM in grades:
        raise typer.Exit(1)


def backup(
    target: Annotated[Path, typer.Argument(help="A file that does not exist yet.")],
) -> None:
    """Copy the SQLite database, even while the bot runs."""
    from bot.store.maintenance.upgrades import back_up

    file = _sqlite_file("pg_dump --format custom --file TARGET DATABASE")
    back_up(file, target)
    typer.echo(printable(f"Backed up {file} to {target}."))


def restore(
    source: Annotated[Path, typer.Argument(help="A file made by `palaver backup`.")],
) -> None:
    """Put a backup in the SQLite database's place, and keep what it replaces."""
    from bot.store.maintenance import restoring

    file = _sqlite_file("pg_restore --dbname EMPTY_DATABASE SOURCE")
    kept = restoring.restore(source, file)
    typer.echo(printable(f"Restored {file} from {source}."))
    if kept:
        typer.echo(printable(f"What it replaced is kept as {kept}"))


def _sqlite_file(otherwise: str) -> Path:
    from bot.errors import SetupError
    from config.host import read_host_settings

    if (file := read_host_settings().sqlite_file) is None:
        raise SetupError(f"PostgreSQL has its own tool for this: {otherwise}")
    return file
