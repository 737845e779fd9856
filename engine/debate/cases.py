"""Members' written cases and one-tap reasons, as remarks in the debate."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from engine.debate.messages import Backing, Remark
from engine.memories import PastAnswer
from engine.round import Case, Round
from engine.situation import Situation
from engine.tuning import TUNING


def backers(round_: Round, case: Case) -> set[str]:
    """The participants, other than its author, who agree with a case."""
    return (round_.members.keys() & case.agreed) - {case.by}


def written(round_: Round, columns: dict[str, int]) -> list[Remark]:
    """The cases about these options, directly or not. Each comes after the one it answers."""
    replies: dict[str, list[int]] = {}
    for place, case in sorted(enumerate(round_.cases), key=lambda pair: pair[1].id):
        replies.setdefault(case.target, []).append(place)
    remarks: list[Remark] = []

    def add(target: str, option: int, answers: Remark | None) -> None:
        for place in replies.get(target, ()):
            case = round_.cases[place]
            force = 1 - TUNING.case_doubt / (1 + len(backers(round_, case)))
            remarks.append(Remark(option, case.for_ is not None, force, place, answers))
            add(case.id, option, remarks[-1])

    for option, column in sorted(columns.items()):
        add(option, column, None)
    return remarks


def backed(situation: Situation) -> list[Remark]:
    """One remark for each reason on each option that can win, however many hold it."""
    round_ = situation.round
    columns = {round_.options[column]: column for column in situation.allowed.tolist()}
    givers: dict[tuple[int, str], list[int]] = defaultdict(list)
    for row, answer in enumerate(situation.answers):
        for option in answer.reasons.keys() & columns.keys():
            givers[columns[option], answer.reasons[option]].append(row)
    concerned: dict[tuple[int, str], dict[int, tuple[int, str, PastAnswer]]] = defaultdict(dict)
    for point, (row, item, past) in _raised(situation):
        if row not in givers.get(point, ()):
            concerned[point].setdefault(row, (row, item, past))

    remarks = []
    for point in sorted(givers.keys() | concerned.keys()):
        column, reason = point
        backing = Backing(reason, tuple(givers[point]), tuple(sorted(concerned[point].values())))
        force = 1 - TUNING.case_doubt / len(backing.holders)
        remarks.append(Remark(column, round_.reasons[reason].favours, force, backing))
    return remarks


def _raised(situation: Situation) -> Iterator[tuple[tuple[int, str], tuple[int, str, PastAnswer]]]:
    """Points that proxies make from earlier reasons, open ones first, but not against an answer."""
    remembered = [(each, each.past) for each in situation.beliefs.concerns if each.past]
    for concern, past in sorted(remembered, key=lambda pair: not pair[1].answer.named):
        answer = situation.answers[concern.row]
        favours = situation.round.reasons[concern.reason].favours
        applies = concern.applies[situation.allowed] >= TUNING.least_concern
        for column in situation.allowed[np.flatnonzero(applies)].tolist():
            option = situation.options[column]
            if answer.mark(option) is None or answer.likes(option) == favours:
                yield (column, concern.reason), (concern.row, concern.item, past)
