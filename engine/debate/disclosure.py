"""The one gate between a round's private data and anything public.

The debate, the reasons and the map are written from a `Disclosure` and nothing else.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from engine.debate.cases import backers
from engine.debate.messages import Example, Remark
from engine.debate.weighing import Debate
from engine.debate.wording import shorten, title
from engine.limits import unseconded
from engine.picks import Pick
from engine.round import Member, Round
from engine.situation import Situation

CROWD = 4
"""The fewest secret answers that may be summed up."""
NOTICEABLE = 0.03
"""The least change in an estimate, in stars, that counts as being persuaded."""

Reception = Literal["warm", "mixed", "cool"]


@dataclass(frozen=True, eq=False)
class Voice:
    """A member who answers openly."""

    id: str
    name: str
    answers: Mapping[str, float]
    """Only about options that could win, so that no veto or limit shows."""
    favourite: str | None


@dataclass(frozen=True, eq=False)
class Citation:
    """A rating from the history of a member who lets it be cited, or a written case."""

    voice: Voice | None
    option: str
    favours: bool
    answers: "Citation | None"
    force: float = 0.5
    """A case's depends on who agrees, which is public. A rating's true force is withheld."""
    item: str | None = None
    """The title of what was rated, unless it is the option itself."""
    stars: float | None = None
    text: str = ""
    agreed: int = 0


@dataclass(frozen=True)
class Persuasion:
    """Open answers moved the guess of a proxy whose member lets guesses be cited.

    It does not say whose, since that would show whom the member trusts.
    """

    listener: Voice
    option: str
    towards: bool


@dataclass(frozen=True)
class Disclosure:
    """What the group may know of a decided round."""

    seed: int
    titles: Mapping[str, str]
    minutes: Mapping[str, int]
    winners: Sequence[str]
    runner_up: str | None
    ties: Mapping[str, Sequence[str]]
    set_aside: Mapping[str, str]
    """Why each option could not win. Vetoes and limits all read "ruled_out"."""
    participants: int
    voices: Sequence[Voice]
    reception: Mapping[str, Reception]
    """How secret answers took an option, where there were enough to hide each one."""
    secretly_preferred: bool
    """Whether enough secret answers put the winner above the runner-up."""
    method_reason: str
    remembered: bool
    debated: bool = False
    citations: Sequence[Citation] = ()
    persuasions: Sequence[Persuasion] = ()
    has_past: bool = False
    """Whether earlier rounds were weighed in, whatever they held."""
    tipped: bool = False
    owed: Sequence[Voice] = ()
    """Who is owed a turn and lets that be said, when turns tipped the round."""

    @property
    def contenders(self) -> list[str]:
        return [*self.winners, *([] if self.runner_up is None else [self.runner_up])]


def disclose(picks: Sequence[Pick]) -> Disclosure:
    first = picks[0]
    situation, round_ = first.situation, first.situation.round
    allowed = {round_.options[column] for column in situation.allowed}
    winners = [pick.entry.winner for pick in picks]
    contenders = winners + picks[-1].ranking[1:2]
    members = sorted(round_.members.items())
    secret = [member for _, member in members if not member.named]
    voices = {id_: _voice(id_, member, allowed) for id_, member in members if member.named}
    disclosure = Disclosure(
        seed=round_.seed,
        titles={option: title(round_, option) for option in round_.options},
        minutes={
            option: minutes
            for option in round_.items.keys() & contenders
            if (minutes := round_.items[option].minutes)
        },
        winners=winners,
        runner_up=next(iter(contenders[len(winners) :]), None),
        ties={pick.entry.winner: lost for pick in picks if (lost := _lost_lots(pick, winners))},
        set_aside=_set_aside(round_, allowed),
        participants=len(members),
        voices=list(voices.values()),
        reception=dict(_receptions(secret, contenders)),
        secretly_preferred=len(winners) == 1 < len(contenders) and _prefer(secret, *contenders),
        method_reason=first.outcome.reason,
        remembered=bool(first.entry.shares),
    )
    if (debate := first.outcome.debate) is None:
        return disclosure
    # Guesses and margins are worked out from every answer, the secret ones included.
    safe = hidden_in_a_crowd(secret, contenders)
    argued = surely_argued(winners, disclosure.runner_up)
    disclosure = replace(
        disclosure,
        debated=True,
        has_past=round_.keeps_ledger and bool(situation.ledger.credit),
        citations=_citations(situation, debate, voices, argued, guesses=safe),
    )
    if not safe:
        return disclosure
    citing = [voice for id_, voice in voices.items() if round_.members[id_].cites]
    owed = [voice for voice in citing if situation.ledger.standing(voice.id) == "owed"]
    return replace(
        disclosure,
        persuasions=list(_persuasions(situation, debate, voices, argued)),
        tipped=debate.say.tipped,
        owed=owed if debate.say.tipped else (),
    )


def hidden_in_a_crowd(secret: Sequence[Member], options: Sequence[str]) -> bool:
    """Whether what depends on these options can be told without exposing a secret answer."""
    return not secret or all(len(_answers(secret, option)) >= CROWD for option in options)


def surely_argued(winners: Sequence[str], runner_up: str | None) -> list[str]:
    """The first pick's known leaders. Evidence on any other option would show how it ranked."""
    return [*winners, runner_up] if len(winners) == 1 and runner_up is not None else [winners[0]]


