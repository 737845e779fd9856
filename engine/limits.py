"""Which options cannot win. Unknown facts rule nothing out."""

import numpy as np
from numpy.typing import NDArray

from engine.round import Member, Round


def ruled_out(round_: Round) -> set[str]:
    """Options that are vetoed, rejected, past anyone's limits, or not possible tonight."""
    barred = _impossible(round_) | set(round_.rejected)
    for member in round_.members.values():
        barred |= _refused(round_, member)
    return barred


def out_of_reach(round_: Round) -> NDArray[np.bool_]:
    """Members (sorted by id) by options: what they miss through no other member's doing."""
    column = {option: index for index, option in enumerate(round_.options)}
    missed = np.zeros((len(round_.members), len(column)), bool)
    missed[:, [column[option] for option in _impossible(round_)]] = True
    for row, id_ in enumerate(sorted(round_.members)):
        for option in _refused(round_, round_.members[id_]):
            missed[row, column[option]] = True
    return missed


def unseconded(round_: Round) -> set[str]:
    """Options added during the round that nobody but their proposer has rated."""
    return {
        option
        for option in round_.items.keys() & round_.options
        if (proposer := round_.items[option].added_by) is not None
        if not any(it.answer(option) for id_, it in round_.members.items() if id_ != proposer)
    }


def _impossible(round_: Round) -> set[str]:
    misfits = {
        option
        for option in round_.items.keys() & round_.options
        if round_.members and (players := round_.items[option].players)
        if not players[0] <= len(round_.members) <= players[1]
    }
    return misfits | unseconded(round_)


def _refused(round_: Round, member: Member) -> set[str]:
    refused = set(member.vetoes)
    if member.avoids or member.max_minutes is not None:
        avoided = {tag.casefold() for tag in member.avoids}
        for option in round_.items.keys() & round_.options:
            item = round_.items[option]
            too_long = member.max_minutes is not None and (item.minutes or 0) > member.max_minutes
            if too_long or not avoided.isdisjoint(map(str.casefold, item.tags)):
                refused.add(option)
    return refused
