"""`/proxy`: one private panel for style, trust, limits and what my proxy may say."""

from datetime import timedelta

from discord import app_commands, ui

from bot.chat.parts import Form, Panel, action, button, checkboxes, field, radios, text_box
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control, replying
from bot.chat.text import bold, fit, plain
from bot.services.members import proxies
from bot.services.members.proxies import Profile
from bot.services.parsing import lengths
from config.kinds import NO_KIND
from engine import Style

# One situation for each way of handling a disagreement: a label, the story, and its short name.
_SITUATIONS = {
    "competing": (
        "Two films, one evening",
        "I keep making my case until we watch mine.",
        "push for your pick",
    ),
    "collaborating": (
        "Nobody agrees on dinner",
        "I dig for a place that gives everyone what they really want.",
        "look for what suits all",
    ),
    "compromising": (
        "A long game or a short one?",
        "I offer the middle: one of medium length, or a bit of each.",
        "meet halfway",
    ),
    "avoiding": (
        "The chat is getting heated",
        "I go quiet and wait for the others to sort it out.",
        "stay out of it",
    ),
    "accommodating": (
        "A friend has their heart set on a book",
        "I drop my own choice to make them happy.",
        "give way",
    ),
}
_FITS = {1: "That's me", 0: "Sometimes", -1: "That's not me"}
_TRUST = {1.0: "Completely", 0.75: "Mostly", 0.25: "Not much", 0.0: "Not at all"}
_NO_OPINION = "none"
_PRIVACY = {
    "secret": ("Keep all my answers secret", "My proxy never quotes me, in any round."),
    "cites": ("Cite my history", "My ratings may be quoted, and shape suggestions for others."),
    "learns_trust": (
        "Learn whom I trust",
        "From rounds together, and how their suggestions turned out.",
    ),
}
_STANDING = {
    "owed": "You've given way lately, so you're owed a turn.",
    "even": "You're even with the others.",
    "ahead": "You've given way less than the others, so they come first in a close call.",
}


@app_commands.command(description="Your proxy: your style, whom you trust, your limits and privacy")
@replying
async def proxy(request: Request) -> Reply:
    return await _panel(request)


@control("quiz")
async def quiz(request: Request) -> Reply:
    style = (await proxies.profile(request.app, request.actor)).member.style or {}
    return Form(
        "When we disagree…",
        action("quiz-taken"),
        *(
            field(label, radios(mode, _FITS, style.get(mode)), story)
            for mode, (label, story, _) in _SITUATIONS.items()
        ),
    )


@control("quiz-taken")
async def quiz_taken(request: Request) -> Reply:
    style = Style.model_validate({mode: int(fit or 0) for mode, fit in request.fields.items()})
    await proxies.set_style(request.app, request.actor, style)
    return await _panel(request)


@control("trust")
async def trust(_request: Request) -> Reply:
    levels = {str(level): words for level, words in _TRUST.items()} | {_NO_OPINION: "No opinion"}
    return Form(
        "Whose taste do you trust?",
        action("trust-set"),
        field(
            "Who?",
            ui.UserSelect(custom_id="who", max_values=25, required=True),
            "They'll never know.",
        ),
        field(
            "How far?",
            radios("level", levels, needed=True),
            "It sets whose arguments you hear, and sways your proxy's guesses.",
        ),
    )


@control("trust-set")
async def trust_set(request: Request) -> Reply:
    level = request.fields["level"]
    others = [int(other) for other in request.fields["who"]]
    await proxies.set_trust(
        request.app, request.actor, others, None if level == _NO_OPINION else float(level)
    )
    return await _panel(request)


@control("limits")
async def limits(request: Request) -> Reply:
    member = (await proxies.profile(request.app, request.actor)).member
    length = text_box("length", _longest(member.max_minutes), most=60, example="2 hours")
    avoids = text_box("avoids", ", ".join(member.avoids), most=1000, example="horror, war")
    return Form(
        "Your limits",
        action("limits-set"),
        field(
            "The longest you can stay",
            length,
            "Longer films and games are ruled out when you take part.",
        ),
        field(
            "Tags to avoid",
            avoids,
            "Options with these tags are ruled out. I never say why, or for whom.",
        ),
    )


@control("limits-set")
async def limits_set(request: Request) -> Reply:
    typed = [request.fields[name] or "" for name in ("length", "avoids")]
    idle = await proxies.set_limits(request.app, request.actor, *typed)
    tags = fit([bold(tag, 40) for tag in idle], 600, " or ")
    note = f"-# Nothing here is tagged {tags} so far, and I go by tags alone."
    return await _panel(request, note if idle else None)


@control("privacy")
async def privacy(request: Request) -> Reply:
    member = (await proxies.profile(request.app, request.actor)).member
    ticked = [name for name in _PRIVACY if getattr(member, name)]
    boxes = checkboxes("privacy", _PRIVACY, ticked)
    return Form("What your proxy may do", action("privacy-set"), field("Tick what you want", boxes))


@control("privacy-set")
async def privacy_set(request: Request) -> Reply:
    ticked = request.fields["privacy"] or ()
    await proxies.set_privacy(
        request.app, request.actor, **{name: name in ticked for name in _PRIVACY}
    )
    return await _panel(request)


async def _panel(request: Request, note: str | None = None) -> Panel:
    profile = await proxies.profile(request.app, request.actor)
    member = profile.member
    trusted = [f"<@{other}> {_TRUST[level].lower()}" for other, level in profile.trusts.items()]
    bounds = [f"nothing longer than {_longest(member.max_minutes)}"] if member.max_minutes else []
    bounds += [f"no {plain(tag, 40)}" for tag in member.avoids]
    dates = " You missed out on a date, which counts for you in a tie." * profile.missed_dates
    kind = request.app.kind(profile.kind)
    about = f" ({plain(kind.label.lower())})" * (profile.kind != NO_KIND)
    says = [
        "Keeps all your answers secret." if member.secret else "Quotes your open answers.",
        "May cite your history." if member.cites else "Never cites your history.",
        "Learns whom you trust." if member.learns_trust else "",
    ]
    return Panel(
        "### Your proxy\n-# It argues for you in this server.",
        f"- **Where you stand here{about}:** {_STANDING[profile.standing]}{dates}\n"
        f"- **Style:** {_style(profile)}\n"
        f"- **Trust:** {fit(trusted, 1200, ', ') or 'Everyone alike.'}\n"
        f"- **Limits:** {fit(bounds, 1200, ', ') or 'None.'}\n"
        f"- **Privacy:** {' '.join(says).strip()}",
        note,
        [button(name.capitalize(), action(name)) for name in ("trust", "limits", "privacy")]
        + [button("Style quiz", action("quiz"))],
    )


def _style(profile: Profile) -> str:
    if profile.member.style is None:
        return "Not known yet. The quiz has five questions."
    habits = [habit for mode, (*_, habit) in _SITUATIONS.items() if profile.member.style[mode] > 0]
    return f"You tend to {', or '.join(habits)}." if habits else "A bit of everything."


def _longest(minutes: int | None) -> str:
    return lengths.say_length(timedelta(minutes=minutes)) if minutes else ""
