"""Which options cannot win. Unknown facts rule nothing out."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from engine.answer import Answer
from engine.round import Item, Member, Round
from engine.tags import matches


def ruled_out(round_: Round) -> set[str]:
    """Options that are vetoed, rejected, past anyone's limits, or not possible tonight."""
    barred = _impossible(round_) | set(round_.rejected) | refused(round_)
    left = [option for option in round_.options if option not in barred]
    return set(round_.options).difference(fitting(round_, left))


def refused(round_: Round) -> set[str]:
    """Options that someone has vetoed, or that are past their limits."""
    return set[str]().union(*(refused_by(round_, member) for member in round_.members.values()))


def fitting(round_: Round, options: Sequence[str], picked: Sequence[str] = ()) -> Sequence[str]:
    """Those that fit into everyone's time, beside the picks so far and as many more as can."""
    limits = [each.max_minutes for each in round_.members.values() if each.max_minutes is not None]
    if round_.picks == 1 or not limits:
        return options
    minutes = {id_: round_.items.get(id_, Item()).minutes or 0 for id_ in (*options, *picked)}
    left = min(limits) - sum(map(minutes.__getitem__, picked))
    shortest = sorted(map(minutes.__getitem__, options))[: round_.picks - len(picked)]
    room = sum(total <= left for total in accumulate(shortest))
    return [id_ for id_ in options if room and minutes[id_] + sum(shortest[: room - 1]) <= left]


def out_of_reach(round_: Round) -> NDArray[np.bool_]:
    """Members (sorted by id) by options: what they miss through no other member's doing."""
    column = {option: index for index, option in enumerate(round_.options)}
    missed = np.zeros((len(round_.members), len(column)), bool)
    missed[:, [column[option] for option in _impossible(round_)]] = True
    for row, id_ in enumerate(sorted(round_.members)):
        for option in refused_by(round_, round_.members[id_]):
            missed[row, column[option]] = True
    return missed


def unseconded(round_: Round) -> set[str]:
    """Options added during the round that too few have answered about."""
    late = {
        option: proposer
        for option in round_.items.keys() & round_.options
        if (proposer := round_.items[option].added_by) is not None
    }
    answers = {id_: round_.answer(id_) for id_ in round_.members} if late else {}
    return {option for option, by in late.items() if not is_seconded(option, by, answers)}


def is_seconded(option: str, proposer: str, answers: Mapping[str, Answer]) -> bool:
    """Whether half of the participants, and not its proposer alone, have answered about it."""
    heard = {id_ for id_, answer in answers.items() if answer.mark(option)}
    return 2 * len(heard) >= len(answers) and bool(heard - {proposer})


def misfits(round_: Round) -> set[str]:
    """Options that are not for this number of players."""
    return {
        option
        for option in round_.items.keys() & round_.options
        if round_.members and (players := round_.items[option].players)
        if not players[0] <= round_.players <= players[1]
    }


def not_at_hand(round_: Round) -> set[str]:
    return {id_ for id_ in round_.items.keys() & round_.options if not round_.items[id_].at_hand}


def _impossible(round_: Round) -> set[str]:
    return misfits(round_) | not_at_hand(round_) | unseconded(round_)


def refused_by(round_: Round, member: Member) -> set[str]:
    options = (
        round_.items.keys() & round_.options
        if member.avoids or member.max_minutes is not None
        else ()
    )
    return {*member.vetoes, *(id_ for id_ in options if is_past_limits(round_.items[id_], member))}


def is_past_limits(item: Item, member: Member) -> bool:
    too_long = member.max_minutes is not None and (item.minutes or 0) > member.max_minutes
    return too_long or matches(member.avoids, item.tags)
