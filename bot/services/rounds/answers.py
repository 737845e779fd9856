"""Stored answers, as the engine's `Answer` reads them."""

from typing import Any

import engine
from bot.store.history import Said
from bot.store.rounds import Option, Participant, Round
from engine.limits import is_seconded


def answer_of(round_: Round, participant: Participant) -> engine.Answer:
    return engine.Answer(**ballot(participant), named=not round_.hides(participant))


def ballot(participant: Participant | Said) -> dict[str, Any]:
    """What was said, as fields that both `engine.Answer` and `engine.Member` have."""
    return {
        "favourite": tuple(map(str, participant.ticks)),
        "shown": tuple(map(str, participant.shown)),
        "reasons": participant.reasons,
        "ratings": participant.answers,
        "vetoes": tuple(map(str, participant.vetoes)),
    }


def answers_of(round_: Round) -> dict[str, engine.Answer]:
    return {str(each.member_id): answer_of(round_, each) for each in round_.participants}


def open_answers(round_: Round) -> list[engine.Answer]:
    """What anyone may know of the answers."""
    answers = answers_of(round_).values()
    return [each.model_copy(update={"vetoes": ()}) for each in answers if each.named]


def awaited(round_: Round) -> list[Option]:
    """The late options that too few have answered about for them to win."""
    late = [option for option in round_.options if option.added_by]
    answers = answers_of(round_) if late else {}
    return [
        each for each in late if not is_seconded(str(each.item_id), str(each.added_by), answers)
    ]
