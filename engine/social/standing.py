"""How much each member gave way, as far as they may know.

Credit is worked out from secret answers and private guesses, so its balance would give them away.
This counts only the member's own answers, the open ones, and what won.
"""

from collections.abc import Sequence

from engine.answer import Answer
from engine.public.tally import turn
from engine.round import Round

USUAL_LOSS = 0.5
"""For missing a wish, where the answers don't say by how many stars."""


def sacrifices(round_: Round, winners: Sequence[str]) -> dict[str, float]:
    """Each member's loss, less the group's mean. Others' secret losses count as none."""
    answers = {id_: round_.answer(id_) for id_ in round_.members}
    losses = {
        id_: min(_loss(answer.model_copy(update={"vetoes": ()}), each) for each in winners)
        for id_, answer in answers.items()
        if not answer.is_empty
    }
    open_losses = {id_: loss for id_, loss in losses.items() if answers[id_].named}
    in_the_open = sum(open_losses.values())
    return {
        id_: loss - (in_the_open - open_losses.get(id_, 0) + loss) / len(answers)
        for id_, loss in losses.items()
    }


def _loss(answer: Answer, winner: str) -> float:
    best = max(answer.ratings, key=answer.ratings.__getitem__, default=None)
    if best is not None and winner in answer.ratings and answer.prefers(best, winner):
        return (answer.ratings[best] - answer.ratings[winner]) / 4
    wishes = [*answer.ticks, *filter(None, [best])]
    missed = any(answer.prefers(option, winner) for option in wishes)
    return USUAL_LOSS * (missed or turn(answer, [winner]) == "gave way")
