"""`palaver train`: learn a model for the method `latent-vote`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import tables
from bot.cli.terminal import printable

if TYPE_CHECKING:
    from bot.sources.reading import Hints
    from engine import Knowledge


@tables.with_flags
def train(
    hints: "Hints",
    source: Annotated[
        Path,
        typer.Argument(
            help="A round in JSON with its past, a table of ratings, or a folder like Mafengwo's."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="Save the model here.")] = Path(
        "latent-vote.npz"
    ),
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same model.")] = 0,
    social_mask: Annotated[
        bool, typer.Option(help="Let members attend only to their friends in the group.")
    ] = True,
) -> None:
    """Train a model for the method latent-vote. Needs the learn extra."""
    from bot.cli.progress import progress_bar
    from bot.cli.saving import check_destination, save
    from engine.latent import training

    check_destination(output, source)
    knowledge = _read(source, hints)
    with progress_bar("Training") as show:
        model = training.train(knowledge, seed=seed, social_mask=social_mask, progress=show)
    save(output, model.to_bytes())
    picks = sum(len(earlier.picks) for earlier in knowledge.past)
    typer.echo(
        f"Learnt from {len(model.contents.members):,} members, {len(model.contents.items):,} "
        f"items and {picks:,} past picks. To use it:"
    )
    typer.echo(printable(f"  palaver decide FILE --method latent-vote --model {output}"))


def _read(source: Path, hints: "Hints") -> "Knowledge":
    from bot.sources.answers import answers_of
    from bot.sources.models import read_folder
    from bot.sources.unpack import load
    from engine import Knowledge, parse_round
    from engine.parse import MAX_BYTES

    if source.is_dir():
        return read_folder(source)
    if source.suffix.casefold() != ".json":
        reading = tables.read_table(source.name, load(source), hints)
        answers = answers_of(reading)
        tables.tell_reading(reading)
        return Knowledge(answers, {}, {}, ())
    round_ = parse_round(load(source, MAX_BYTES))
    everyone = round_.others | round_.members
    ratings = {id_: member.seen | member.ratings for id_, member in everyone.items()}
    trusts = {id_: member.trusts for id_, member in everyone.items()}
    return Knowledge(ratings, round_.items, trusts, round_.past)
