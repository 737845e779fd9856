"""The flags that say how to read a hand-made table, and the account of how it was read."""

import shlex
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bot.cli.terminal import printable

if TYPE_CHECKING:
    from bot.sources.reading import Hints, Reading


def _flag(kind: Any, says: str, metavar: str | None = None) -> Any:
    return Annotated[kind | None, typer.Option(help=f"In a table: {says}.", metavar=metavar)]


_FLAGS = {
    "scale": _flag(float, "the highest possible score"),
    "members": _flag(Literal["rows", "columns"], "where the members are"),
    "best": _flag(Literal["high", "low"], "high for scores, low for places"),
    "keep": _flag(list[str], "count this column, or this question", "HEADING"),
    "skip": _flag(list[str], "leave out this column, question or row", "HEADING"),
    "title": _flag(list[str], "among ticked boxes, this is one whole title", "TITLE"),
    "word": _flag(list[str], "read this text as that answer", "TEXT=ANSWER"),
}


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each field of `Hints`, in place of its parameter `hints`."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        from bot.sources.reading import Hints

        flags = {name: value for name in _FLAGS if (value := arguments.pop(name)) is not None}
        fields: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in flags.items()}
        command(hints=Hints(**fields), **arguments)

    own = [each for each in signature(command).parameters.values() if each.name != "hints"]
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=flag)
        for name, flag in _FLAGS.items()
    ]
    run.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
    return run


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
