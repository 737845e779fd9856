"""Decide one round."""

from engine.debate.view import PublicView
from engine.knowledge import Knowledge
from engine.picks import pick
from engine.round import Round
from engine.situation import Situation
from engine.social.ledger import fold
from engine.taste.questions import rank_questions
from engine.verdict import Argument, ArgumentGraph, Verdict


def decide(round_: Round, knowledge: Knowledge | None = None) -> Verdict:
    """The verdict on a round. Without `knowledge`, only the round's own data is used."""
    situation = Situation.of(round_, knowledge)
    picks = pick(situation)
    allowed = [round_.options[column] for column in situation.allowed]
    entries = [each.entry for each in picks]
    winners = [entry.winner for entry in entries]
    ranking = winners + picks[-1].ranking[1:] if picks else allowed
    stars = picks[0].stars if picks else situation.beliefs.stars
    view = PublicView(headline="Nothing was decided.")
    arguments = {}
    if picks:
        view = PublicView(
            winners=tuple(winners),
            runner_up=next(iter(ranking[len(winners) :]), None),
            tied=bool(picks[-1].tied_with),
            headline=" and ".join(map(round_.title, winners)),
            reasons=(f"{round_.title(winners[0])} suits the group best.",),
        )
        scores = picks[0].outcome.scores / 5
        arguments = {
            round_.options[c]: Argument(base=scores[c], strength=scores[c])
            for c in situation.allowed
        }
    return Verdict(
        winners=winners,
        ranking=ranking,
        ruled_out=[option for option in round_.options if option not in allowed],
        estimates={
            member: dict(zip(round_.options, row, strict=True))
            for member, row in zip(situation.members, stars.tolist(), strict=True)
        },
        questions=rank_questions(situation.beliefs, set(allowed)),
        graph=ArgumentGraph(arguments=arguments),
        public="\n".join([view.headline, *view.reasons]),
        ledger=fold(entries, situation.ledger),
        view=view,
        entries=entries,
    )
