"""The ways to decide a round. A new one is a module and a line here; see `contract`."""

from collections.abc import Callable

from engine.errors import RoundError
from engine.methods.approval import approval
from engine.methods.average import average
from engine.methods.borda import borda
from engine.methods.case_based import case_based
from engine.methods.coalition import coalition
from engine.methods.contract import Aggregator, Method, Outcome
from engine.methods.copeland import copeland
from engine.methods.delegation import delegation
from engine.methods.deliberate import deliberate
from engine.methods.fair_average import fair_average
from engine.methods.influence import influence
from engine.methods.latent_vote import latent_vote
from engine.methods.least_misery import least_misery
from engine.methods.memory import memory
from engine.methods.most_pleasure import most_pleasure
from engine.methods.most_respected import most_respected
from engine.methods.multiplicative import multiplicative
from engine.methods.tournament import tournament
from engine.round import Round
from engine.situation import Situation


def _classic(aggregator: Aggregator) -> Method:
    return Method(lambda situation: aggregator(situation.beliefs.stars, situation))


def _social(
    choose: Callable[[Situation, Aggregator], Outcome], *, keeps_ledger: bool = False
) -> Method:
    return Method(
        lambda situation: choose(situation, AGGREGATORS[situation.round.aggregator]), keeps_ledger
    )


AGGREGATORS: dict[str, Aggregator] = {
    "average": average,
    "multiplicative": multiplicative,
    "least-misery": least_misery,
    "most-pleasure": most_pleasure,
    "borda": borda,
    "copeland": copeland,
    "approval": approval,
    "most-respected": most_respected,
    "fair-average": fair_average,
}
"""Each is also a method of its own."""

SOCIAL: dict[str, Method] = {
    "delegation": _social(delegation),
    "influence": _social(influence),
    "coalition": _social(coalition),
    "memory": _social(memory, keeps_ledger=True),
    "case-based": _social(case_based),
}
"""The methods that use the round's aggregator."""

METHODS: dict[str, Method] = {
    "deliberate": Method(deliberate, keeps_ledger=True),
    **{name: _classic(aggregator) for name, aggregator in AGGREGATORS.items()},
    **SOCIAL,
    "tournament": Method(tournament),
    "latent-vote": Method(latent_vote),
}


def check_method(round_: Round) -> None:
    """Refuse a method or an aggregator that is not registered."""
    for field, known in (("method", METHODS), ("aggregator", AGGREGATORS)):
        if (name := getattr(round_, field)) not in known:
            raise RoundError.at([field], f"unknown {field} {name!r}; use one of {', '.join(known)}")
