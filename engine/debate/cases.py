"""Members' written cases, as remarks in the debate."""

from engine.debate.messages import Remark
from engine.round import Case, Round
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
