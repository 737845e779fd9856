"""Telling members that words of theirs were removed, since an edit tells nobody.

The post's slot holds all that the notice says, so it needs no other row. Members stand in it as
mentions, which is how forgetting finds them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.services.app import Actor, Work
from bot.store.rounds import Post, Round

_A_NOTICE = 50


class Loss(StrEnum):
    """What was removed."""

    CASE = "case"
    REPLY = "reply"
    OPTION = "option"
    BLOCK = "block"


@dataclass(frozen=True)
class Notice:
    """Word to some authors."""

    slot: str
    loss: Loss
    authors: list[int]


def note(work: Work, round_: Round, actor: Actor, loss: Loss, authors: Iterable[int]) -> None:
    """Have the round's job tell all but the actor. The caller is to mark the round as changed."""
    others = sorted(set(authors) - {actor.id})
    for start in range(0, len(others), _A_NOTICE):
        mentions = "".join(f"<@{id_}>" for id_ in others[start : start + _A_NOTICE])
        slot = f"removed {loss} {round_.version} {start} {mentions}"
        round_.posts.append(Post(slot=slot, channel_id=round_.channel_id, made_at=work.now))


def notices(round_: Round) -> Iterator[Notice]:
    for post in round_.posts:
        if post.slot.startswith("removed ") and (ids := re.findall(r"<@(\d+)>", post.slot)):
            yield Notice(post.slot, Loss(post.slot.split()[1]), list(map(int, ids)))
