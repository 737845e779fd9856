"""Drawing a round's options from the backlog, and noting how they fared."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import engine
from bot.services.app import App, Work
from bot.services.clubs.backlog import label
from bot.services.clubs.company import ANY_PLAYERS, Company, expected
from bot.services.knowledge.describing import describe_member, describe_title
from bot.services.knowledge.sight import Sight
from bot.services.rounds import memory, options
from bot.services.rounds.answers import open_answers
from bot.services.rounds.options import Offer
from bot.services.runtime.workers import compute
from bot.store import backlog, owners, round_queries
from bot.store.backlog import PastOption
from bot.store.clubs import Club
from bot.store.rounds import Round
from bot.store.titles import items
from bot.store.titles.items import KnownItem
from config import limits
from config.kinds import NO_KIND, Kind
from engine.limits import is_past_limits
from engine.taste.suggestions import Candidate

_SPARE = 2
"""How many playable options a round should have beyond those that it picks."""

Test = Callable[[KnownItem, Collection[int]], bool]
"""Whether an entry will do, given its owners."""


async def draw(app: App, club: Club, picks: int = 1, after: Round | None = None) -> list[int]:
    """Item ids, as many as one form asks about. Call it outside any transaction.

    `after` is the round that found the date, and knows who is coming, so only what they can
    play is drawn.
    """
    async with app.read(club.server_id) as work:
        company = Company.coming_to(after) if after else await expected(work, club)
    kind = app.kind(club.kind)
    tests: list[Test] = [
        _playable(company, kind),
        lambda item, owned: company.suits(item, kind, at_a_stretch=True) and company.brings(owned),
        lambda _item, _owned: True,  # Others may yet come, so spare places go to the rest.
    ]
    count = max(limits.FORM_OPTIONS, 2 * picks)
    return await _best(app, club, company, tests[:1] if after else tests, count)


async def has_playable(work: Work, date: Round) -> bool:
    """Whether the backlog holds something for those who are coming on a date."""
    kind = work.app.kind(date.club.kind)
    playable = _playable(Company.coming_to(date), kind)
    entries = await backlog.waiting(work.session, date.club_id, repeats=kind.repeats)
    owned = await owners.by_item(work.session, date.club_id)
    return any(playable(item, owned.get(item.id, ())) for item, *_ in entries)


async def top_up(app: App, round_: Round) -> bool:
    """Keep a choice on a drawn round whose turnout has changed, and say whether it grew."""
    if not round_.top_up_due:
        return False
    async with app.write(round_.server_id) as work:
        round_ = await work.round(round_.id)
        company = await expected(work, round_.club, round_)
        playable = _playable(company, app.kind(round_.kind))
        unplayable = [each for each in round_.options if not playable(each.item, each.owners)]
        lacking = round_.picks + _SPARE - len(round_.options) + len(unplayable)
        if not (unplayable or round_.follows_id) or lacking <= 0:
            round_.top_up_due = False
            return False
    return await _add(app, round_, company, playable, lacking)


async def rescue(app: App, round_: Round) -> bool:
    """Give a closed round in which nothing can win a pick and a runner-up from the backlog.

    Only here may members' limits choose the entries, since those two are the outcome.
    """
    if not round_.drawn and round_.kind == NO_KIND:  # It may be about anything but the backlog.
        return False
    company, kind = Company.coming_to(round_), app.kind(round_.kind)
    playable = _playable(company, kind)
    proxies = (describe_member(each.member, kind) for each in round_.participants)
    limited = [each for each in proxies if each.avoids or each.max_minutes]

    def fits(item: KnownItem, owned: Collection[int]) -> bool:
        described = describe_title(item, item.catalogue_id)
        return playable(item, owned) and not any(is_past_limits(described, m) for m in limited)

    return await _add(app, round_, company, fits, round_.picks + 1)


async def offers(work: Work, club: Club, item_ids: Sequence[int]) -> list[Offer]:
    """A drawn shortlist by title, since the order of the draw would hint at members' taste."""
    found = await items.known(work.session, club.channel_id, item_ids)
    nominators = await backlog.nominators(work.session, club.id, item_ids)
    return [
        Offer(item, label(item), suggested_by=nominators.get(item.id))
        for item in sorted(found, key=lambda item: (item.key, item.year or 0))
    ]


