"""The one gate between a round's private data and anything public.

The proposal, the debate and the map are worded from a `Disclosure` and nothing else. But for the
outcome, it is worked out from open answers alone.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from statistics import fmean

from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.limits import misfits, not_at_hand, unseconded
from engine.picks import Pick
from engine.public import tally
from engine.public.facts import Cause, Disclosure, Factor, Ground, Leaning, Point, Title, Voice
from engine.public.points import gather
from engine.public.wording import describe, name_of
from engine.round import Item, Round
from engine.situation import Situation
from engine.tuning import CROWD

FEWEST_TALLIED, MOST_TALLIED, MOST_DISCUSSED = 3, 5, 6
LATELY = 6
CLEARLY_MORE = 0.5
"""A loss this many stars above the group's is plain to see from open answers."""


def disclose(
    situation: Situation, picks: Sequence[Pick], citable: Knowledge, *, contested: bool
) -> Disclosure:
    round_ = situation.round
    winners = [pick.entry.winner for pick in picks]
    ranking = winners + picks[-1].ranking[1:] if picks else []
    options = tuple(_titles(round_, set(ranking))) if round_.members else ()
    players = round_.players if round_.players > len(round_.members) else None
    if not picks:
        return Disclosure(options=options, participants=len(round_.members), players=players)

    given = dict(zip(situation.members, situation.answers, strict=True))
    answers = {id_: each.without_vetoes() for id_, each in given.items() if each.named}
    secret = [each for each in given.values() if not each.named]
    winner, runner_up = winners[0], next(iter(ranking[len(winners) :]), None)
    # In the round's order, since the ranking below the runner-up is not public.
    losers = [each.id for each in options if not each.cause and each.id not in winners]
    total = tally.totals(answers.values(), [winner, *losers])
    losers.sort(key=lambda option: (-total[option], option != runner_up))
    ground, rival = _ground(list(answers.values()), winner, losers, runner_up, secrets=bool(secret))
    losers.sort(key=lambda option: option != rival)
    tallied = _tallied(winners, runner_up, losers, answers.values())
    debated = picks[0].outcome.debate is not None
    takes_turns = debated and round_.keeps_ledger
    is_pooled = not secret or len(secret) >= CROWD

    credited = _credited(picks, answers, [*losers, *round_.rejected]) if is_pooled else set()
    # Turns that overrule the answers make a pick contested. So may a secret answer.
    overruled = ground == "behind" and (contested or bool(secret))
    is_a_turn = takes_turns and (ground == "level" or overruled)
    points = _points(round_, citable, answers, tallied, losers) if debated else {}
    voices = {
        id_: Voice(
            name=name_of(round_, id_),
            levels={option: how for option in tallied if (how := tally.level(answer, option))},
            turn=tally.turn(answer, winners),
            credited=id_ in credited,
            waited=_waited(situation, id_)
            if is_a_turn and rival and answer.likes(winner) and answer.prefers(winner, rival)
            else None,
            points=tuple(points.pop(id_, ())),
        )
        for id_, answer in answers.items()
    }
    voices |= {
        id_: Voice(name=name_of(round_, id_), points=tuple(it)) for id_, it in points.items()
    }
    return Disclosure(
        seed=round_.seed,
        options=options,
        winners=tuple(winners),
        runner_up=runner_up,
        tallied=tallied,
        picks=round_.picks,
        participants=len(given),
        players=players,
        open_answers=len(answers),
        voices=voices,
        # A tie would tell exactly what a few secret answers add up to.
        ties=dict(_ties(picks, winners)) if is_pooled or len(given) == 1 else {},
        ground=ground,
        rival=rival,
        factors=tuple(_factors(situation, answers, (winner, rival), takes_turns=takes_turns)),
        leaning=_leaning(secret, winner, runner_up) if runner_up and len(winners) == 1 else None,
        method_reason=picks[0].outcome.reason,
        in_turn=takes_turns and len(winners) > 1 and runner_up is not None and len(given) > 1,
        keeps_turns=takes_turns,
        debated=debated,
    )


def _titles(round_: Round, allowed: Collection[str]) -> Iterator[Title]:
    """A cause that is nobody's secret is given whether or not a private one holds as well."""
    causes: dict[str, Cause] = dict.fromkeys(unseconded(round_), "unseconded")
    causes |= dict.fromkeys(not_at_hand(round_), "no_owner")
    causes |= dict.fromkeys(misfits(round_), "players")
    causes |= dict.fromkeys(round_.rejected, "rejected")
    for option in round_.options:
        cause = None if option in allowed else causes.get(option, "ruled_out")
        yield describe(option, round_.items.get(option) or Item(), cause)


