"""Deleting all that is held on a member."""

from bot.services import importing
from bot.services.app import Actor, App, Work
from bot.services.rounds import lifecycle
from bot.store import items, personal, round_queries, traces
from bot.store.base import Json
from bot.store.rounds import Proposal, State
from engine import PublicView

_QUOTED = 20
"""So much of a name or a case is enough to know it by, since the debate shortens both."""


async def forget(app: App, actor: Actor) -> None:
    with importing.alone(app, actor):
        async with app.write(actor.server_id) as work:
            whose = work.session, actor.server_id, actor.id
            async for proposal in personal.proposals(*whose):
                _unsay(proposal, str(actor.id))
            rated = [item.id for item in await personal.rated_items(*whose)]
            await work.session.flush()
            await traces.erase(*whose)
            await items.delete_unused(work.session, actor.id, rated)
            for live in await round_queries.live(work.session, actor.server_id):
                await _carry_on(work, live.id)
        app.drop_caches(actor.server_id)


def _unsay(proposal: Proposal, member: str) -> None:
    """Drop a debate that the member had a part in: all of it follows from what they said."""
    view = PublicView.model_validate(proposal.view)
    words = _words_of(member, proposal.record["round"]) if proposal.record else None

    def is_clear(text: str) -> bool:
        return words is not None and not any(word in text for word in words)

    proposal.record = None
    proposal.view = view.model_copy(
        update={
            "headline": view.headline if is_clear(view.headline) else "The details are gone.",
            "reasons": tuple(filter(is_clear, view.reasons)),
            **dict.fromkeys(("debate", "nodes", "links"), ()),
        }
    ).model_dump(mode="json")


def _words_of(member: str, briefed: Json) -> list[str]:
    """Their name as it was then, and their cases."""
    name = briefed["members"].get(member, {}).get("name", "")
    cases = [case["text"] for case in briefed.get("cases", ()) if case["by"] == member]
    return [" ".join(text.split())[:_QUOTED].rstrip() for text in (name, *cases) if text]


async def _carry_on(work: Work, round_id: int) -> None:
    """Any verdict being worked out may hold the member, if only through the ledger."""
    round_ = await work.round(round_id)
    if round_.state is not State.OPEN and not round_.participants:
        await lifecycle.end_undecided(work, round_, "No answers are left to decide from.")
    else:
        await work.changed(round_)
