"""`palaver compare`: the methods side by side, on a table of one's own."""

import json
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import tables

if TYPE_CHECKING:
    from bot.sources.reading import Hints
    from engine.comparison import Fixtures, Result
    from engine.seasons import Chooser

POLL = "poll"
USUAL_SIZE = 5
PLOT_FORMATS = ("png", "svg", "pdf")


@tables.with_flags
def compare(
    hints: "Hints",
    ratings: Annotated[Path, typer.Argument(help="A table of several members' ratings.")],
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            "-m",
            help="A method, METHOD:AGGREGATOR or poll. Repeat it for more. [default: all]",
        ),
    ] = None,
    size: Annotated[
        int | None, typer.Option(min=2, max=100, help="Members in a group. [default: up to 5]")
    ] = None,
    seasons: Annotated[int, typer.Option(min=1, max=1000, help="Groups to draw.")] = 10,
    rounds: Annotated[int, typer.Option(min=1, max=200, help="Rounds in a season.")] = 20,
    options: Annotated[int, typer.Option(min=2, max=50, help="Options in a round.")] = 8,
    social: Annotated[bool, typer.Option(help="Give members random styles and trust.")] = False,
    lies: Annotated[bool, typer.Option(help="Also try lies, which takes most of the time.")] = True,
    seed: Annotated[int, typer.Option(min=0, help="The same seed draws the same seasons.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Save a plot as PNG, SVG or PDF.")] = None,
) -> None:
    """Play seasons of rounds on a table of ratings, and compare the methods."""
    from bot.cli.plot import plot_results
    from bot.cli.progress import progress_bar
    from bot.cli.saving import check_destination, save
    from bot.sources.answers import answers_of
    from bot.sources.unpack import load
    from engine.comparison import assess, draw_fixtures, regulars
    from engine.errors import PalaverError
    from engine.seasons import LIES

    choosers = {name: _chooser(name, social=social) for name in methods or _every_method()}
    if plot:
        check_destination(plot, ratings)
        if plot.suffix[1:].lower() not in PLOT_FORMATS:
            raise PalaverError("The plot's name must end in .png, .svg or .pdf.")
    reading = tables.read_table(ratings.name, load(ratings), hints)
    table = answers_of(reading)
    size = size or min(max(len(regulars(table)), 2), USUAL_SIZE)
    drawn = draw_fixtures(
        table, size=size, count=seasons, rounds=rounds, options=options, seed=seed
    )
    tables.tell_reading(reading)
    with progress_bar("Playing seasons") as show:
        done, total = count(1), len(choosers) * seasons
        results = {
            name: assess(
                chooser, drawn.seasons, LIES if lies else {}, lambda: show(next(done), total)
            )
            for name, chooser in choosers.items()
        }
    results = dict(sorted(results.items(), key=lambda named: -named[1].worst_off))
    if as_json:
        methods_ = {name: asdict(result) for name, result in results.items()}
        played = {"size": size, "seasons": seasons, "rounds": rounds, "seed": seed}
        typer.echo(json.dumps({**played, "estimated": drawn.estimated, "methods": methods_}))
    else:
        _print_table(results, drawn)
    if plot:
        save(plot, plot_results(results, _describe(drawn), plot.suffix[1:].lower()))


def _every_method() -> list[str]:
    from engine import METHODS

    # A model trained on the same table would have seen the answers.
    return [*(name for name in METHODS if name != "latent-vote"), POLL]


def _chooser(name: str, *, social: bool) -> "Chooser":
    from engine import AGGREGATORS
    from engine.comparison import as_club
    from engine.errors import PalaverError
    from engine.methods import SOCIAL
    from engine.seasons import poll

    method, _, aggregator = name.strip().lower().partition(":")
    if method not in _every_method():
        raise PalaverError(f"Cannot compare {method!r}. Use one of {', '.join(_every_method())}.")
    if aggregator and method not in SOCIAL:
        raise PalaverError(f"{method} takes no aggregator; only {', '.join(SOCIAL)} do.")
    if aggregator and aggregator not in AGGREGATORS:
        raise PalaverError(f"Unknown aggregator {aggregator!r}. Use {', '.join(AGGREGATORS)}.")
    return poll if method == POLL else as_club(method, aggregator or "average", social=social)


def _describe(drawn: "Fixtures") -> str:
    rounds, size, options = drawn.seasons[0].stars.shape
    return f"{len(drawn.seasons)} × {rounds} rounds, {size} members, {options} options"


def _print_table(results: "dict[str, Result]", drawn: "Fixtures") -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table

    lied = any(result.lie_gain is not None for result in results.values())
    headings = ["Mean", "Worst-off", *(["Lie's gain"] if lied else [])]
    table = Table(
        Column("Method", no_wrap=True),
        *(Column(heading, justify="right", no_wrap=True) for heading in headings),
        *(["Best lie"] if lied else []),
        box=SIMPLE_HEAD,
        title=_describe(drawn),
        title_justify="left",
        show_edge=False,
    )
    for name, result in results.items():
        lie = [f"{result.lie_gain:.3f}", result.best_lie or "none pays"] if lied else []
        table.add_row(name, f"{result.mean:.3f}", f"{result.worst_off:.3f}", *lie)
    Console().print(table)
    typer.echo("\nSatisfaction is 1 for a member's best option, and 0.25 less for each star lost.")
    if drawn.estimated:
        typer.echo(f"The table has gaps: {drawn.estimated:.0%} of the ratings used are estimates.")
