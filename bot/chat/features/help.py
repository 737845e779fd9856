"""`/help`: one screen, with the next thing to try."""

from discord import app_commands

from bot.chat.features.config import say
from bot.chat.parts import Panel
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import replying
from bot.chat.text import bold
from bot.services import rights, settings
from bot.services.members.tips import Tip, next_tip

_GUIDE = """\
### Palaver helps you decide together
Everyone answers, your proxies argue it out, and I propose a pick. \
I remember who gave way, so everyone gets a turn.
- `/decide` starts a round. Tick what you'd be glad of, and your proxy asks the rest.
- `/motion` puts a question to a vote, and finds the common ground.
- `/when` finds a date that suits the most people.
- `/proxy` sets your style, whom you trust, your limits and your privacy.
- `/me` rates, imports, exports or forgets your data.
- `/suggest` finds something that you, or the club, may like.
- `/club` and `/backlog` run a regular night.
- `/config` is for admins."""
_RULES = {"channels": "Rounds are held in {}.", "starter_role": "Starting one takes {}."}
_TIPS = {
    Tip.DECIDE: "`/decide options: Pizza, Sushi, Curry`",
    Tip.STYLE: "the style quiz in `/proxy`, so your proxy argues the way you would.",
    Tip.IMPORT: "`/me import` with a ratings export, so your proxy can answer for you.",
    Tip.SUGGEST: "`/suggest`, for something that you may like.",
}


@app_commands.command(name="help", description="What Palaver does, and what to try next")
@replying
async def help_(request: Request) -> Reply:
    tip = _TIPS[await next_tip(request.app, request.actor)]
    now = await settings.current(request.app, request.actor.server_id)
    rules = [
        rights.deleted(now, request.actor, field) or rule.format(say(now, field, request.actor))
        for field, rule in _RULES.items()
        if getattr(now, field)
    ]
    return Panel(_GUIDE, " ".join(rules), f"**Try next:** {tip}", _small_print(request))


def _small_print(request: Request) -> str:
    """Discord's developer terms ask that the privacy policy and the host can be reached."""
    application = request.interaction.client.application
    policy = application.privacy_policy_url if application else None
    owner = application and ((application.team and application.team.owner) or application.owner)
    if contact := request.app.host.contact:
        contact = f"`{contact.replace('`', '')}`"
    elif owner:
        contact = f"{bold(owner.name)} on Discord"
    parts = [
        "I keep only what you tell me. `/me export` shows it, and `/me forget` erases it.",
        policy and f"Read the [privacy policy](<{policy}>).",
        contact and f"Questions or problems? Ask my host: {contact}.",
    ]
    return "-# " + " ".join(filter(None, parts))
