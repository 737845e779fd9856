"""When? A date needs the needed, then the largest turnout, then whoever missed out, then yes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Self

from engine.public.explain import as_text
from engine.public.facts import Disclosure
from engine.public.view import PublicView, Tally
from engine.public.wording import describe, listing, name_of
from engine.round import Item, Member, Round
from engine.schema import DISLIKED, HIGHEST, LIKED, LOWEST, NEUTRAL
from engine.social.ledger import Entry, Ledger, Share, fold
from engine.tuning import CROWD
from engine.verdict import ArgumentGraph, Verdict

YES, IF_NEED_BE, CANNOT = HIGHEST, NEUTRAL, LOWEST
MISS = 0.25
"""The credit for missing out once. The ledger's cap then holds seven."""

Ground = Literal["everyone", "left", "needed", "turnout", "turn", "yes", "order"]
"""What put a date ahead of the next best."""


@dataclass(frozen=True)
class Availability:
    """Who can come when."""

    round: Round
    can: Mapping[str, Mapping[str, float]]
    """By date, those who can come, each with `YES` or `IF_NEED_BE`."""

    @classmethod
    def of(cls, round_: Round) -> Self:
        can: dict[str, dict[str, float]] = {date: {} for date in round_.options}
        for id_, member in round_.members.items():
            for date, stars in _offers(member, round_.options).items():
                can[date][id_] = stars
        return cls(round_, can)

    @property
    def told(self) -> set[str]:
        """The members whose answers may be counted in public."""
        members = self.round.members
        named = {id_ for id_, member in members.items() if member.named}
        return set(members) if len(members) - len(named) >= CROWD else named

    @property
    def silent(self) -> set[str]:
        """Those who have neither offered a date nor said which they cannot make."""
        unsaid = {
            id_
            for id_, member in self.round.members.items()
            if member.cannot is None and not _refused(member)
        }
        return unsaid.difference(*self.can.values())

    def ranking(self, ledger: Ledger) -> list[str]:
        """The dates that someone can make, and all who are needed, best first."""
        round_ = self.round
        needed = {id_ for id_, member in round_.members.items() if member.needed}
        allowed = (
            date
            for date, come in self.can.items()
            if come and needed <= come.keys() and date not in round_.rejected
        )
        return sorted(allowed, key=lambda date: self._cost(date, ledger))

    def ground(self, ranking: list[str], ledger: Ledger) -> tuple[Ground | None, list[str]]:
        """Why the first is first and whose turn it is, unless that would give a secret away."""
        members, come = self.round.members, self.can[ranking[0]]
        if self.told != members.keys():
            return None, []
        others = self.can.keys() - {ranking[0], *self.round.rejected}
        rival = max((len(self.can[date]) for date in others), default=0)
        if any(len(self.can[date]) >= len(come) for date in self.round.rejected):
            return "left", []
        if len(self.can) == 1:
            return None, []
        if rival < len(come):
            return "everyone" if len(come) == len(members) else "turnout", []
        best, *second = (self._cost(date, ledger) for date in ranking[:2])
        if rival > len(come) or not second or best[0] != second[0][0]:
            return "needed", []
        if best[1] == second[0][1]:
            return "order" if best[2] == second[0][2] else "yes", []
        spared = come.keys() - self.can[ranking[1]].keys()
        owed = (id_ for id_ in sorted(spared) if ledger.credit.get(id_, 0) > 0)
        return "turn", [id_ for id_ in owed if members[id_].named]

    def entry(self, date: str, ledger: Ledger) -> Entry:
        """Missing out earns credit. Coming wears it down, by the share who missed out instead."""
        offered = set[str]().union(*self.can.values())
        come = self.can[date]
        if not (self.round.keeps_ledger and offered):
            return Entry(winner=date)
        spent = MISS * (1 - len(come) / len(offered))
        shares = {
            id_: Share(
                owed=-min(spent, ledger.credit.get(id_, 0)) if id_ in come else MISS,
                expected=come.get(id_, CANNOT),
                satisfaction=float(id_ in come),
            )
            for id_ in sorted(offered)
        }
        missed = {id_: MISS * (id_ not in come) for id_ in shares}
        return Entry(winner=date, shares=shares, apparent=missed)

    def _cost(self, date: str, ledger: Ledger) -> tuple[int, list[float], int]:
        """How many miss it, their credit from the highest down, and how many would rather not."""
        come = self.can[date]
        credit = ledger.credit if self.round.keeps_ledger else {}
        missing = (credit.get(id_, 0) for id_ in self.round.members if id_ not in come)
        owed = sorted((round(each, 9) for each in missing), reverse=True)
        return len(owed), owed, sum(stars < YES for stars in come.values())


