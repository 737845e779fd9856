"""The default method: the proxies argue, and the strongest option in their graph wins.

After Recio-García, Quijano-Sánchez and Díaz-Agudo (2013), except that every stance travels up
the tree and not only the best answer, which would favour whoever sits at the root.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.debate.cases import backed, written
from engine.debate.hearing import hear
from engine.debate.messages import Example, Remark
from engine.debate.network import Network
from engine.debate.proxy import Proxy, proxies
from engine.debate.reasoner import judge_counterexamples, judge_defences
from engine.debate.weighing import Debate, Weighing
from engine.methods.contract import Outcome
from engine.situation import Situation
from engine.social.turns import weigh
from engine.tuning import TUNING


def deliberate(situation: Situation, network: Network | None = None) -> Outcome:
    """Debate the leading options for as long as new ones come to the front."""
    columns = np.sort(situation.allowed)
    if not (situation.workings or situation.beliefs.swayable[columns].any()):
        stars = situation.beliefs.stars
        say = weigh(situation, stars)
        return _outcome(Debate(Weighing(columns, stars, say.weights, (), {}), stars, say, ()))

    network = network or Network.of(situation.trust)
    speakers = proxies(situation)
    network.tell("query", columns.tolist())
    stances = network.gather("stances", lambda row: [speakers[row].stance()])
    before = stars = np.array([stance.stars for stance in stances])
    say = weigh(situation, stars)

    remarks = written(situation.round, {situation.options[c]: c for c in columns.tolist()})
    remarks += backed(situation)
    heard = hear(situation, remarks)
    settled = np.flatnonzero(~situation.beliefs.swayable).tolist()
    argued = set() if situation.workings else set(settled)
    weighed = 0
    for _ in range(TUNING.cycles):
        leading = situation.rank(say.weights @ stars)[: TUNING.leaders]
        if leaders := sorted(set(leading) - argued):
            argued.update(leaders)
            made, passed_on = _cycle(situation, network, speakers, leaders)
            remarks += made
            heard |= hear(situation, passed_on)
        if len(heard) == weighed:
            break
        # Beliefs come out the same under any weights, so the ledger can be asked afterwards.
        touched = np.array(sorted({remark.option for remark in heard}))
        stars = Weighing(touched, before, say.weights, (), heard).beliefs
        say, weighed = weigh(situation, stars), len(heard)

    weighing = Weighing(columns, before, say.weights, remarks, heard)
    return _outcome(Debate(weighing, stars, say, network.transcript))


def _outcome(debate: Debate) -> Outcome:
    return Outcome(debate.scores, debate=debate)


def _cycle(
    situation: Situation, network: Network, speakers: Sequence[Proxy], leaders: list[int]
) -> tuple[list[Remark], list[Remark]]:
    """Counterexamples, then defences. Returns all that were made, and those passed on."""
    _, likeness = situation.memories
    likeness.prepare(situation.options[leader] for leader in leaders)
    network.tell("query", leaders)
    examples = network.gather("counterexample", lambda row: speakers[row].counterexamples(leaders))
    attacks = [
        Remark(example.option, False, force, example)
        for example, force in zip(examples, judge_counterexamples(examples).tolist(), strict=True)
    ]
    strong_attacks = _strongest(attacks)
    network.tell("counterexample", strong_attacks)

    likeness.prepare(
        each.source.item for each in strong_attacks if isinstance(each.source, Example)
    )
    examples = network.gather(
        "defence", lambda row: speakers[row].defences(leaders, strong_attacks)
    )
    defences = [
        Remark(example.option, example.answers is None, force, example, example.answers)
        for example, force in zip(examples, judge_defences(examples).tolist(), strict=True)
    ]
    strong_defences = _strongest(defences)
    network.tell("defence", strong_defences)
    return attacks + defences, strong_attacks + strong_defences


def _strongest(remarks: Sequence[Remark]) -> list[Remark]:
    """The strongest few on each point. Equals stay in order of member."""
    taken: Counter[object] = Counter()
    kept = []
    for remark in sorted(remarks, key=lambda each: -each.force):
        point = remark.answers or remark.option
        taken[point] += 1
        if taken[point] <= TUNING.passed_on:
            kept.append(remark)
    return kept
