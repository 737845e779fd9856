"""The one gate between a round's private data and anything public.

The proposal, the debate and the map are worded from a `Disclosure` and nothing else. But for the
outcome, it is worked out from open answers alone.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.limits import misfits, not_at_hand, unseconded
from engine.methods import AGGREGATORS
from engine.picks import Pick
from engine.public import tally, turns
from engine.public.facts import Cause, Disclosure, Factor, Ground, Leaning, Point, Title, Voice
from engine.public.points import gather
from engine.public.wording import describe, name_of
from engine.round import Round
from engine.situation import Situation
from engine.taste.index import NO_FACTS
from engine.tuning import CROWD

FEWEST_TALLIED, MOST_TALLIED, MOST_DISCUSSED = 3, 5, 6
_BY_RATINGS_ALONE = AGGREGATORS.keys() - {"most-respected"}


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

    credited = promised(picks)
    # Turns that overrule the answers make a pick contested. So may a secret answer.
    overruled = ground == "behind" and (contested or bool(secret))
    waited: dict[str, int] = {}
    if takes_turns and rival and (ground == "level" or overruled):
        served = [id_ for id_, it in answers.items() if _is_served(it, winner, rival)]
        waited = dict(turns.waits(situation, served))
    is_level = ground == "level" and rival and total[winner] == total[rival]
    if is_level and debated and not (secret or waited):
        ground = "tied"
    points = _points(round_, citable, answers, tallied, losers) if debated else {}
    voices = {
        id_: Voice(
            name=name_of(round_, id_),
            levels={option: how for option in tallied if (how := tally.level(answer, option))},
            turn=tally.turn(answer, winners),
            credited=id_ in credited,
            waited=waited.get(id_),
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
        ties=dict(_ties(picks, winners)) if _may_tell_ties(round_, answers, secret) else {},
        ground=ground,
        rival=rival,
        factors=tuple(_factors(situation, answers, (winner, rival), takes_turns=takes_turns)),
        leaning=_leaning(secret, winner, runner_up) if runner_up and len(winners) == 1 else None,
        method_reason=picks[0].outcome.reason,
        in_turn=takes_turns and len(winners) > 1 and runner_up is not None and len(given) > 1,
        keeps_turns=takes_turns,
        debated=debated,
    )


def promised(picks: Sequence[Pick]) -> set[str]:
    """Those who will be told that their giving way is remembered."""
    situation, winners = picks[0].situation, [pick.entry.winner for pick in picks]
    takes_turns = picks[0].outcome.debate is not None and situation.round.keeps_ledger
    if not (takes_turns and all(each.named for each in situation.answers)):
        return set()
    answers = dict(
        zip(situation.members, map(Answer.without_vetoes, situation.answers), strict=True)
    )
    return turns.promised(answers, winners, [*picks[-1].ranking[1:], *situation.round.rejected])


def _titles(round_: Round, allowed: Collection[str]) -> Iterator[Title]:
    """A cause that is nobody's secret is given whether or not a private one holds as well."""
    causes: dict[str, Cause] = dict.fromkeys(unseconded(round_), "unseconded")
    causes |= dict.fromkeys(not_at_hand(round_), "no_owner")
    causes |= dict.fromkeys(misfits(round_), "players")
    causes |= dict.fromkeys(round_.rejected, "rejected")
    for option in round_.options:
        cause = None if option in allowed else causes.get(option, "ruled_out")
        yield describe(option, round_.items.get(option, NO_FACTS), cause)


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


def _is_served(answer: Answer, winner: str, rival: str) -> bool:
    return answer.likes(winner) and answer.prefers(winner, rival)


def _may_tell_ties(round_: Round, answers: Mapping[str, Answer], secret: Sequence[Answer]) -> bool:
    """An exact tie tells what the private facts add up to, unless they are pooled or unused."""
    if secret:
        return len(secret) >= CROWD
    is_complete = all(len(each.ratings) == len(round_.options) for each in answers.values())
    return is_complete and round_.method in _BY_RATINGS_ALONE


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
