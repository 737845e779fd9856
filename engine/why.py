"""A member's private account of a verdict."""

from engine.knowledge import Knowledge
from engine.round import Round
from engine.verdict import Verdict


def why(
    round_: Round, verdict: Verdict, member: str, knowledge: Knowledge | None = None
) -> list[str]:
    return [*verdict.view.reasons, f"You are {round_.ledger.standing(member)}."]
