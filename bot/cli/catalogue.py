"""`palaver catalogue`: the packs of titles that all of a host's servers share."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.cli.progress import progress_bar

if TYPE_CHECKING:
    from bot.services.app import App

Result = TypeVar("Result")

catalogue = typer.Typer(
    help="Install, list or remove packs of titles. Safe while the bot runs.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@catalogue.command()
def install(
    path: Annotated[Path, typer.Argument(help="MovieLens or the board-game list, as downloaded.")],
) -> None:
    """Install a pack, in place of any other edition of it."""
    from bot.services.titles import catalogue as packs
    from bot.sources.packs import read_pack

    pack = read_pack(path)
    with progress_bar(f"Installing {pack.name}") as progress:
        changed = _run(lambda app: packs.install(app, pack, progress))
    line = _describe(pack.name, pack.kind, len(pack.titles), len(pack.ratings))
    typer.echo(f"Installed {line}" if changed else f"Already installed: {line}")


@catalogue.command("list")
def list_() -> None:
    """Show the installed packs."""
    from bot.services.titles import catalogue as packs

    lines = [
        _describe(p.name, p.kind, p.title_count, p.rating_count) for p in _run(packs.installed)
    ]
    typer.echo("\n".join(lines) or "No packs yet. Add one with: palaver catalogue install PATH")


@catalogue.command()
def remove(name: Annotated[str, typer.Argument(help="As `list` shows it.")]) -> None:
    """Remove a pack. Servers keep their items, ratings and facts."""
    from bot.services.titles import catalogue as packs

    _run(lambda app: packs.remove(app, name))
    typer.echo(f"Removed {name}.")


def _describe(name: str, kind: str, titles: int, ratings: int) -> str:
    return f"{name} ({kind}): {titles:,} titles, {ratings:,} ratings"


def _run(use_case: "Callable[[App], Awaitable[Result]]") -> Result:
    import asyncio

    from bot.errors import SetupError
    from bot.services import startup
    from bot.services.app import App
    from bot.store.database import Unavailable
    from config.host import read_host_settings

    async def run() -> Result:
        app = App(read_host_settings(), lambda: datetime.now(UTC))
        try:
            await startup.prepare(app)
            return await use_case(app)
        except Unavailable as error:
            raise SetupError(f"The database failed: {error}. It is safe to try again.") from None
        finally:
            await app.close()

    return asyncio.run(run())
