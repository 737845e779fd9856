"""Who may do what, checked at the time of each request."""

from bot.errors import NotAllowed, Refusal
from bot.services.app import Actor, Work
from bot.store.rounds import Round, Shape, State
from config.server import ServerSettings

_DELETED = {
    "manager_role": "The managers' role has been deleted.",
    "starter_role": "The role that it takes to start a round has been deleted.",
    "channels": "Every channel that this server allows rounds in has been deleted.",
}


def manages(work: Work, actor: Actor) -> bool:
    return actor.admin or work.settings.manager_role in actor.roles


def steers(work: Work, actor: Actor, round_: Round) -> bool:
    return actor.id == round_.starter_id or manages(work, actor)


def require_admin(actor: Actor) -> None:
    if not actor.admin:
        raise NotAllowed("Only members with the Manage Server permission can do that.")


def require_steering(work: Work, actor: Actor, round_: Round) -> None:
    if not steers(work, actor, round_):
        raise for_managers(work, actor, "the member who started this round")


def for_managers(work: Work, actor: Actor, owner: str) -> NotAllowed:
    gone = deleted(work.settings, actor, "manager_role")
    return NotAllowed(f"Only {owner}, or a manager, can do that. {gone or ''}".strip())


def require_starting(work: Work, actor: Actor) -> None:
    settings = work.settings
    if not settings.allows(actor.channel_id, actor.parent_id):
        raise NotAllowed(
            deleted(settings, actor, "channels")
            or "This server holds its rounds in other channels. /help lists them."
        )
    if settings.starter_role and not (settings.starter_role in actor.roles or manages(work, actor)):
        raise NotAllowed(
            deleted(settings, actor, "starter_role")
            or "On this server it takes a role to start a round. /help names it."
        )


def deleted(settings: ServerSettings, actor: Actor, field: str) -> str | None:
    """What to say if all that a setting names is deleted. That never opens the bot to everyone."""
    if field not in _DELETED or not (named := getattr(settings, field)):
        return None
    if any(map(actor.exists, named if field == "channels" else [named])):
        return None
    name = field.replace("_", "-")
    return (
        f"{_DELETED[field]} An admin can choose again with /config set {name}, "
        f"or do without with /config reset {name}."
    )


async def open_round(work: Work, round_id: int) -> Round:
    """The round, if it still takes answers."""
    round_ = await work.round(round_id)
    if round_.state is not State.OPEN or work.now >= round_.closes_at:
        raise Refusal("This round has closed, so that came too late. Earlier answers still count.")
    return round_


async def open_with_options(work: Work, round_id: int) -> Round:
    if not (round_ := await open_round(work, round_id)).options:
        raise Refusal("That round has no options. Answer it on its own card.")
    return round_


async def open_motion(work: Work, round_id: int) -> Round:
    if not (round_ := await open_round(work, round_id)).voting_rule:
        raise Refusal("That round is not a motion. Answer it on its own card.")
    return round_


def may_vote(actor: Actor, round_: Round) -> bool:
    return round_.voters_id is None or round_.voters_id in actor.roles


def require_voting(actor: Actor, round_: Round) -> None:
    """Being a manager gives no vote."""
    if may_vote(actor, round_):
        return
    if not actor.exists(round_.voters_id or 0):
        raise NotAllowed("The role that it takes to vote on this motion has been deleted.")
    raise NotAllowed(
        "Only members with the role that the card names can vote on this motion, or weigh its "
        "cases. You can still read them, and make your own."
    )


async def settled_round(work: Work, round_id: int) -> Round:
    round_ = await work.round(round_id)
    if round_.state is not State.SETTLED:
        raise Refusal("That round has been undone, or was never settled.")
    return round_


def vetoes(work: Work, round_: Round) -> int:
    """How many vetoes each member has in a round."""
    has_vetoes = round_.shape is Shape.PICK and work.app.kind(round_.kind).vetoes
    return work.settings.vetoes if has_vetoes else 0
