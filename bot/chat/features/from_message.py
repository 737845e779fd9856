"""Right-clicking one's own chat message, to make a case or options of it."""

import discord
from discord import app_commands

from bot.chat.features.cases import SIGNED, case_made, sides
from bot.chat.features.steer import option_form
from bot.chat.parts import MENU_SIZE, Form, action, field, select, text_box
from bot.chat.routing import control, replying
from bot.chat.visit import Reply, Visit
from bot.errors import NotAllowed, Refusal
from bot.services import cases
from bot.services.drafts import Attempt
from bot.services.opening import NoOptions
from bot.sources.lists import readings
from config import limits


@app_commands.context_menu(name="Make this my case")
@replying
async def as_case(visit: Visit, message: discord.Message) -> Reply:
    text = _own_text(visit, message)
    if (subject := await cases.subject_of(visit.app, visit.actor, text)) is None:
        raise Refusal("No round is open here. Start one with /decide, and then make your case.")
    round_, named = subject
    choices = {each.item_id: each.label for each in (*named, *round_.options)}
    shown = dict(list(choices.items())[:MENU_SIZE])
    option = select("option", shown, chosen=[each.item_id for each in named[:1]])
    why = text_box("text", text, most=max(limits.TEXT_LENGTH, len(text)), long=True, needed=True)
    return Form(
        "Make a case",
        action("case-about", round_.id),
        field("About which option?", option),
        field("For or against?", sides()),
        field("Why?", why, SIGNED),
    )


@control("case-about")
async def case_about(visit: Visit, round_id: int) -> Reply:
    return await case_made(visit, round_id, int(visit.fields["option"][0]))


@app_commands.context_menu(name="Use as options")
@replying
async def as_options(visit: Visit, message: discord.Message) -> Reply:
    """They are shown in a form first, since a chat message is seldom just a list."""
    text = _own_text(visit, message)
    lines = "\n".join(readings(text)[0])
    if subject := await cases.subject_of(visit.app, visit.actor, ""):
        return option_form(visit, subject[0], lines)
    typed = {"name": "options", "type": discord.AppCommandOptionType.string.value, "value": lines}
    visit.attempt = Attempt(command="decide", options=[typed])
    raise NoOptions("No round is open here, so these can start one.")


def _own_text(visit: Visit, message: discord.Message) -> str:
    if message.author.id != visit.actor.id:
        raise NotAllowed("Only its author can do that with a message.")
    if not (text := message.clean_content.strip()):
        raise NotAllowed("That message has no text in it.")
    return text
