"""`palaver inspect`: what an import would read from a file."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli import tables
from bot.cli.terminal import printable

if TYPE_CHECKING:
    from bot.sources.reading import Hints, Reading

_SHOWN = 15


@tables.with_flags
def inspect(
    hints: "Hints",
    file: Annotated[Path, typer.Argument(help="An export, a table of ratings or a list.")],
    member: Annotated[str | None, typer.Option(help="Keep only this member's ratings.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every row, as JSON.")] = False,
) -> None:
    """Show what an import would read from a file, and store nothing."""
    from bot.sources.unpack import load

    reading = tables.read_table(file.name, load(file), replace(hints, member=member))
    if as_json:
        tables.tell_reading(reading)
        typer.echo(json.dumps(_as_json(reading)))
    else:
        typer.echo("\n".join(map(printable, _summary(reading))))


def _as_json(reading: "Reading") -> dict[str, Any]:
    options = {"options": list(map(str, reading.options))} if reading.options else {}
    return {
        "source": reading.source,
        **options,
        "rated": [
            ({"member": rating.member} if rating.member else {})
            | {"title": rating.title.name, "year": rating.title.year, "score": rating.score}
            | ({"said": rating.said} if rating.said else {})
            for rating in reading.rated
        ],
        "wanted": [title.name for title in reading.wanted],
        "skipped": reading.skipped,
    }


def _summary(reading: "Reading") -> list[str]:
    from bot.sources.reading import skips

    rated = [
        (f"{rating.said:>6}" if rating.said else f"{rating.score:>4.3g}/{reading.scale:g}")
        + f"  {rating.title}"
        + (f", by {rating.member}" if rating.member else "")
        for rating in reading.rated
    ]
    sections = {
        "Rated": rated,
        "Wanted": reading.wanted,
        "Owned": reading.owned,
        "Listed": reading.options,
    }
    lines = [f"Source: {reading.source}", *tables.account(reading)]
    for heading, entries in sections.items():
        if entries:
            lines += ["", f"{heading}: {len(entries):,}", *(f"  {e}" for e in entries[:_SHOWN])]
        if len(entries) > _SHOWN:
            lines.append(f"  … and {len(entries) - _SHOWN:,} more")
    return [*lines, "", f"Skipped: {', '.join(skips(reading.skipped)) or 'nothing'}"]
