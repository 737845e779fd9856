"""Whether the debate improves the pick when most options are unrated."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from argumentation.graph import Floats, Indices
from benchmarks import report
from benchmarks.data import DATA
from benchmarks.tables import SIZES, jester, pub_friends, pubs
from engine import Item, Knowledge, Member, Round, Style, choose

ROUNDS = 450
OPTIONS = 8
RATED = 0.4
HISTORY = 30
FRIEND_TRUST = 0.9
KEEN_RATERS = 60

Random = np.random.Generator


@dataclass(frozen=True)
class Source:
    """People by items, with 0 where there is no rating."""

    ratings: Floats
    friends: Floats | None = None
    items: list[Item] | None = None


def run() -> None:
    sources = {
        "jester": Source(jester()),
        "pubs": Source(pubs(), pub_friends()),
        "MovieLens": movielens(),
    }
    lost = {name: _stars_lost(source) for name, source in sources.items()}
    report.table(
        f"Stars lost against the best option, {ROUNDS} rounds each",
        ["data", *VARIANTS, "deliberate − average"],
        [[name, *table.mean(axis=0).tolist(), _difference(table)] for name, table in lost.items()],
    )
    for name, table in lost.items():
        average, deliberate = table.mean(axis=0)[:2]
        worse, change = deliberate - average, deliberate / average - 1
        report.target("must", f"{name}: at most 0.015 worse", f"{worse:+.3f}", met=worse <= 0.015)
        report.target("aim", f"{name}: 10% less lost", f"{change:+.1%}", met=change <= -0.1)


def _difference(table: Floats) -> str:
    """With the standard error of the paired difference."""
    paired = table[:, 1] - table[:, 0]
    return f"{paired.mean():+.3f} ± {paired.std(ddof=1) / np.sqrt(len(paired)):.3f}"


def _with_members(round_: Round, change: Callable[[], dict[str, object]]) -> Round:
    members = {id_: member.model_copy(update=change()) for id_, member in round_.members.items()}
    return round_.model_copy(update={"members": members})


def _random_style(random: Random) -> Style:
    """No data set has conflict styles, so they are drawn."""
    return Style.model_validate({mode: int(random.integers(-1, 2)) for mode in Style.model_fields})


VARIANTS: dict[str, Callable[[Round, Random], Round]] = {
    "average": lambda round_, _: round_.model_copy(update={"method": "average"}),
    "deliberate": lambda round_, _: round_,
    "with all trust declared 0.5": lambda round_, _: _with_members(
        round_, lambda: {"trusts": dict.fromkeys(round_.members, 0.5)}
    ),
    "with random styles": lambda round_, random: _with_members(
        round_, lambda: {"style": _random_style(random)}
    ),
}


def _stars_lost(source: Source) -> Floats:
    """Rounds by variants. All variants share a round's knowledge, and so its estimates."""
    random, lost = np.random.default_rng(0), []
    for round_, truth in islice(_rounds(source, np.random.default_rng(1)), ROUNDS):
        knowledge = Knowledge.of(round_)
        winners = [choose(vary(round_, random), knowledge)[0][0] for vary in VARIANTS.values()]
        lost.append([truth.max() - truth[round_.options.index(winner)] for winner in winners])
    return np.array(lost)


def _rounds(source: Source, random: Random) -> Iterator[tuple[Round, Floats]]:
    """Rounds, each with its options' true group means."""
    for size in cycle(SIZES):
        group, common = _group(source, size, random)
        options = random.choice(common, OPTIONS, replace=False)
        members, mentioned = {}, set(options.tolist())
        for person in group:
            ratings = source.ratings[person]
            past = random.permutation(np.setdiff1d(ratings.nonzero()[0], options))[:HISTORY]
            told = [*options[random.random(OPTIONS) < RATED], *past]
            friends = [] if source.friends is None else group[source.friends[person, group] > 0]
            members[str(person)] = Member(
                ratings={str(item): float(ratings[item]) for item in told},
                trusts={str(friend): FRIEND_TRUST for friend in friends},
            )
            mentioned.update(past.tolist())
        items = {str(item): source.items[item] for item in mentioned} if source.items else {}
        seed = int(random.integers(2**31))
        round_ = Round(options=tuple(map(str, options)), members=members, items=items, seed=seed)
        yield round_, source.ratings[np.ix_(group, options)].mean(axis=0)


def _group(source: Source, size: int, random: Random) -> tuple[Indices, Indices]:
    """People, grown through friendships where known, and the items that all of them rated."""
    while True:
        group = list(random.choice(len(source.ratings), 1))
        while len(group) < size:
            pull = np.full(len(source.ratings), 0.01)
            if source.friends is not None:
                pull += source.friends[group].max(axis=0)
            pull[group] = 0
            group.append(random.choice(len(pull), p=pull / pull.sum()))
        if len(common := np.flatnonzero(source.ratings[group].min(axis=0))) >= OPTIONS:
            return np.array(group), common


def movielens() -> Source:
    """The keenest raters, since a group needs eight films that all of them have rated."""
    folder = DATA / "movielens-small"
    with (folder / "movies.csv").open(encoding="utf-8") as file:
        films = {row["movieId"]: row["genres"].split("|") for row in csv.DictReader(file)}
    columns = {film: column for column, film in enumerate(films)}
    rows: dict[str, Floats] = defaultdict(lambda: np.zeros(len(films)))
    with (folder / "ratings.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rows[row["userId"]][columns[row["movieId"]]] = max(float(row["rating"]), 1)
    keenest = sorted(rows.values(), key=np.count_nonzero)[-KEEN_RATERS:]
    return Source(np.array(keenest), items=[Item(tags=tuple(tags)) for tags in films.values()])
