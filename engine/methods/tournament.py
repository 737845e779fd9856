"""The distributed protocol of Recio-García, Quijano-Sánchez and Díaz-Agudo (2013; read).

The query goes down the tree, and only the best answer comes back up each edge. At each parent the
leading answer faces counterexamples and is defended, for a few cycles. What u sends to v is worth
g' = t · (g + p_u − p_v). Ours: the root is drawn by lot, and t is v's trust in u.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random

import numpy as np

from argumentation.graph import Floats
from engine.debate.messages import Example, Remark
from engine.debate.network import Network
from engine.debate.proxy import Proxy, proxies
from engine.debate.reasoner import goodness, judge_counterexamples, judge_defences
from engine.methods.combining import first_by
from engine.methods.contract import Outcome
from engine.situation import Situation
from engine.taste.ratings import NEUTRAL
from engine.tuning import TUNING

REASON = (
    "The proxies held a knockout, each passing on only its best answer, and {winner} came through."
)

Answers = dict[int, Remark]
"""By the proxy that brings it. An answer's force is its goodness."""


def tournament(situation: Situation) -> Outcome:
    speakers = proxies(situation)
    answered = np.flatnonzero(situation.rated).tolist() or range(len(speakers))
    network = Network.of(situation.trust, root=Random(situation.round.seed).choice(answered))
    received = defaultdict[int, Answers](dict)
    for parent, child in reversed(network.edges):
        best, *_ = _contest(situation, speakers, child, received[child])
        worth = _worth(situation, best.force, child, parent)
        received[parent][child] = Remark(best.option, True, worth, best.source)
    finalists = _contest(situation, speakers, network.root, received[network.root])
    places = np.zeros(len(situation.options))
    for place, answer in enumerate(reversed(finalists), 1):
        places[answer.option] = place
    return Outcome(first_by(places, then=speakers[network.root].stars), REASON)


def _contest(
    situation: Situation, speakers: Sequence[Proxy], host: int, received: Answers
) -> list[Remark]:
    """The answers left standing at one proxy, best first. Its own leads among equals."""
    answers = {host: _own_answer(situation, speakers[host]), **received}
    standing = sorted(answers, key=lambda row: -answers[row].force)
    for _ in range(TUNING.cycles):
        champion, option = speakers[standing[0]], answers[standing[0]].option
        rivals = [row for row in standing if answers[row].option != option]
        if not rivals:
            break
        objections = (each for row in rivals for each in speakers[row].counterexamples([option]))
        attack = _loudest(situation, host, objections, judge_counterexamples)
        if not attack:
            break
        defence = _loudest(situation, host, champion.defences([option], [attack]), judge_defences)
        if defence and defence.force >= attack.force:
            break
        standing = rivals
    return [answers[row] for row in standing]


def _own_answer(situation: Situation, proxy: Proxy) -> Remark:
    option = situation.best(proxy.stars)
    stars = float(proxy.stars[option])
    example = Example(proxy.row, option, proxy.options[option], stars, stars, remembered=False)
    return Remark(option, True, float(goodness(stars)), example)


def _loudest(
    situation: Situation,
    host: int,
    offered: Iterable[Example],
    judge: Callable[[Sequence[Example]], Floats],
) -> Remark | None:
    """The example that is worth most to the host, if any is worth anything."""
    examples = list(offered)
    remarks = [
        Remark(
            each.option, each.stars > NEUTRAL, _worth(situation, force, each.speaker, host), each
        )
        for each, force in zip(examples, judge(examples) if examples else (), strict=True)
        if force > 0
    ]
    return max((r for r in remarks if r.force > 0), key=lambda r: r.force, default=None)


def _worth(situation: Situation, value: float, sender: int, receiver: int) -> float:
    edge = situation.persuasiveness[sender] - situation.persuasiveness[receiver]
    return float(situation.trust[receiver, sender] * (value + edge))