def _answers(members: Sequence[Member], option: str) -> list[float]:
    return [stars for member in members if (stars := member.answer(option))]


def _receptions(
    secret: Sequence[Member], options: Sequence[str]
) -> Iterator[tuple[str, Reception]]:
    """Open answers stay out of these totals, so there is nothing to subtract from them."""
    for option in options:
        if len(answers := _answers(secret, option)) >= CROWD:
            mean = fmean(answers)
            yield option, "warm" if mean >= 3.5 else "mixed" if mean > 2.5 else "cool"


def _set_aside(round_: Round, allowed: set[str]) -> dict[str, str]:
    causes = dict.fromkeys(unseconded(round_), "unseconded")
    causes |= dict.fromkeys(round_.rejected, "rejected")
    return {o: causes.get(o, "ruled_out") for o in round_.options if o not in allowed}


def _prefer(secret: Sequence[Member], one: str, other: str) -> bool:
    ones, others = _answers(secret, one), _answers(secret, other)
    return min(len(ones), len(others)) >= CROWD and fmean(ones) > fmean(others)


def _lost_lots(pick: Pick, winners: Sequence[str]) -> list[str]:
    return [option for option in pick.tied_with if option not in winners]


def _voice(id_: str, member: Member, allowed: set[str]) -> Voice:
    answers = {option: stars for option in sorted(allowed) if (stars := member.answer(option))}
    favourite = next((each for each in member.ticks if answers.get(each) == 5), None)
    return Voice(id_, shorten(member.name or id_, 40), answers, favourite)


def _citations(
    situation: Situation,
    debate: Debate,
    voices: Mapping[str, Voice],
    argued: Sequence[str],
    *,
    guesses: bool,
) -> list[Citation]:
    round_ = situation.round
    cited: dict[Remark, Citation] = {}
    for remark in debate.weighing.remarks:
        if remark.answers and remark.answers not in cited:
            continue
        option, source = round_.options[remark.option], remark.source
        citation = Citation(
            None, option, remark.favours, cited[remark.answers] if remark.answers else None
        )
        if isinstance(source, int):
            case = round_.cases[source]
            cited[remark] = replace(
                citation,
                voice=voices.get(case.by),
                force=remark.force,
                text=case.text,
                agreed=len(backers(round_, case)),
            )
        elif (
            isinstance(source, Example)
            and source.remembered
            and not source.past
            and option in argued
            and (voice := _citing(round_, voices, situation.members[source.speaker]))
        ):
            if source.item == option:
                cited[remark] = replace(citation, voice=voice, stars=source.stars)
            elif guesses or option in voice.answers:
                item = title(round_, source.item, situation.knowledge)
                cited[remark] = replace(citation, voice=voice, stars=source.stars, item=item)
    return list(cited.values())


def _citing(round_: Round, voices: Mapping[str, Voice], member: str) -> Voice | None:
    return voices.get(member) if round_.members[member].cites else None


def _persuasions(
    situation: Situation, debate: Debate, voices: Mapping[str, Voice], argued: Sequence[str]
) -> Iterator[Persuasion]:
    """Only where open answers agree: which side won a listener over would show whom it trusts."""
    moved = debate.stars - situation.beliefs.stars
    for remark, loudness in debate.weighing.heard.items():
        option, source = situation.options[remark.option], remark.source
        if option not in argued or not isinstance(source, Example) or source.remembered:
            continue
        side = 1 if remark.favours else -1
        speaker = voices.get(situation.members[source.speaker])
        if not speaker or any(side * (v.answers.get(option, 3) - 3) < 0 for v in voices.values()):
            continue
        for row in ((loudness > 0) & (side * moved[:, remark.option] >= NOTICEABLE)).nonzero()[0]:
            if listener := _citing(situation.round, voices, situation.members[row]):
                yield Persuasion(listener, option, remark.favours)
