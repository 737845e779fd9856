"""Write a pick's argument graph out by name, for the verdict."""

from typing import Any

import numpy as np

from argumentation.graph import Indices
from engine.debate.messages import Backing, Example, Remark
from engine.debate.weighing import Weighing
from engine.picks import Pick
from engine.situation import Situation
from engine.verdict import Argument, ArgumentGraph, Evidence


def graph(pick: Pick) -> ArgumentGraph:
    """The debate's graph or, for a method with none, its scores stretched from 0 to 1."""
    situation, debate = pick.situation, pick.outcome.debate
    if debate is None:
        scores = pick.outcome.scores[situation.allowed].astype(float)
        tied = len(pick.tied_with) + 1 == len(scores)
        scores = (
            scores * 0 + 0.5 if tied else (scores - scores.min()) / (scores.max() - scores.min())
        )
        return ArgumentGraph(
            arguments={
                situation.options[column]: Argument(base=score, strength=score)
                for column, score in zip(situation.allowed, scores.tolist(), strict=True)
            }
        )
    weighing = debate.weighing
    names = _names(situation, weighing)
    by_number = np.array(names, object)

    def named(edges: Indices) -> list[tuple[str, str]]:
        return list(zip(*by_number[edges.T].tolist(), strict=True))

    values = zip(names, weighing.graph.base.tolist(), weighing.strengths.tolist(), strict=True)
    # Validating would copy what may be half a million arguments.
    return ArgumentGraph.model_construct(
        arguments={name: {"base": base, "strength": strength} for name, base, strength in values},
        attacks=named(weighing.graph.attacks),
        supports=named(weighing.graph.supports),
    )


def evidence(pick: Pick) -> list[Evidence]:
    """Every remark in the debate, in the order in which the graph numbers them."""
    if pick.outcome.debate is None:
        return []
    situation, weighing = pick.situation, pick.outcome.debate.weighing
    numbers: dict[Remark | None, int] = {r: number for number, r in enumerate(weighing.remarks)}

    def describe(remark: Remark) -> Evidence:
        loudness = weighing.heard.get(remark)
        listeners = [] if loudness is None else loudness.nonzero()[0].tolist()
        return Evidence(
            option=situation.options[remark.option],
            favours=remark.favours,
            answers=numbers.get(remark.answers),
            heard_by=[situation.members[row] for row in listeners],
            **_source(situation, remark.source),
        )

    return [describe(remark) for remark in weighing.remarks]


def _source(situation: Situation, source: Example | Backing | int) -> dict[str, Any]:
    if isinstance(source, int):
        case = situation.round.cases[source]
        return {"by": case.by, "case": case.id}
    if isinstance(source, Backing):
        holders = [situation.members[row] for row in source.holders]
        return {"by": holders[0], "reason": source.reason, "backers": holders}
    speaker = situation.members[source.speaker]
    fields = {"by": speaker, "item": source.item, "remembered": source.remembered}
    if source.past:
        answer = source.past.answer
        fields |= {"past": source.past.round, "when": source.past.when}
    elif source.remembered:
        return fields | {"stars": source.stars}
    else:
        answer = situation.answers[source.speaker]
    return fields | {"mark": answer.mark(source.item), "stars": answer.stars(source.item)}


def _names(situation: Situation, weighing: Weighing) -> list[str]:
    """Every name but an option's begins with more `#` than any option's id does."""
    mark = "#" * (1 + max(len(id_) - len(id_.lstrip("#")) for id_ in situation.options))
    options = [situation.options[column] for column in weighing.columns]
    members = [id_.replace("%", "%25").replace(":", "%3A") for id_ in situation.members]
    numbers = {remark: number for number, remark in enumerate(weighing.remarks)}
    stances = [f"{mark}{side}:{member}:" for side in ("for", "against") for member in members]
    return [
        *options,
        *[stance + option for stance in stances for option in options],
        *(f"{mark}evidence:{number}" for number in numbers.values()),
        *(
            f"{mark}heard:{members[row]}:{numbers[remark]}"
            for remark, loudness in weighing.heard.items()
            for row in loudness.nonzero()[0].tolist()
        ),
    ]
