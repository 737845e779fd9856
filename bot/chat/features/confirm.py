"""The buttons on a proposal: *Why?*, *Lock in*, and voting where there can be no poll."""

import discord

from bot.chat.delivery.reading import read_votes
from bot.chat.messages.proposal import account
from bot.chat.parts import GREEN, Panel
from bot.chat.permissions import Abilities
from bot.chat.routing import control
from bot.chat.visit import Reply, Visit
from bot.errors import Refusal
from bot.services import proposals
from bot.services.rounds import steering


@control("why")
async def why(visit: Visit, round_id: int, number: int) -> Reply:
    await visit.hold()
    return account(await proposals.why(visit.app, visit.actor, round_id, number))


@control("vote")
async def vote(visit: Visit, round_id: int, number: int, yes: int) -> Reply:
    await steering.vote(visit.app, visit.actor, round_id, number, yes=bool(yes))
    return Panel(f"You voted {'yes' if yes else 'no'}.", colour=GREEN)


@control("lock-in")
async def lock_in(visit: Visit, round_id: int, number: int) -> Reply:
    interaction, votes = visit.interaction, None
    poll = (await visit.app.round(visit.actor.server_id, round_id)).post(f"poll {number}")
    if (
        poll
        and poll.message_id
        and Abilities(interaction.app_permissions, interaction.channel).poll
    ):
        try:
            votes = await read_votes(interaction.client, poll)
        except discord.NotFound:
            raise Refusal("The poll was deleted. Wait for me to post it again.") from None
    await steering.lock_in(visit.app, visit.actor, round_id, number, votes)
    return Panel("Locked in. Enjoy!", colour=GREEN)
