"""Decide a motion."""

from pydantic import BaseModel, Field

from engine.motions import ground
from engine.motions.findings import Findings, argument_graph, find
from engine.motions.format import Motion, Position
from engine.motions.opinions import Opinions
from engine.motions.report import as_text, report
from engine.verdict import ArgumentGraph


class Outcome(BaseModel, frozen=True):
    """Only `questions` is private, since it tells who has judged what."""

    carried: bool
    tally: dict[Position, int]
    adopted: list[str]
    """The option that won, if there were options and one did."""
    public: str
    graph: ArgumentGraph
    common_ground: list[str]
    questions: dict[str, list[str]]
    motion: Motion = Field(exclude=True)
    findings: Findings = Field(exclude=True)


def decide_motion(motion: Motion) -> Outcome:
    opinions = Opinions.of(motion)
    graph = argument_graph(motion, opinions)
    found = find(motion, opinions, graph)
    return Outcome.model_construct(  # Validating would copy every member's questions.
        carried=found.carried,
        tally=found.tally,
        adopted=found.adopted,
        public=as_text(motion, report(motion, found)),
        graph=graph,
        common_ground=list(found.cases),
        questions=ground.questions(motion, opinions, sorted(motion.voters)),
        motion=motion,
        findings=found,
    )


def next_case(motion: Motion, member: str) -> str | None:
    """The id of the case that it is most useful to deal to a member now."""
    return next(iter(ground.questions(motion, Opinions.of(motion), [member])[member]), None)
