"""`palaver decide`: the bot's engine, on a file or a stream of rounds."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from bot.cli import tables
from bot.cli.terminal import printable

if TYPE_CHECKING:
    from bot.sources.reading import Hints
    from engine import Motion, Outcome, Round, Verdict
    from engine.latent.model import LatentModel

_Decider = Callable[["Round | Motion"], "Verdict | Outcome"]

_BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # white space, and the marks of UTF-8 and UTF-16


@tables.with_flags
def decide(
    hints: "Hints",
    file: Annotated[
        Path | None,
        typer.Argument(help="A round or motion in JSON, or a table. Use - for standard input."),
    ] = None,
    method: Annotated[str | None, typer.Option(help="Decide by this method.")] = None,
    aggregator: Annotated[str | None, typer.Option(help="Combine ratings by this rule.")] = None,
    model: Annotated[
        Path | None, typer.Option(help="A file from `palaver train`, for latent-vote.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the whole verdict, private parts included.")
    ] = False,
    picture: Annotated[
        Path | None, typer.Option(help="Save the argument map, or who can come when, as a PNG.")
    ] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Read one round a line, and write one verdict a line.")
    ] = False,
) -> None:
    """Decide a round, and show the proposal and the debate."""
    from bot.cli.saving import check_destination, save
    from bot.sources.models import load_model
    from engine.parse import MAX_BYTES

    chosen = {"method": method, "aggregator": aggregator}
    decider = partial(_verdict, chosen=chosen, model=load_model(model) if model else None)
    if lines:
        if picture:
            raise typer.BadParameter("a picture is of one round, so leave out --lines")
        with _open(file or Path("-")) as stream:
            for line in _lines(stream, MAX_BYTES):
                typer.echo(_answer(line, decider))
        return
    if file is None:
        raise typer.BadParameter("give a FILE, or - for standard input, or --lines")
    if picture:
        check_destination(picture, file)
    with _open(file) as stream:
        asked = _read_round(file, stream.read(MAX_BYTES + 1), hints)
    verdict = decider(asked)
    typer.echo(_as_json(verdict) if as_json else _as_text(verdict))
    if picture:
        save(picture, _picture(asked, verdict))


def _open(file: Path) -> BinaryIO:
    from bot.sources.unpack import opened

    return sys.stdin.buffer if file == Path("-") else opened(file)


def _lines(stream: BinaryIO, limit: int) -> Iterator[bytes]:
    """Yield the lines that are not blank. Of an overlong one, only enough is kept to refuse it."""
    while line := stream.readline(limit + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(2**20)
        if len(line) > limit or not line.isspace():
            yield line


def _answer(line: bytes, decider: _Decider) -> str:
    from engine import PalaverError
    from engine.parse import parse

    try:
        return _as_json(decider(parse(line)))
    except PalaverError as error:
        return json.dumps({"error": str(error)})


def _read_round(file: Path, data: bytes, hints: "Hints") -> "Round | Motion":
    from engine.parse import parse

    suffix = file.suffix.casefold()
    looks_like_json = data.lstrip(_BEFORE_JSON)[:1] in {b"{", b"[", b""}
    if suffix == ".json" or (looks_like_json and suffix not in {".csv", ".tsv"}):
        return parse(data)
    return _table_round(file.name, data, hints)


def _table_round(name: str, data: bytes, hints: "Hints") -> "Round":
    """Make every title that has an answer an option, and every answer an open one."""
    from bot.sources.answers import answers_by_member
    from engine import Member, Round

    reading = tables.read_table(name, data, hints)
    answers = answers_by_member(reading)
    round_ = Round(
        options=tuple(dict.fromkeys(title for own in answers.values() for title in own.stars)),
        members={
            member: Member(
                ratings={} if own.ticks else own.stars,
                favourite=tuple(own.ticks),
                shown=tuple(own.stars) if own.ticks else None,
                vetoes=tuple(own.vetoes),
                named=True,
            )
            for member, own in answers.items()
        },
    )
    tables.tell_reading(reading)
    return round_


def _verdict(
    round_: "Round | Motion", chosen: dict[str, str | None], model: "LatentModel | None"
) -> "Verdict | Outcome":
    import engine

    if isinstance(round_, engine.Motion):
        if model or any(chosen.values()):
            raise engine.RoundError.at(
                ["motion"], "its votes decide it, so give no method or model"
            )
        return engine.decide_motion(round_)
    round_ = round_.model_copy(update={k: v for k, v in chosen.items() if v is not None})
    return engine.decide(round_, replace(engine.Knowledge.of(round_), model=model))


def _as_json(verdict: "Verdict | Outcome") -> str:
    return verdict.model_dump_json(ensure_ascii=True)


def _picture(asked: "Round | Motion", verdict: "Verdict | Outcome") -> bytes:
    from bot.chat.pictures import argument_map, motion_map
    from bot.chat.pictures.availability import Chart, availability_chart
    from engine import Outcome, Round

    if isinstance(verdict, Outcome):
        return motion_map(verdict.motion, verdict.findings)
    if isinstance(asked, Round) and asked.is_of_dates:
        return availability_chart(Chart.of(asked, verdict))
    return argument_map(verdict.view)


def _as_text(verdict: "Verdict | Outcome") -> str:
    from engine import Outcome

    if isinstance(verdict, Outcome):
        return "\n".join(map(printable, verdict.public.splitlines()))
    view = verdict.view
    headline = typer.style(printable(view.headline), bold=True)
    proposal = [
        headline,
        *(f"    {printable(each.title)}: {each.text}" for each in view.tallies),
        *(f"  - {printable(reason)}" for reason in (*view.reasons, *view.notes)),
    ]
    debate = [
        f"{typer.style(printable(line.speaker) + ':', fg='cyan')} {printable(line.text)}"
        for line in view.debate
    ]
    return "\n".join([*proposal, "", *debate] if debate else proposal)
