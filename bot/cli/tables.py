"""The flags that say how to read a hand-made table, and the account of how it was read."""

import shlex
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.terminal import printable

if TYPE_CHECKING:
    from bot.sources.reading import Hints, Reading


_Side = Literal["rows", "columns"]
_End = Literal["high", "low"]

Scale = Annotated[float | None, typer.Option(help="In a table: the highest possible score.")]
Members = Annotated[_Side | None, typer.Option(help="In a table: where the members are.")]
Best = Annotated[_End | None, typer.Option(help="In a table: low for places, high for scores.")]
Keep = Annotated[
    list[str] | None,
    typer.Option(metavar="HEADING", help="In a table: count this column, or this question."),
]
Skip = Annotated[
    list[str] | None,
    typer.Option(metavar="HEADING", help="In a table: leave out this column, question or row."),
]
Titles = Annotated[
    list[str] | None,
    typer.Option("--title", metavar="TITLE", help="In a list of ticks: this is one whole title."),
]
Words = Annotated[
    list[str] | None,
    typer.Option("--word", metavar="TEXT=ANSWER", help="In a table: read this text as that."),
]


def hints_of(
    scale: float | None,
    members: _Side | None,
    best: _End | None,
    *lists: list[str] | None,
    member: str | None = None,
) -> "Hints":
    """Gather the flags, in the order in which every command takes them."""
    from bot.sources.reading import Hints

    keep, skip, title, word = (tuple(each or ()) for each in lists)
    return Hints(scale, members, best, keep, skip, title, word, member=member)


def read_table(name: str, data: bytes, hints: "Hints") -> "Reading":
    """Read a file by these flags. A question about it names the flag for each answer."""
    from bot.sources.files import read_file
    from bot.sources.reading import Ambiguity, SourceError

    try:
        reading = read_file(name, data, hints)
        return reading if hints.member is None else reading.only(hints.member)
    except Ambiguity as doubt:
        ways = [
            f"--{hint} {shlex.quote(str(value))}" + ("" if label in str(value) else f" ({label})")
            for label, hint, value in doubt.choices
        ]
        if len(ways) > 4:
            ways[1:] = ["the same with " + ", ".join(choice.label for choice in doubt.choices[1:])]
        raise SourceError(f"{doubt} Add {' or '.join(ways)}.") from None


def account(reading: "Reading") -> list[str]:
    """What was taken from a table, and what was left out."""
    if reading.sheet is None:
        return []
    return [*reading.sheet.took, *(f"Left out: {what}." for what in reading.sheet.left_out)]


def tell_reading(reading: "Reading") -> None:
    """Write the account to standard error, so that the result can still be piped."""
    from bot.sources.reading import skips

    lines = account(reading)
    if skipped := skips(reading.skipped):
        lines.append(f"Skipped: {', '.join(skipped)}.")
    if lines:
        typer.echo("\n".join(map(printable, lines)) + "\n", err=True)
