"""The buttons on a proposal: *Why?*, *Lock in*, and voting where there can be no poll."""

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.polls import Poll
from bot.chat.messages.proposal import account
from bot.chat.parts import GREEN, Panel
from bot.chat.permissions import Abilities
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.services.rounds import proposals, steering


@control("why")
async def why(request: Request, round_id: int, number: int) -> Reply:
    await request.hold()
    return account(await proposals.why(request.app, request.actor, round_id, number))


@control("vote")
async def vote(request: Request, round_id: int, number: int, yes: int) -> Reply:
    await steering.vote(request.app, request.actor, round_id, number, yes=bool(yes))
    return Panel(f"You voted {'yes' if yes else 'no'}.", colour=GREEN)


@control("lock-in")
async def lock_in(request: Request, round_id: int, number: int) -> Reply:
    interaction, round_ = (
        request.interaction,
        await request.app.round(request.actor.server_id, round_id),
    )
    may = Abilities(interaction.app_permissions, interaction.channel)
    votes = await Poll(Outbox(interaction.client, request.app, round_), round_, number, may).votes()
    await steering.lock_in(request.app, request.actor, round_id, number, votes)
    return Panel("Locked in. Enjoy!", colour=GREEN)
