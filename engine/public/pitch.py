"""The argument that a proxy takes back to its member while the round is open."""

from dataclasses import dataclass

from engine.answer import Answer
from engine.knowledge import Knowledge, learn
from engine.public import sentences
from engine.public.facts import Title
from engine.public.points import Argument, gather, weigh
from engine.public.wording import Wording, describe, name_of, tidy
from engine.round import Item, Member, Round
from engine.situation import Situation

MOST_WEIGHED = 24


@dataclass(frozen=True)
class Pitch:
    """An open argument, in plain text."""

    speaker: str
    """The member whose proxy makes it."""
    favours: bool
    heading: str
    """Such as "Ana's proxy makes a case for Alien:"."""
    text: str


def best_argument(
    round_: Round, member: str, option: str, knowledge: Knowledge | None = None
) -> Pitch | None:
    """The open argument about an option that this member's proxy hears loudest.

    Of the other members it depends only on what they said openly, and on their styles.
    """
    me = round_.members[member]
    answers = {
        id_: round_.answer(id_).without_vetoes()
        for id_, other in round_.members.items()
        if other.named and id_ != member
    }
    trusted = {id_ for id_, trust in me.trusts.items() if trust > 0.5}
    said = gather(round_, knowledge or Knowledge.of(round_), answers, [option], first=trusted)
    mine = me.reasons.get(option)
    offered = [
        (speaker, each)
        for each in weigh(said)
        if each.point.claim != "liked_once"  # Nobody makes a case for what they left blank.
        for speaker in each.by
        if speaker != member
        and not (mine and each.point.claim == "reason" and answers[speaker].reasons[option] == mine)
    ]
    if not offered:
        return None
    offered = sorted(offered, key=lambda pair: pair[0] not in trusted)[:MOST_WEIGHED]
    heed = _heed(round_, member, {speaker: answers.get(speaker) for speaker, _ in offered})
    by, best = max(offered, key=lambda pair: pair[1].strength * heed[pair[0]])

    name, title = name_of(round_, by), _title(round_, option)
    side = "for" if best.point.favours else "against"
    wanted = [each for each in round_.answer(member).wanted(round_.options) if each != option]
    text = _worded(best, name, title, _title(round_, wanted[0]) if wanted else None)
    heading = f"{sentences.speaker([name])} makes a case {side} {title.name}:"
    return Pitch(by, best.point.favours, heading, text)


def _heed(round_: Round, member: str, speakers: dict[str, Answer | None]) -> dict[str, float]:
    """How the member attends to each speaker, in a round that holds nothing private of theirs."""
    me = round_.members[member]
    people = {
        id_: Member.model_construct(
            style=(round_.members.get(id_) or round_.others[id_]).style,
            **(answer.model_dump(include={"favourite", "shown", "ratings"}) if answer else {}),
        )
        for id_, answer in speakers.items()
    }
    people[member] = me.model_copy(update={"reasons": {}, "swayed": {}})
    # Who came, and how the member found their suggestions, is all that trust learns from.
    past = [
        each.model_copy(update={"answers": {}, "options": ()})
        for each in (round_.past if me.learns_trust else ())
    ]
    open_round = Round.model_construct(options=round_.options, members=people, past=tuple(past))
    situation = Situation.of(open_round, learn())
    row, manner = situation.members.index(member), situation.persuasiveness
    heed = situation.trust[row] * (1 + manner - manner[row])
    return dict(zip(situation.members, heed.tolist(), strict=True))


def _title(round_: Round, option: str) -> Title:
    return describe(option, round_.items.get(option) or Item())


def _worded(argument: Argument, name: str | None, option: Title, theirs: Title | None) -> str:
    """The argument, and a fact that points the same way beside the member's own first choice."""
    point = argument.point
    fact = sentences.tied_fact(point, option) if point.claim == "reason" else None
    if theirs:
        pair = (option, theirs) if point.favours else (theirs, option)
        if (saved := sentences.minutes_saved(*pair)) and (
            point.favours or point.about == "minutes"
        ):
            fact = (
                f"is {saved} minutes {'shorter' if point.favours else 'longer'} than {theirs.name}"
            )
    if point.claim not in ("case", "reason"):
        said = sentences.tell(Wording(0, plain=True), argument, [name], option, "told")
        return tidy(f"{said} And it {fact}.") if fact and not point.about else said
    if fact and point.text[-1:].isalnum():
        return tidy(f"{sentences.quote(point.text)}, and it {fact}.")
    said = tidy(f"{sentences.quote(point.text)}.")
    return tidy(f"{said} And it {fact}.") if fact else said
