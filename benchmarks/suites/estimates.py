"""How well ratings are estimated: beside Surprise, with trust, and in a club of five."""

import csv
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
import surprise
from scipy import stats

from benchmarks import report
from benchmarks.data import DATA
from engine import Item, Knowledge, learn
from engine.taste.estimators.hybrid import ESTIMATORS
from engine.taste.ratings import Floats, Scores

FOLDS = range(5)
TUNED = "Surprise SVD, tuned"
PEERS: Mapping[str, Callable[[], Any]] = {
    "Surprise baseline": partial(surprise.BaselineOnly, verbose=False),
    "Surprise SVD, default": partial(surprise.SVD, random_state=0),
    TUNED: partial(surprise.SVD, n_epochs=100, reg_all=0.1, random_state=0),
}
AIMS = {"FilmTrust": 0.775, "MovieLens": 0.835}
TRUST_VARIANTS = ("trust-all", "trust-conditional", "trust-search")
CLUBS, CLUB_SIZE, SHORT_HISTORY = 60, 5, 20
COVERED = 0.8


@dataclass(frozen=True)
class Trial:
    """Errors on held-out ratings, on the data set's own scale."""

    members: Sequence[str]
    errors: Floats
    spreads: Floats
    seconds: float

    @classmethod
    def joined(cls, trials: Sequence[Self]) -> Self:
        return cls(
            [member for each in trials for member in each.members],
            np.concatenate([each.errors for each in trials]),
            np.concatenate([each.spreads for each in trials]),
            sum(each.seconds for each in trials) / len(trials),
        )

    @property
    def rmse(self) -> float:
        return _root_mean_square(self.errors)

    @property
    def coverage(self) -> float:
        """How often the rating lay in the interval that should hold `COVERED` of them."""
        return float((abs(self.errors) < stats.norm.interval(COVERED)[1] * self.spreads).mean())


@dataclass(frozen=True)
class Study:
    """A data set, with its ratings in the columns u, i, r and fold."""

    name: str
    frame: Any
    scale: tuple[float, float]
    items: Mapping[str, Item]
    trusts: Scores

    def stars(self, frame: Any) -> Scores:
        """Ratings by member, stretched to the engine's scale."""
        ratings: dict[str, dict[str, float]] = {}
        stars = np.interp(frame.r, self.scale, (1, 5)).tolist()
        for member, item, each in zip(frame.u.tolist(), frame.i.tolist(), stars, strict=True):
            ratings.setdefault(member, {})[item] = each
        return ratings

    def ours(self, name: str, train: Any, test: Any, catalogue: Knowledge | None = None) -> Trial:
        members, items = test.u.tolist(), test.i.tolist()
        start = time.process_time()
        if name == "hybrid":
            knowledge = learn(self.stars(train), self.items, self.trusts, catalogue=catalogue)
        else:
            knowledge = Knowledge(self.stars(train), self.items, self.trusts, ())
        taste = knowledge.taste if name == "hybrid" else ESTIMATORS[name](knowledge.dataset)
        pairs = knowledge.rows(members), knowledge.index.features_of(items)
        guesses = np.interp(taste.stars(*pairs), (1, 5), self.scale)
        seconds = time.process_time() - start
        spreads = np.sqrt(taste.variance(*pairs)) * np.ptp(self.scale) / 4
        return Trial(members, guesses - test.r.to_numpy(), spreads, seconds)

    def peer(self, name: str, train: Any, test: Any) -> Trial:
        members, items = test.u.tolist(), test.i.tolist()
        start = time.process_time()
        reader = surprise.Reader(rating_scale=self.scale)
        table = surprise.Dataset.load_from_df(train[["u", "i", "r"]], reader)
        model = PEERS[name]().fit(table.build_full_trainset())
        guesses = [model.predict(*pair).est for pair in zip(members, items, strict=True)]
        seconds = time.process_time() - start
        return Trial(members, guesses - test.r.to_numpy(), np.full(len(test), np.nan), seconds)

    def cross_validate(self, name: str) -> Trial:
        play, frame = self.peer if name in PEERS else self.ours, self.frame
        return Trial.joined(
            [play(name, frame[frame.fold != fold], frame[frame.fold == fold]) for fold in FOLDS]
        )


def run() -> None:
    filmtrust, movielens = _filmtrust(), _movielens()
    for study in (filmtrust, movielens):
        # Without trust links, facts or past groups, these repeat another estimator.
        idle = ("cold-start", *(("content",) if study.trusts else TRUST_VARIANTS))
        names = [name for name in (*PEERS, *ESTIMATORS) if name not in idle]
        trials = {name: study.cross_validate(name) for name in names}
        if study.items:
            for name in ("factors", "hybrid"):
                trials[f"{name}, no facts"] = replace(study, items={}).cross_validate(name)
        _report_accuracy(study, trials)
        _report_calibration(study, trials["hybrid"])
        if study.trusts:
            _report_trust(trials)
    _report_clubs(filmtrust, movielens)