def _ground(
    answers: Sequence[Answer],
    winner: str,
    losers: Sequence[str],
    runner_up: str | None,
    *,
    secrets: bool,
) -> tuple[Ground, str | None]:
    if not losers:
        return "only", None
    if not any(answer.mark(winner) or answer.likes(losers[0]) for answer in answers):
        return "weighed" if secrets else "guessed", losers[0]
    return tally.ground(answers, winner, losers, runner_up)


def _tallied(
    winners: Sequence[str],
    runner_up: str | None,
    losers: Sequence[str],
    answers: Collection[Answer],
) -> tuple[str, ...]:
    contenders = [*winners[: MOST_TALLIED - 2], *([] if runner_up is None else [runner_up])]
    liked = [
        option
        for option in losers[:FEWEST_TALLIED]
        if option != runner_up and any(answer.likes(option) for answer in answers)
    ]
    room = max(FEWEST_TALLIED - len(contenders), liked[:1] == losers[:1])
    return (*contenders, *liked[:room])


def _points(
    round_: Round,
    citable: Knowledge,
    answers: Mapping[str, Answer],
    tallied: Sequence[str],
    losers: list[str],
) -> dict[str, list[Point]]:
    """The points on the tallied options, and on a few others that members spoke about."""
    spoken = Counter(case.target for case in round_.cases)
    spoken.update(option for answer in answers.values() for option in answer.reasons)
    others = sorted((o for o in losers if spoken[o] and o not in tallied), key=lambda o: -spoken[o])
    points: dict[str, list[Point]] = {}
    discussed = [*tallied, *others][:MOST_DISCUSSED]
    for member, point in gather(round_, citable, answers, discussed):
        points.setdefault(member, []).append(point)
    return points


def _ties(picks: Sequence[Pick], winners: Sequence[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for pick in picks:
        if lost := tuple(option for option in pick.tied_with if option not in winners):
            yield pick.entry.winner, lost


def _factors(
    situation: Situation,
    answers: Mapping[str, Answer],
    options: Sequence[str | None],
    *,
    takes_turns: bool,
) -> Iterator[Factor]:
    """All that may have counted. Which of them tipped the round would depend on secrets."""
    if len(answers) < len(situation.members):
        yield "secrets"
    if takes_turns and not situation.ledger.credit.keys().isdisjoint(situation.members):
        yield "turns"
    if any(option not in answer.ratings for answer in answers.values() for option in options):
        yield "guesses"


def _leaning(secret: Sequence[Answer], winner: str, runner_up: str) -> Leaning | None:
    """Open answers stay out of this count, so there is nothing to subtract from it."""
    both = [answer for answer in secret if answer.mark(winner) and answer.mark(runner_up)]
    if len(both) < CROWD:
        return None
    lead = sum(each.prefers(winner, runner_up) - each.prefers(runner_up, winner) for each in both)
    return "winner" if lead > 0 else "runner_up" if lead < 0 else "split"


def _credited(
    picks: Sequence[Pick], answers: Mapping[str, Answer], missed: Sequence[str]
) -> set[str]:
    """Those whom the ledger credits, and whom anyone could tell that it must."""
    if not picks[0].entry.shares or not answers or not missed:
        return set()
    winners, open_ = [pick.entry.winner for pick in picks], set(missed)

    def loss(answer: Answer) -> float:
        said = open_.intersection((*answer.ratings, *answer.ticks))
        best = max((tally.worth(answer, option) for option in said), default=0)
        return max(best - max(tally.worth(answer, winner) for winner in winners), 0)

    def owed(member: str) -> float:
        shares = (pick.entry.shares.get(member) for pick in picks)
        return sum(share.owed or 0 for share in shares if share)

    losses = {id_: loss(answer) for id_, answer in answers.items()}
    least = fmean(losses.values()) + CLEARLY_MORE
    return {id_ for id_, lost in losses.items() if lost >= least and owed(id_) > 0}


def _waited(situation: Situation, member: str) -> int | None:
    """How often running a member who is owed has openly given way, if that may be said.

    It is 0 where they did so before, but not last time.
    """
    round_ = situation.round
    is_owed = situation.ledger.credit.get(member, 0) > 0
    if not any(earlier.answers for earlier in round_.past):
        return 0 if is_owed and round_.members[member].cites else None
    attended = [each for each in reversed(round_.past) if member in each.answers and each.picks]
    turns = [
        tally.turn(answer.without_vetoes(), each.picks) if answer.named else None
        for each in attended
        for answer in [each.answers[member]]
    ]
    times, lately = len(list(takewhile(lambda it: it == "gave way", turns))), turns[:LATELY]
    # Credit is net of what the others lost, so after a secret answer it is not consulted.
    if not all(it.named for each in attended[:LATELY] for it in each.answers.values()):
        return times or None
    gave_more = lately.count("gave way") >= max(lately.count("got their way"), 1)
    return times if is_owed and (times or gave_more) else None
