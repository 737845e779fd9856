"""`palaver inspect`: what an import would read from a file."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.terminal import printable

if TYPE_CHECKING:
    from bot.sources.reading import Reading

Scale = Annotated[
    float | None, typer.Option(help="The highest possible score in a hand-made table.")
]
_SHOWN = 15


def inspect(
    file: Annotated[Path, typer.Argument(help="An export, a table of ratings or a list.")],
    scale: Scale = None,
    member: Annotated[str | None, typer.Option(help="Keep only this member's ratings.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every row, as JSON.")] = False,
) -> None:
    """Show what an import would read from a file, and store nothing."""
    from bot.sources.files import read_file
    from bot.sources.unpack import load

    reading = read_file(file.name, load(file), scale)
    if member is not None:
        reading = reading.only(member)
    if as_json:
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
            for rating in reading.rated
        ],
        "wanted": [title.name for title in reading.wanted],
        "skipped": reading.skipped,
    }


def _summary(reading: "Reading") -> list[str]:
    from bot.sources.reading import SKIP_REASONS

    rated = [
        f"{rating.score:>4g}/{reading.scale:g}  {rating.title}"
        + (f", by {rating.member}" if rating.member else "")
        for rating in reading.rated
    ]
    sections = {
        "Rated": rated,
        "Wanted": reading.wanted,
        "Owned": reading.owned,
        "Listed": reading.options,
    }
    lines = [f"Source: {reading.source}"]
    for heading, entries in sections.items():
        if entries:
            lines += ["", f"{heading}: {len(entries):,}", *(f"  {e}" for e in entries[:_SHOWN])]
        if len(entries) > _SHOWN:
            lines.append(f"  … and {len(entries) - _SHOWN:,} more")
    skipped = [f"{SKIP_REASONS[reason]} ({count:,})" for reason, count in reading.skipped.items()]
    return [*lines, "", f"Skipped: {', '.join(skipped) or 'nothing'}"]