def _report_accuracy(study: Study, trials: Mapping[str, Trial]) -> None:
    tuned, factors, hybrid = trials[TUNED], trials["factors"], trials["hybrid"]
    report.table(
        f"Estimates on {study.name}",
        ["", "RMSE", "CPU seconds a fold", f"within the {COVERED:.0%} interval"],
        (
            [name, f"{each.rmse:.4f}", each.seconds, "" if name in PEERS else each.coverage]
            for name, each in trials.items()
        ),
    )
    speed, aim = tuned.seconds / factors.seconds, AIMS[study.name]
    report.target(
        "must",
        "factors no worse than tuned SVD, and 5× faster",
        f"{factors.rmse:.4f} against {tuned.rmse:.4f}, {speed:.1f}×",
        met=factors.rmse <= tuned.rmse and speed >= 5,
    )
    lead = tuned.seconds / hybrid.seconds
    report.target("must", "the hybrid 3× as fast as tuned SVD", f"{lead:.1f}×", met=lead >= 3)
    report.target("aim", f"hybrid at {aim}", f"{hybrid.rmse:.4f}", met=hybrid.rmse <= aim)


def _report_calibration(study: Study, trial: Trial) -> None:
    fifths = np.array_split(np.argsort(trial.spreads), 5)
    report.table(
        f"The hybrid's errors on {study.name}, from its surest fifth to its least sure",
        ["", *"12345"],
        (
            [label, *(_root_mean_square(values[fifth]) for fifth in fifths)]
            for label, values in (("claimed", trial.spreads), ("found", trial.errors))
        ),
    )


def _report_trust(trials: Mapping[str, Trial]) -> None:
    """One member's errors are not independent, so the test pairs members and not ratings."""
    plain = trials["user-pearson"]
    rows = [["plain", f"{abs(plain.errors).mean():.6f}", "", ""]]
    for name in TRUST_VARIANTS:
        errors = abs(trials[name].errors)
        change = errors - abs(plain.errors)
        by_member = pd.Series(change).groupby(np.array(plain.members)).sum()
        chance = stats.ttest_1samp(by_member, 0).pvalue
        rows.append([name, f"{errors.mean():.6f}", f"{change.mean():+.6f}", f"{chance:.2g}"])
    report.table("Trust neighbours on FilmTrust", ["", "MAE", "change", "p, paired"], rows)


def _report_clubs(filmtrust: Study, movielens: Study) -> None:
    rows, margins = [], []
    for study in (filmtrust, movielens):
        people = np.random.default_rng(0).permutation(sorted(set(study.frame.u)))
        clubs = people[: CLUBS * CLUB_SIZE].reshape(CLUBS, CLUB_SIZE)
        outsiders = study.frame[~study.frame.u.isin(clubs.ravel())]
        catalogue = learn(study.stars(outsiders), study.items)
        for label, most in (("whole", len(study.frame)), (str(SHORT_HISTORY), SHORT_HISTORY)):
            cases = list(_club_cases(study, clubs, most))
            means, alone, helped = (
                Trial.joined([club.ours(name, train, test, shared) for club, train, test in cases])
                for name, shared in (("baseline", None), ("hybrid", None), ("hybrid", catalogue))
            )
            margins.append(means.rmse - alone.rmse)
            results = (f"{each.rmse:.4f}" for each in (means, alone, helped))
            rows.append([study.name, label, *results, alone.coverage, helped.coverage])
    header = [
        "shrunken means",
        "hybrid",
        "with a catalogue",
        "within the interval",
        "the same, with",
    ]
    report.table("RMSE in clubs of five", ["", "history", *header], rows)
    report.target(
        "must",
        "with no catalogue, the hybrid does not lose to shrunken means",
        f"its smallest lead is {min(margins):.4f}",
        met=min(margins) >= 0,
    )


def _club_cases(study: Study, clubs: Any, most: int) -> Iterator[tuple[Study, Any, Any]]:
    """Each club's own items, up to `most` ratings a member to learn from, and a fold to guess."""
    for number, club in enumerate(clubs):
        frame = study.frame[study.frame.u.isin(club)].sample(frac=1, random_state=0)
        held = frame.fold == number % len(FOLDS)
        items = {
            id_: study.items.get(id_, Item()).model_copy(update={"catalogue_id": id_})
            for id_ in set(frame.i)
        }
        train = frame[~held].groupby("u").head(most)
        yield replace(study, items=items, trusts={}), train, frame[held]


def _root_mean_square(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))


def _folds(folder: str) -> Any:
    return pd.read_csv(DATA / folder / "folds.csv", dtype={"u": str, "i": str})


def _filmtrust() -> Study:
    trusts: dict[str, dict[str, float]] = {}
    for member, trusted, _ in np.loadtxt(DATA / "filmtrust" / "trust.txt", str).tolist():
        trusts.setdefault(member, {})[trusted] = 1
    return Study("FilmTrust", _folds("filmtrust"), (0.5, 4), {}, trusts)


def _movielens() -> Study:
    items = {}
    with (DATA / "movielens-small" / "movies.csv").open(encoding="utf-8") as file:
        for film in csv.DictReader(file):
            year = re.search(r"\((\d{4})\)\s*$", film["title"])
            tags = tuple(film["genres"].split("|"))
            items[film["movieId"]] = Item(tags=tags, year=int(year[1]) if year else None)
    return Study("MovieLens", _folds("movielens-small"), (0.5, 5), items, {})
