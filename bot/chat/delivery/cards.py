"""Showing the card of a round that a member has just started."""

import asyncio
import logging
from contextlib import suppress

from bot.chat.delivery.outbox import Outbox
from bot.chat.network import TROUBLE
from bot.chat.parts import Panel
from bot.chat.requests.request import Reply, Request
from bot.chat.shapes import PRESENTERS
from bot.services.jobs import posts
from bot.services.rounds import opening
from bot.store.database import Unavailable
from bot.store.rounds import Round

log = logging.getLogger(__name__)


async def show_card(request: Request, round_: Round) -> Reply:
    """Post the card, and leave the starter with nothing else to read.

    It is an ordinary message, since a reply can be edited only for its first fifteen minutes.
    """
    outbox = Outbox(request.interaction.client, request.app, round_)
    with suppress(*TROUBLE):
        await request.hold()
    try:
        # After that, the round's job looks for the card and posts it.
        async with asyncio.timeout(opening.REPLY_GRACE.total_seconds()):
            await outbox.post("card", PRESENTERS[round_.shape].card(request.app, round_))
        await posts.card_shown(request.app, round_)
    except (*TROUBLE, Unavailable):
        log.warning("The card of round %d is late", round_.id, exc_info=True)
        return Panel("Your round is open. Its card will be here in a moment.")
    with suppress(*TROUBLE):
        await request.interaction.delete_original_response()
    return None
