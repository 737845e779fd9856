"""`palaver run`, `palaver doctor` and `palaver backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import printable


def run() -> None:
    """Run the bot on Discord, until Ctrl-C or SIGTERM."""
    import asyncio

    from bot.chat.running import serve
    from config.host import read_host_settings

    asyncio.run(serve(read_host_settings()))


def doctor() -> None:
    """Check the set-up, and print the invite link."""
    import asyncio

    from bot.chat.doctor import Grade, examine
    from config.host import read_host_settings

    findings = asyncio.run(examine(read_host_settings()))
    for finding in findings:
        typer.echo(printable(f"{finding.grade:<8}{finding.text}"))
    if any(finding.grade is Grade.PROBLEM for finding in findings):
        raise typer.Exit(1)


def backup(
    target: Annotated[Path, typer.Argument(help="A file that does not exist yet.")],
) -> None:
    """Copy the SQLite database, even while the bot runs."""
    from bot.errors import SetupError
    from bot.store.upgrades import back_up
    from config.host import read_host_settings

    if (file := read_host_settings().sqlite_file) is None:
        raise SetupError(
            "PostgreSQL has its own tool for this: pg_dump --format custom --file TARGET DATABASE"
        )
    back_up(file, target)
    typer.echo(printable(f"Backed up {file} to {target}."))
