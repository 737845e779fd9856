"""Where a member stands, as far as they may know.

The ledger is worked out from secret answers and private guesses, so its balance would give them
away. This counts only the member's own answers, the open ones, and what won.
"""

from collections.abc import Sequence

from bot.services.app import Work
from bot.services.rounds.answers import answers_of
from bot.store import history
from bot.store.rounds import Round
from engine import Answer, Ledger
from engine.social.ledger import Standing

_ROUNDS = 12
_KEPT = 0.75
"""The share of a sacrifice that still counts a round later."""
_USUAL_LOSS = 0.5
"""For missing a wish, where the answers don't say by how many stars."""


def note(round_: Round, winners: Sequence[int]) -> None:
    """Keep how much more than the others each participant gave way in a round that settles."""
    options = [str(option.item_id) for option in round_.options]
    answers = answers_of(round_)
    losses = {
        id_: min(_loss(answer, options, str(winner)) for winner in winners)
        for id_, answer in answers.items()
    }
    open_losses = {id_: loss for id_, loss in losses.items() if answers[id_].named}
    in_the_open = sum(open_losses.values())
    for each in round_.participants:
        id_ = str(each.member_id)
        known = in_the_open - open_losses.get(id_, 0) + losses[id_]
        each.gave = None if answers[id_].is_empty else losses[id_] - known / len(answers)


async def of(work: Work, club_id: int, kind: str, member_id: int) -> Standing:
    latest_first = await history.sacrifices(work.session, club_id, kind, member_id, _ROUNDS)
    balance = sum(gave * _KEPT**ago for ago, gave in enumerate(latest_first))
    return Ledger(credit={"": balance}).standing("")


def _loss(answer: Answer, options: Sequence[str], winner: str) -> float:
    answer = answer.model_copy(update={"vetoes": ()})
    better = [option for option in options if answer.prefers(option, winner)]
    if not better:
        return 0
    best, got = max(answer.stars(option) or 0 for option in better), answer.stars(winner)
    return (best - got) / 4 if best and got else _USUAL_LOSS
