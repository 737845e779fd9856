"""What is kept of a verdict, and a member's own account of it."""

import engine
from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.services.threads import compute
from bot.store import round_queries
from bot.store.rounds import Proposal, Rule


def propose(briefed: engine.Round, knowledge: engine.Knowledge) -> Proposal:
    """Decide a round, and keep what its messages and *Why?* need."""
    verdict = engine.decide(briefed, knowledge)
    asks = verdict.confirmation
    return Proposal(
        rule=Rule.MAJORITY
        if asks.needs_majority
        else Rule.SILENCE
        if asks.contested
        else Rule.NO_POLL,
        turn_of=list(map(int, asks.turn_of)),
        winners=[int(winner) for winner in verdict.winners],
        view=verdict.view.model_dump(mode="json"),
        entries={entry.winner: entry.model_dump(mode="json") for entry in engine.entries(verdict)},
        record={
            "round": briefed.model_dump(mode="json", exclude_defaults=True),
            "verdict": verdict.model_dump(mode="json"),
        },
    )


def view(proposal: Proposal) -> engine.PublicView:
    """What the group is told of a proposal."""
    return engine.PublicView.model_validate(proposal.view)


async def why(app: App, actor: Actor, round_id: int, number: int) -> list[str]:
    """A participant's own account of a proposal."""
    async with app.read(actor.server_id) as work:
        round_ = await work.round(round_id)
        proposal = next((each for each in round_.proposals if each.number == number), None)
        record = proposal and await round_queries.record(work.session, proposal)
    if round_.participant(actor.id) is None:
        raise Refusal("You didn't answer in this round, so no proxy argued for you. Next time!")
    if not record:
        raise Refusal("The details of this debate are no longer kept.")
    knowledge = await app.tastes.recent(work.server, round_.kind)
    return await compute(
        lambda: engine.why(
            engine.Round.model_validate(record["round"]),
            engine.Verdict.model_validate(record["verdict"]),
            str(actor.id),
            knowledge,
        )
    )
