"""The buttons on a proposal: *Why?*, *Lock in*, and voting where there can be no poll."""

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.polls import Poll
from bot.chat.messages.proposal import account
from bot.chat.parts import GREEN, Panel
from bot.chat.permissions import Abilities
from bot.chat.routing import control
from bot.chat.visit import Reply, Visit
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
    interaction, round_ = visit.interaction, await visit.app.round(visit.actor.server_id, round_id)
    may = Abilities(interaction.app_permissions, interaction.channel)
    votes = await Poll(Outbox(interaction.client, visit.app, round_), round_, number, may).votes()
    await steering.lock_in(visit.app, visit.actor, round_id, number, votes)
    return Panel("Locked in. Enjoy!", colour=GREEN)