def decide(round_: Round) -> Verdict:
    """Dates that tie in every way go by their order in `options`."""
    when, ledger = Availability.of(round_), round_.ledger
    allowed, entries = when.ranking(ledger), list[Entry]()
    left = allowed
    while left and len(entries) < round_.picks:
        entries.append(when.entry(left[0], ledger))
        ledger, taken = fold(entries[-1:], ledger), {entry.winner for entry in entries}
        left = [date for date in when.ranking(ledger) if date not in taken]
    winners = [entry.winner for entry in entries]
    view = _view(
        when, winners, left, *(when.ground(allowed, round_.ledger) if allowed else (None, []))
    )
    turnout = {date: len(when.can[date]) / len(round_.members) for date in allowed}
    silent = when.silent
    return Verdict(
        winners=winners,
        ranking=winners + left,
        ruled_out=[date for date in round_.options if date not in turnout],
        estimates={
            id_: {date: come.get(id_, CANNOT) for date, come in when.can.items()}
            for id_ in round_.members
        },
        questions={id_: list(round_.options) if id_ in silent else [] for id_ in round_.members},
        graph=ArgumentGraph(
            arguments={date: {"base": share, "strength": share} for date, share in turnout.items()}
        ),
        public=as_text(view),
        ledger=ledger,
        view=view,
        facts=Disclosure(winners=tuple(winners), participants=len(round_.members)),
        entries=entries,
    )


def why(round_: Round, verdict: Verdict, member: str) -> list[str]:
    """Why the date won, and what that means for one member."""
    lines = [" ".join([f"{verdict.view.headline.rstrip('.')}.", *verdict.view.reasons])]
    for entry in verdict.entries:
        if verdict.estimates.get(member, {}).get(entry.winner, CANNOT) > CANNOT:
            lines.append(f"You can make {round_.title(entry.winner)}.")
        elif member in entry.shares:
            lines.append(f"You miss {round_.title(entry.winner)}, which counts for you in a tie.")
    return lines


def say_ground(ground: Ground | None, turn_of: Collection[str] = ()) -> str:
    """`turn_of` holds names."""
    whose = listing(list(turn_of)) or "whoever"
    return {
        None: "",
        "everyone": "It is the one date that all who answered can make.",
        "left": "It is the best of the dates that are left.",
        "needed": "Another date suits as many or more, but not everyone who is needed.",
        "turnout": "It has the largest turnout.",
        "turn": f"Turnout was tied, so it goes to {whose}{',' * bool(turn_of)} "
        f"{'who ' * bool(turn_of)}missed out before.",
        "yes": "Turnout was tied, and this date has more yeses.",
        "order": "Another date suits as well, and this one comes first.",
    }[ground]


def say_turnout(yes: int, if_need_be: int, *, is_all: bool = True) -> str:
    """Unless it `is_all` who answered, someone may have offered the date in secret."""
    if not yes + if_need_be:
        return "nobody" if is_all else "nobody openly"
    return f"{yes + if_need_be} can come" + f" ({if_need_be} if need be)" * bool(if_need_be)


def _offers(member: Member, dates: Iterable[str]) -> dict[str, float]:
    """Whoever lists what they `cannot` make can make the rest. Others can make what they say."""
    said = dict.fromkeys(member.ticks, YES)
    said |= {id_: YES if stars >= LIKED else IF_NEED_BE for id_, stars in member.ratings.items()}
    refused = _refused(member)
    offers = {date: said[date] for date in dates if date in said and date not in refused}
    if member.cannot is not None:
        offers = dict.fromkeys(dates, IF_NEED_BE if offers else YES) | offers
    return {date: stars for date, stars in offers.items() if date not in refused}


def _refused(member: Member) -> set[str]:
    low = (date for date, stars in member.ratings.items() if stars <= DISLIKED)
    return {*(member.cannot or ()), *member.vetoes, *low}


def _none(when: Availability) -> str:
    needed = [id_ for id_, member in when.round.members.items() if member.needed]
    if when.silent.intersection(needed):
        return "No date yet: someone who is needed has offered none."
    return f"No date suits {'everyone who is needed' if needed else 'anyone'}."


def _view(
    when: Availability, winners: list[str], rest: list[str], ground: Ground | None, turn: list[str]
) -> PublicView:
    round_, told = when.round, when.told
    names = {date: describe(date, round_.items.get(date, Item())).name for date in round_.options}
    tallies = []
    for date, come in when.can.items() if told else ():
        given = [stars for id_, stars in come.items() if id_ in told]
        yes, if_need_be = given.count(YES), given.count(IF_NEED_BE)
        tallies.append(
            Tally(
                option=date,
                title=names[date],
                counts={"love": yes, "fine": if_need_be},
                text=say_turnout(yes, if_need_be, is_all=len(told) == len(round_.members)),
            )
        )
    reason = say_ground(ground, [name_of(round_, id_) or "" for id_ in turn])
    return PublicView(
        winners=tuple(winners),
        runner_up=next(iter(rest), None),
        tied=ground == "order",
        headline=f"The date: {listing([names[date] for date in winners])}"
        if winners
        else _none(when),
        tallies=tuple(tallies),
        reasons=(reason,) * bool(reason),
        notes=("Secret answers count, and are not shown.",) * (len(told) < len(round_.members)),
    )
