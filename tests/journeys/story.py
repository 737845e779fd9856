"""Steps that many journeys share."""

import re
from contextlib import asynccontextmanager

import discord

FILMS = "Heat, Alien, Amélie"
LOVES_HEAT = {"Heat": 5, "Alien": 3, "Amélie": 1}
LOVES_AMELIE = {"Heat": 1, "Alien": 2, "Amélie": 5}


async def make_case(person, card, title, side, text):
    form = await person.choose(await person.press(card, "More", "Make a case"), title)
    return await person.fill(form, {title: side, "Why?": text})


async def argue(card, title, fan, critic):
    """A case on each side, which makes a debate and a map."""
    await make_case(fan, card, title, "For", "A classic")
    await make_case(critic, card, title, "Against", "We saw it in May")


async def propose(stage, answers, options=FILMS, *, argued=None, **arguments):
    """The first person starts a round, everyone rates, and the starter presses Decide now.

    If an option is `argued`, the first person makes a case for it and the last one against.
    """
    starter = next(iter(answers))
    card = await starter.command("decide", options=options, **arguments)
    for person, stars in answers.items():
        await person.rate(card, stars)
    if argued:
        await argue(card, argued, starter, list(answers)[-1])
    return await decide_now(stage, starter, card)


async def decide_now(stage, starter, card):
    """Close a round, and return its proposal, which may be its result already."""
    await starter.decide_now(card)
    return result(stage, starter.channel)


def result(stage, channel=None):
    return [screen for screen in stage.messages(channel) if "Why?" in screen.buttons][-1]


async def settle(stage, answers, options=FILMS, **arguments):
    """Play a round to the end, and return the settled proposal."""
    starter = next(iter(answers))
    proposal = await propose(stage, answers, options, **arguments)
    if "Lock in" in proposal.buttons:
        await starter.press(proposal, "Lock in")
    return stage.latest("## Decided:", starter.channel)


def winner(proposal):
    return re.search(r"^## [\w ]+: (.*)$", proposal.text, re.MULTILINE)[1]


def saying(stage, words, channel=None):
    return [screen for screen in stage.messages(channel) if words in screen]


def debate(stage, channel=None):
    return stage.latest("How the proxies argued", (channel or stage.channel).threads[-1])


async def standing(person):
    panel = await person.command("proxy")
    return "owed" if "owed" in panel else "even" if "You're even" in panel else "ahead"


def channel_without(stage, *permissions):
    denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    return stage.guild.create_text_channel("strict", overwrites={stage.guild.default_role: denied})


def delete(stage, screen):
    """A moderator deletes a message."""
    stage.env.backend.delete_message(screen.shown.channel.id, screen.shown.id)
    return stage.env.settle()


@asynccontextmanager
async def offline(stage):
    """The bot hears nothing of what happens in this block, and then starts afresh."""
    await stage.bot.wind_down()
    listeners = stage.env.backend.subscribers
    deaf = listeners.copy()
    listeners.clear()
    yield
    listeners.extend(deaf)
    await stage.restart()
