"""Right-clicking one's own chat message, to make a case or options of it."""

import discord
from discord import app_commands

from bot.chat.features.rounds.cases import case_made, motion_case_form, sides, why_field
from bot.chat.features.rounds.steer import option_form
from bot.chat.parts import MENU_SIZE, Form, action, field, select
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control, replying
from bot.errors import NotAllowed, Refusal
from bot.services.drafts import Attempt
from bot.services.rounds import cases
from bot.services.rounds.opening import NoOptions
from bot.sources.lists import readings


@app_commands.context_menu(name="Make this my case")
@replying
async def as_case(request: Request, message: discord.Message) -> Reply:
    text = _own_text(request, message)
    if (subject := await cases.subject_of(request.app, request.actor, text)) is None:
        raise Refusal("No round is open here. Start one with /decide, and then make your case.")
    round_, named = subject
    if not round_.options:
        return motion_case_form(round_, text)
    choices = {each.item_id: each.label for each in (*named, *round_.options)}
    shown = dict(list(choices.items())[:MENU_SIZE])
    option = select("option", shown, chosen=[each.item_id for each in named[:1]])
    return Form(
        "Make a case",
        action("case-about", round_.id),
        field("About which option?", option),
        field("For or against?", sides()),
        why_field(text),
    )


@control("case-about")
async def case_about(request: Request, round_id: int) -> Reply:
    return await case_made(request, round_id, int(request.fields["option"][0]))


@app_commands.context_menu(name="Use as options")
@replying
async def as_options(request: Request, message: discord.Message) -> Reply:
    """They are shown in a form first, since a chat message is seldom just a list."""
    text = _own_text(request, message)
    lines = "\n".join(readings(text)[0])
    subject = await cases.subject_of(request.app, request.actor, "")
    if subject and subject[0].options:
        return option_form(request, subject[0], lines)
    typed = {"name": "options", "type": discord.AppCommandOptionType.string.value, "value": lines}
    request.attempt = Attempt(command="decide", options=[typed])
    raise NoOptions("No round with options is open here, so these can start one.")


def _own_text(request: Request, message: discord.Message) -> str:
    if message.author.id != request.actor.id:
        raise NotAllowed("Only its author can do that with a message.")
    if not (text := message.clean_content.strip()):
        raise NotAllowed("That message has no text in it.")
    return text
