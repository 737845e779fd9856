"""Shall we? Members' own votes decide by a stated rule. Nothing is owed, polled or asked after."""

from collections.abc import Callable, Iterable
from functools import partial

from pydantic import BaseModel

import engine
from bot.services.app import App, Work
from bot.services.rounds.answers import answer_of, awaited
from bot.services.rounds.shapes.contract import Procedure
from bot.store.base import Json
from bot.store.rounds import Case, Participant, Proposal, Round, Rule
from engine.motions.findings import Findings, argument_graph, find
from engine.motions.format import MOTION
from engine.motions.opinions import Opinions
from engine.motions.report import verdict
from engine.schema import LIKED


class Result(BaseModel, frozen=True):
    """What is stored when a motion closes."""

    findings: Findings
    closed_early: bool = False
    people: list[int]
    """All whom its messages may name, so that forgetting one of them rewrites those."""


class Motion(Procedure):
    """A question of yes or no or, for a kind with pros and cons, of which option if any."""

    by_vote = True

    def quorum(self, work: Work, round_: Round) -> int:
        return round_.quorum or work.settings.quorum

    def waits(self, round_: Round) -> bool:
        """Its voters need not be the club's roster, so it runs its whole time."""
        return True

    async def prepare(self, app: App, round_: Round) -> Callable[[], Proposal]:
        return partial(_count, round_, closed_early=app.clock() < round_.closes_at)

    async def settle(self, work: Work, round_: Round) -> None:
        round_.carried = result_of(round_).findings.carried
        if not round_.carried:  # Nobody is to be reminded of what will not happen.
            round_.event_at = round_.event_day = None


def result_of(round_: Round) -> Result:
    return Result.model_validate(round_.proposals[-1].facts)


def verdict_of(round_: Round, facts: Json) -> str:
    """The result's heading, for a round that was loaded with only its winners."""
    found = Result.model_validate(facts).findings
    asked = {
        "motion": round_.topic,
        "rule": round_.voting_rule or "majority",
        "options": list(found.scores),
        "titles": {str(each.item_id): each.label for each in round_.winners},
    }
    return verdict(engine.Motion.model_validate(asked), found)


def for_engine(round_: Round) -> engine.Motion:
    """Ids become their decimal strings."""
    everyone = {str(each.member_id): each for each in round_.participants}
    voters = {id_: each for id_, each in everyone.items() if each.position}
    raters = everyone if round_.options else {}
    people: tuple[Participant | Case, ...] = (*round_.participants, *round_.cases)
    return engine.Motion.model_validate(
        {
            "motion": round_.topic,
            "rule": round_.voting_rule or "majority",
            "quorum": round_.quorum or 1,
            "secret": round_.secret,
            "positions": {id_: each.position for id_, each in voters.items()},
            "first_positions": {id_: each.first_position for id_, each in voters.items()},
            "blocks": {id_: each.objection for id_, each in voters.items() if each.objection},
            "cases": [_describe(round_, case) for case in round_.cases],
            "options": _ids(each.item_id for each in round_.options),
            "ratings": {id_: _stars(round_, each) for id_, each in raters.items()},
            "ruled_out": _ids(each.item_id for each in awaited(round_)),
            "hidden": [id_ for id_, e in raters.items() if round_.hides(e) and not round_.secret],
            "names": {str(each.member_id): each.member.name for each in people},
            "titles": {str(each.item_id): each.label for each in round_.options},
        }
    )


def next_case(round_: Round, member_id: int) -> Case | None:
    """The case to deal to a member now. Call it in a thread."""
    dealt = engine.next_case(for_engine(round_), str(member_id))
    return next((case for case in round_.cases if case_name(case.id) == dealt), None)


def case_name(case_id: int) -> str:
    return f"case {case_id}"


def _count(round_: Round, *, closed_early: bool) -> Proposal:
    motion = for_engine(round_)
    opinions = Opinions.of(motion)
    found = find(motion, opinions, argument_graph(motion, opinions), round_.picks)
    people = sorted(map(int, motion.names))
    return Proposal(
        rule=Rule.NO_POLL,
        winners=list(map(int, found.adopted)),
        facts=Result(findings=found, closed_early=closed_early, people=people).model_dump(
            mode="json"
        ),
        entries={},
        briefs={},
    )


def _stars(round_: Round, participant: Participant) -> dict[str, float]:
    """Only what the member gave. The card says that a tick counts as *Like it*."""
    answer = answer_of(round_, participant)
    return dict.fromkeys(answer.ticks, LIKED) | answer.ratings


def _describe(round_: Round, case: Case) -> dict[str, object]:
    target = case_name(case.parent_id) if case.parent_id else str(case.item_id or MOTION)
    return {
        "id": case_name(case.id),
        "by": str(case.member_id),
        "for" if case.supports else "against": target,
        "text": case.text,
        "agreed": _ids(case.agreed),
        "disagreed": _ids(case.disagreed),
        "passed": _ids(case.passed),
        "earlier": round_.predates_wording(case),
    }


def _ids(numbers: Iterable[int]) -> list[str]:
    return list(map(str, numbers))
