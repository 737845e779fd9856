"""Stored answers, as the engine's `Answer` reads them."""

import engine
from bot.store.rounds import Option, Participant, Round
from engine.limits import is_seconded


def answer_of(round_: Round, participant: Participant) -> engine.Answer:
    favourite = participant.favourite
    return engine.Answer(
        favourite=(str(favourite),) if favourite else (),
        shown=tuple(str(option.item_id) for option in round_.options if not option.added_by),
        ratings=participant.answers,
        vetoes=tuple(map(str, participant.vetoes)),
        named=not round_.hides(participant),
    )


def answers_of(round_: Round) -> dict[str, engine.Answer]:
    return {str(each.member_id): answer_of(round_, each) for each in round_.participants}


def awaited(round_: Round) -> list[Option]:
    """The late options that too few have answered about for them to win."""
    late = [option for option in round_.options if option.added_by]
    answers = answers_of(round_) if late else {}
    return [
        each for each in late if not is_seconded(str(each.item_id), str(each.added_by), answers)
    ]
