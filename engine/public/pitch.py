"""The argument that a proxy takes back to its member while the round is open."""

from dataclasses import dataclass

from engine.answer import Answer
from engine.knowledge import NOTHING_KNOWN, Knowledge
from engine.memories import recall
from engine.public import sentences
from engine.public.facts import Title
from engine.public.points import Argument, gather, speakers, weigh
from engine.public.wording import Wording, describe, name_of, tidy
from engine.round import Item, Member, Round
from engine.social.style import persuasiveness
from engine.social.trust import trust
from engine.taste.beliefs import believe

MOST_WEIGHED = 24
_HEEDED = ("favourite", "shown", "ratings")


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
    trusted = {id_ for id_, level in me.trusts.items() if level > 0.5}
    others = [id_ for id_, other in round_.members.items() if other.named and id_ != member]
    authors = {case.by for case in round_.cases}.intersection(others)
    answers = {
        id_: round_.answer(id_).without_vetoes()
        for id_ in authors.union(speakers(round_, others, trusted))
    }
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


def _heed(round_: Round, member: str, heard: dict[str, Answer | None]) -> dict[str, float]:
    """How the member attends to each speaker, in a round that holds nothing private of theirs."""
    if len(heard) == 1:
        return dict.fromkeys(heard, 1)
    me = round_.members[member]
    people = {
        id_: Member(
            style=(round_.members.get(id_) or round_.others[id_]).style,
            **{field: getattr(answer, field) for field in _HEEDED if answer},
        )
        for id_, answer in heard.items()
    }
    people[member] = me.model_copy(update={"reasons": {}, "swayed": {}})
    # Who came, and how the member found their suggestions, is all that trust learns from.
    past = [
        each.model_copy(update={"answers": {}, "options": ()})
        for each in (round_.past if me.learns_trust else ())
    ]
    open_round = Round.model_construct(options=round_.options, members=people, past=tuple(past))
    beliefs = believe(open_round, NOTHING_KNOWN, guessing=False)
    trusts = trust(open_round, NOTHING_KNOWN, beliefs, recall(open_round, NOTHING_KNOWN)[0])
    manner = {id_: persuasiveness(each.style) for id_, each in people.items()}
    mine = zip(beliefs.members, trusts[beliefs.members.index(member)].tolist(), strict=True)
    return {id_: level * (1 + manner[id_] - manner[member]) for id_, level in mine}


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
