"""Asking how a pick turned out, and taking the reactions."""

from contextlib import suppress

import discord

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.reading import read_reactions
from bot.chat.messages.feedback import FACES, feedback
from bot.chat.permissions import Abilities
from bot.services.app import App
from bot.services.rounds.feedback import take_reactions
from bot.store.rounds import Option, Round, State


async def ask_feedback(
    app: App, outbox: Outbox, round_: Round, option: Option, may: Abilities
) -> None:
    panel = feedback(round_, option, by_reaction=may.react)
    post = await outbox.show(feedback_slot(option), panel, needed=False)
    if post and round_.state is State.SETTLED and may.read:
        await outbox.unless_deleted(
            post, _reactions(app, outbox.message(post), round_, option, may)
        )


def feedback_slot(option: Option) -> str:
    return f"feedback {option.item_id}"


async def _reactions(
    app: App, asking: discord.PartialMessage, round_: Round, option: Option, may: Abilities
) -> None:
    message = await asking.fetch()
    offered = {str(reaction.emoji) for reaction in message.reactions if reaction.me}
    # If a moderator cleared the reactions, nobody took their feedback back.
    complete = offered >= FACES.keys()
    stars = await read_reactions(message)
    await take_reactions(app, round_.server_id, round_.id, option.item_id, stars, complete=complete)
    with suppress(discord.Forbidden):  # A message takes only twenty kinds of reaction.
        for face in FACES if may.react else ():
            if face not in offered:
                await message.add_reaction(face)
