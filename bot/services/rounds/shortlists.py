"""Drawing a round's options from the backlog, and noting how they fared."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import engine
from bot.services.app import App, Work
from bot.services.clubs.backlog import label
from bot.services.knowledge.describing import describe_title
from bot.services.knowledge.sight import Sight
from bot.services.rounds import memory
from bot.services.rounds.answers import open_answers
from bot.services.rounds.options import Offer
from bot.services.runtime.workers import compute
from bot.store import backlog, clubs, history, round_queries
from bot.store.backlog import PastOption
from bot.store.clubs import Club
from bot.store.rounds import Round
from bot.store.titles import items
from bot.store.titles.items import KnownItem
from config import limits
from engine.taste.suggestions import Candidate

_RECENT_ROUNDS = 8
_ANY_PLAYERS = (0, 10**6)


@dataclass(frozen=True)
class _Company:
    """Who is likely to come, and in what numbers."""

    members: Mapping[str, engine.Member]
    """Without their limits, which are private and would show in what is left out."""
    fewest: int
    most: int

    def can_play(self, item: KnownItem) -> bool:
        return not item.players or (item.players[0] <= self.most and self.fewest <= item.players[1])


async def draw(app: App, club: Club, picks: int = 1) -> list[int]:
    """Item ids, as many as one form asks about. Call it outside any transaction."""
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
        company = await _company(work, club)
        past = await memory.recall(work, club, club.kind, list(map(int, company.members)))
    knowledge = await app.tastes.shown(work.server, club.kind, Sight.of_channel(club.channel_id))
    count, seed = max(limits.FORM_OPTIONS, 2 * picks), int(work.now.timestamp())
    best = partial(
        engine.shortlist,
        knowledge,
        company.members,
        repeats=kind.repeats,
        seed=seed,
        past=past.rounds,
    )

    def choose() -> list[int]:
        candidates = [_candidate(*entry, rounds, fates) for entry in entries]
        playable = [
            candidate
            for candidate, (item, *_) in zip(candidates, entries, strict=True)
            if "players" not in kind.limits or company.can_play(item)
        ]
        chosen = best(playable, count)
        if room := count - len(chosen):
            # Nobody knows yet how many will come, so spare places go to the rest.
            rest = [each for each in candidates if each.id not in chosen]
            chosen += best(rest, room)
        return list(map(int, chosen))

    return await compute(choose)


async def offers(work: Work, club: Club, item_ids: Sequence[int]) -> list[Offer]:
    """A drawn shortlist by title, since the order of the draw would hint at members' taste."""
    found = await items.known(work.session, club.channel_id, item_ids)
    return [
        Offer(item, label(item))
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
        against = [answer.dislikes(item) for answer in answers if answer.mark(item)]
        disliked = all(against) and 2 * len(against) > len(round_.participants)
        past = PastOption(round_id=round_.id, item_id=option.item_id, club_id=round_.club_id)
        past.won = option.pick is not None
        past.turned_down = disliked or option.item_id in voted_down
        work.session.add(past)


async def _company(work: Work, club: Club) -> _Company:
    """The roster if there is one, and otherwise those who came lately."""
    roster = await clubs.roster(work.session, club.id)
    turnouts = await history.turnouts(work.session, club.id, club.kind, _RECENT_ROUNDS)
    ids = roster if len(roster) > 1 else roster.union(*turnouts)
    sizes = [len(came) for came in turnouts] or ([len(ids)] if len(ids) > 1 else _ANY_PLAYERS)
    return _Company(dict.fromkeys(map(str, ids), engine.Member()), min(sizes), max(sizes))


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
    facts = {"players": _ANY_PLAYERS, "won_ago": last_won and rounds_since(last_won) + 1}
    return Candidate(
        str(item.id),
        describe_title(item, item.catalogue_id).model_copy(update=facts),
        passed_over=rounds_since(max(added_after, last_offered)),
        turned_down=turned_down,
        requested=requested_after is not None and requested_after >= (last_won or 0),
    )
