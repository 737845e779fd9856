"""`latent-vote` on Mafengwo: where each group's held-out trip ranks among 100 other places."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random

import numpy as np

from argumentation.graph import Floats
from benchmarks import report
from benchmarks.data import DATA
from bot.sources.models import id_rows, read_folder
from engine import Knowledge, Member, Round, decide
from engine.latent.model import LatentModel
from engine.latent.training import train

FOLDER = DATA / "mafengwo"
MUST, AIM = 0.559, 0.76

Ranker = Callable[[Sequence[str], Sequence[str]], Sequence[str]]
"""From a group's members and the options to the options, best first."""


def run() -> None:
    knowledge = read_folder(FOLDER)
    rankers: dict[str, Ranker] = {
        "popularity": _by_count(knowledge, lambda shared: 1),
        "picks of groups that share members": _by_count(knowledge, lambda shared: shared),
        "picks made with the group's own": _by_company(knowledge),
    }
    seconds = []
    for name, social_mask in (("latent-vote", True), ("latent-vote, no social mask", False)):
        started = time.perf_counter()
        saved = train(knowledge, social_mask=social_mask).to_bytes()
        seconds.append(time.perf_counter() - started)
        rankers[name] = partial(_by_model, replace(knowledge, model=LatentModel.from_bytes(saved)))
    ranks = {name: _ranks(ranker) for name, ranker in rankers.items()}
    report.table(
        "Learned group choice on Mafengwo",
        ["Method", "Hit rate at 5", "Hit rate at 10", "NDCG at 5", "NDCG at 10"],
        [
            [
                name,
                *((each < k).mean() for k in (5, 10)),
                *(_gains(each, k).mean() for k in (5, 10)),
            ]
            for name, each in ranks.items()
        ],
    )
    masked, unmasked = (_gains(ranks[name], 5) for name in list(ranks)[-2:])
    effect = masked - unmasked
    report.table(
        "The social mask's effect on NDCG at 5, paired by group",
        ["With, less without", "95% interval, ±"],
        [[effect.mean(), 1.96 * effect.std(ddof=1) / len(effect) ** 0.5]],
    )
    ndcg = masked.mean()
    report.target("must", f"NDCG at 5 above {MUST}", f"{ndcg:.3f}", met=ndcg > MUST)
    report.target("aim", f"NDCG at 5 of {AIM}", f"{ndcg:.3f}", met=ndcg >= AIM)
    report.target("must", "trains in ten minutes", f"{seconds[0]:.0f} s", met=seconds[0] < 600)


def _ranks(ranker: Ranker) -> Floats:
    """How many of the listed rivals come before each group's true pick."""
    groups = {group: members for group, *members in id_rows(FOLDER / "groupMember.txt")}
    ranks = []
    for group, truth, *rivals in id_rows(FOLDER / "groupRatingNegative.txt"):
        options = sorted({truth, *rivals})
        Random(group).shuffle(options)
        place = {option: at for at, option in enumerate(ranker(groups[group], options))}
        ranks.append(sum(place[rival] < place[truth] for rival in rivals))
    return np.array(ranks, float)


def _gains(ranks: Floats, k: int) -> Floats:
    return np.where(ranks < k, 1 / np.log2(ranks + 2), 0.0)


def _by_model(knowledge: Knowledge, members: Sequence[str], options: Sequence[str]) -> list[str]:
    round_ = Round(
        options=tuple(options), members=dict.fromkeys(members, Member()), method="latent-vote"
    )
    return decide(round_, knowledge).ranking


def _by_count(knowledge: Knowledge, weight: Callable[[int], int]) -> Ranker:
    """Count the other groups' picks, each weighted by how many members it shares with this one."""
    pickers = defaultdict[str, list[set[str]]](list)
    for earlier in knowledge.past:
        for pick in earlier.picks:
            pickers[pick].append(set(earlier.members))

    def rank(members: Sequence[str], options: Sequence[str]) -> list[str]:
        group = set(members)
        return sorted(
            options,
            key=lambda option: (
                -sum(weight(len(each & group)) for each in pickers[option] if each != group)
            ),
        )

    return rank


def _by_company(knowledge: Knowledge) -> Ranker:
    """Count how often other groups picked an option along with something that this one did."""
    together = defaultdict[str, Counter[str]](Counter)
    own = defaultdict[frozenset[str], list[str]](list)
    for earlier in knowledge.past:
        own[frozenset(earlier.members)] += earlier.picks
        for one, other in permutations(earlier.picks, 2):
            together[one][other] += 1

    def rank(members: Sequence[str], options: Sequence[str]) -> list[str]:
        picks = own[frozenset(members)]
        return sorted(options, key=lambda option: -sum(together[pick][option] for pick in picks))

    return rank
