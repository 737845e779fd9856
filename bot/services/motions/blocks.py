"""Removing the reason for a block, which managers may as they may a case. The block stands."""

import zlib

from bot.errors import NotAllowed, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.motions.moving import amendments
from bot.services.motions.records import Record
from bot.services.rounds import removals
from bot.store.rounds import Round


async def reasons(app: App, actor: Actor, round_id: int) -> dict[int, str]:
    """Those that everyone can read, each under a number that does not tell whose it is."""
    async with app.read(actor.server_id) as work:
        return _numbered(await _moderated(work, actor, round_id))


async def may_remove(app: App, actor: Actor, record: Record) -> bool:
    if not record.block_reasons:
        return False
    async with app.read(actor.server_id) as work:
        return rights.manages(work, actor)


async def remove_reason(app: App, actor: Actor, round_id: int, number: int) -> Round:
    """Take it out wherever it stands, under this wording or an earlier one."""
    async with app.write(actor.server_id) as work:
        round_ = await _moderated(work, actor, round_id)
        if (text := _numbered(round_).get(number)) is None:
            raise Refusal("That reason has been changed or removed already.")
        authors, earlier = [], amendments(round_)
        for each in round_.everyone:
            if each.objection == text:
                each.objection = None
                authors.append(each.member_id)
        for id_, block in (pair for old in earlier for pair in old.blocks.items()):
            if block.reason == text:
                block.reason = None
                authors.append(id_)
        round_.amendments = [old.model_dump(mode="json") for old in earlier]
        if not round_.secret:  # A ping would tell everyone who blocked.
            removals.note(work, round_, actor, removals.Loss.BLOCK, authors)
        await work.changed(round_)
        return round_


async def _moderated(work: Work, actor: Actor, round_id: int) -> Round:
    round_ = await work.round(round_id)
    if not rights.manages(work, actor):
        raise NotAllowed("Only a manager can remove the reason for a block.")
    return round_


def _numbered(round_: Round) -> dict[int, str]:
    return {zlib.crc32(text.encode()): text for text in Record(round_).block_reasons}
