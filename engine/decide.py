"""Decide one round."""

from itertools import compress

from argumentation.graph import Floats
from engine.confirmation import confirmation
from engine.dates import decide as decide_dates
from engine.debate import export
from engine.knowledge import Knowledge
from engine.picks import pick
from engine.public.disclosure import disclose, promised
from engine.public.explain import as_text, explain
from engine.round import Round
from engine.situation import Situation
from engine.social import promises
from engine.social.ledger import Ledger, fold
from engine.taste.questions import questions
from engine.verdict import ArgumentGraph, Verdict


def decide(
    round_: Round,
    knowledge: Knowledge | None = None,
    citable: Knowledge | None = None,
    *,
    workings: bool = True,
) -> Verdict:
    """The verdict on a round. Without `knowledge`, only the round's own data is used.

    Where `knowledge` holds what this group may not hear of, `citable` is the part that it may.
    Without `workings`, the estimates, questions, graph and evidence are left empty.
    """
    if round_.is_of_dates:
        return decide_dates(round_)
    situation = Situation.of(round_, knowledge, workings=workings)
    picks = pick(situation)
    winners = [each.entry.winner for each in picks]
    allowed = [round_.options[column] for column in situation.allowed]
    ranking = winners + picks[-1].ranking[1:] if picks else allowed
    barred = set(round_.options).difference(ranking)
    stars = picks[0].stars if picks else situation.beliefs.stars
    asks = confirmation(picks)
    facts = disclose(situation, picks, citable or situation.knowledge, contested=asks.contested)
    view = explain(facts)
    credited = {id_ for id_, voice in facts.voices.items() if voice.credited}
    entries = promises.keep([each.entry for each in picks], credited)
    named = [id_ for id_, voice in facts.voices.items() if voice.waited is not None]
    return Verdict(
        winners=winners,
        ranking=ranking,
        ruled_out=[option for option in round_.options if option in barred],
        estimates=_by_name(situation, stars) if workings else {},
        questions=questions(round_, situation.knowledge, situation.beliefs) if workings else {},
        graph=export.graph(picks[0]) if picks and workings else ArgumentGraph(),
        public=as_text(view),
        ledger=fold(entries, situation.ledger),
        view=view,
        facts=facts,
        confirmation=asks.model_copy(update={"turn_of": tuple(sorted({*asks.turn_of, *named}))}),
        entries=entries,
        evidence=export.evidence(picks[0]) if picks and workings else [],
        moved=_by_name(situation, stars - situation.beliefs.stars) if workings else {},
    )


def choose(round_: Round, knowledge: Knowledge | None = None) -> tuple[list[str], Ledger]:
    """The `winners` and `ledger` of the verdict and none of its words, for playing many rounds."""
    if round_.is_of_dates:
        verdict = decide_dates(round_)
        return verdict.winners, verdict.ledger
    situation = Situation.of(round_, knowledge, workings=False)
    picks = pick(situation)
    entries = promises.keep([each.entry for each in picks], promised(picks) if picks else ())
    return [each.winner for each in entries], fold(entries, situation.ledger)


def _by_name(situation: Situation, table: Floats) -> dict[str, dict[str, float]]:
    """The cells that are not zero, by member and option."""
    return {
        member: dict(zip(compress(situation.options, row), filter(None, row), strict=True))
        for member, row in zip(situation.members, table.tolist(), strict=True)
    }