def note_past_options(work: Work, round_: Round) -> None:
    """Keep what a settled round means for the backlog."""
    voted_down = {
        id_ for proposal in round_.proposals if proposal.rejected for id_ in proposal.winners
    }
    answers = open_answers(round_)
    for option in round_.options:
        item = str(option.item_id)
        spoke = (answer for answer in answers if answer.mark(item))
        is_unanimous = all(answer.dislikes(item) for answer in spoke)
        against = sum(answer.dislikes(item) for answer in answers) if is_unanimous else 0
        disliked = 2 * against > len(round_.participants)
        past = PastOption(round_id=round_.id, item_id=option.item_id, club_id=round_.club_id)
        past.won = option.pick is not None
        past.turned_down = disliked or option.item_id in voted_down
        work.session.add(past)


def _playable(company: Company, kind: Kind) -> Test:
    return lambda item, owned: company.suits(item, kind) and company.brings(owned)


async def _add(app: App, round_: Round, company: Company, test: Test, count: int) -> bool:
    """Add nothing to a round that has changed meanwhile, since its job will run again."""

    def is_new(item: KnownItem, owned: Collection[int]) -> bool:
        return round_.option(item.id) is None and test(item, owned)

    count, version = min(count, limits.OPTIONS - len(round_.options)), round_.version
    is_alike = round_.kind == round_.club.kind
    drawn = await _best(app, round_.club, company, [is_new], count) if is_alike else []
    async with app.write(round_.server_id) as work:
        round_ = await work.round(round_.id)
        if round_.version != version:
            return False
        round_.top_up_due = False
        for option in await options.add_to(work, round_, await offers(work, round_.club, drawn)):
            option.topped_up = True
        if drawn:
            await work.changed(round_)
    return bool(drawn)


async def _best(
    app: App, club: Club, company: Company, tests: Sequence[Test], count: int
) -> list[int]:
    """The best entries that pass the first test, and then the next, until there are enough."""
    kind = app.kind(club.kind)
    async with app.read(club.server_id) as work:
        entries = await backlog.waiting(work.session, club.id, repeats=kind.repeats)
        if entries and not kind.repeats:
            about_to_win = await round_queries.proposed(work.session, club.server_id, club.id)
            entries = [entry for entry in entries if entry[0].id not in about_to_win]
        if not entries:
            return []
        rounds = await backlog.rounds(work.session, club.id)
        fates = await backlog.fates(work.session, club.id)
        owned = await owners.by_item(work.session, club.id)
        past = await memory.recall(work, club, club.kind, company.member_ids)
    knowledge = await app.tastes.shown(work.server, club.kind, Sight.of_channel(club.channel_id))
    # Without their limits, which are private and would show in what is left out.
    members = dict.fromkeys(map(str, company.member_ids), engine.Member())
    seed = int(work.now.timestamp())
    best = partial(
        engine.shortlist, knowledge, members, repeats=kind.repeats, seed=seed, past=past.rounds
    )

    def choose() -> list[int]:
        chosen: list[int] = []
        for test in tests:
            if (room := count - len(chosen)) > 0:
                candidates = [
                    _candidate(item, added, requested, rounds, fates)
                    for item, added, requested in entries
                    if item.id not in chosen and test(item, owned.get(item.id, ()))
                ]
                chosen += map(int, best(candidates, room))
        return chosen

    return await compute(choose)


def _candidate(
    item: KnownItem,
    added_after: int,
    requested_after: int | None,
    rounds: Sequence[int],
    fates: Mapping[int, tuple[int, int | None, int]],
) -> Candidate:
    def rounds_since(round_id: int) -> int:
        return len(rounds) - bisect_right(rounds, round_id)

    last_offered, last_won, turned_down = fates.get(item.id, (0, None, 0))
    # The engine would hold the number of players against the whole roster, which seldom all come.
    facts = {"players": ANY_PLAYERS, "won_ago": last_won and rounds_since(last_won) + 1}
    return Candidate(
        str(item.id),
        describe_title(item, item.catalogue_id).model_copy(update=facts),
        passed_over=rounds_since(max(added_after, last_offered)),
        turned_down=turned_down,
        requested=requested_after is not None and requested_after >= (last_won or 0),
    )
