"""The debate in a few lines: only what a tally cannot say, each proxy for its own member."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from engine.public import sentences
from engine.public.facts import GLAD, OWN_WORDS, Disclosure, Point, Voice
from engine.public.points import Argument
from engine.public.view import Line
from engine.public.wording import Wording, in_times, in_words, listing

HOST = "Palaver"
MOST_ARGUED, MOST_RECALLED = 8, 4
A_SIDE, REPLIES, MOST_SWAYED = 2, 2, 2
LATELY = 3
OLD_BALLOTS = ("backed", "liked_once", "passed_over")
"""Memories that say little more than an earlier tally did. One is enough, and is no debate."""


def choose(known: Disclosure, arguments: Sequence[Argument]) -> list[Argument]:
    """The arguments worth hearing, with their replies: written cases, and then the strongest.

    Memories are rationed, so that no proxy recalls twice and no side repeats a kind of memory.
    """
    chosen: list[Argument] = []
    taken: Counter[object] = Counter()
    lines = 0
    for each in sorted(arguments, key=lambda it: it.point.claim != "case"):
        point = each.point
        room: dict[object, int] = {(point.option, point.favours): A_SIDE}
        if point.claim not in OWN_WORDS:
            room |= {"memory": MOST_RECALLED, (point.option, point.favours, point.claim): 1}
            room |= dict.fromkeys(each.by, 1) | ({OLD_BALLOTS: 1} if _is_old_ballot(each) else {})
            if point.option not in (*known.winners, known.runner_up, known.rival):
                continue
        if lines < MOST_ARGUED and all(taken[key] < most for key, most in room.items()):
            taken.update(room.keys())
            chosen.append(each)
            lines += len(exchange(each))
    return chosen


def exchange(argument: Argument) -> list[Argument]:
    """An argument, the strongest reply to it, and the strongest to that."""
    said = [argument]
    while said[-1].replies and len(said) <= REPLIES:
        said.append(said[-1].replies[0])
    return said


def names(known: Disclosure, argument: Argument) -> list[str | None]:
    return sorted((known.voices[member].name for member in argument.by), key=lambda it: it or "")


def changes_of_mind(known: Disclosure) -> list[tuple[str, Point]]:
    swayed = [
        (voice.name or "", point)
        for voice in known.voices.values()
        for point in voice.points
        if point.claim == "swayed"
    ]
    return sorted(swayed, key=lambda pair: pair[1].number)


def turn_holders(known: Disclosure) -> tuple[list[str], str]:
    """Those who have waited longest for this turn, and when they gave way."""
    waits = [voice.waited for voice in known.voices.values() if voice.waited is not None]
    longest = max(waits, default=0)
    who = sorted(voice.name or "" for voice in known.voices.values() if voice.waited == longest)
    return who, {0: "before", 1: "last time"}.get(longest) or f"{in_times(longest)} running"


def script(
    known: Disclosure,
    say: Wording,
    chosen: Sequence[Argument],
    quoted: Argument | None,
    closing: str,
) -> tuple[Line, ...]:
    """The losers' hearing, then the winners', then whose turn it is, and the result."""
    swayed = changes_of_mind(known)[:MOST_SWAYED]
    holders, when = turn_holders(known)
    if not (swayed or _adds_to(known, chosen, quoted)):
        return ()
    raised = [each.point.option for each in chosen] + [point.option for _, point in swayed]
    last = [*([] if known.runner_up is None else [known.runner_up]), *reversed(known.winners[:3])]
    spoken: Counter[str] = Counter(member for each in chosen for member in each.by)
    lines: list[Line] = []
    for option in [*dict.fromkeys(each for each in raised if each not in last), *last]:
        about = [each for each in chosen if each.point.option == option]
        moved = [pair for pair in swayed if pair[1].option == option]
        is_told = quoted is None and option == known.winners[0]
        said = (
            *_hearing(known, say, about, moved),
            *_facts(known, say, option, spoken, is_told=is_told),
        )
        lines += _joined(said, option)
    if holders:
        lines.append(Line(speaker=sentences.speaker(holders), text=say("owed", holders, when=when)))
    result = say("result", option=listing([known.name(each) for each in known.winners]))
    return (*lines, Line(speaker=HOST, text=f"{result} {closing}".strip()))


def _is_old_ballot(argument: Argument) -> bool:
    return argument.point.claim in OLD_BALLOTS


def _adds_to(known: Disclosure, chosen: Sequence[Argument], quoted: Argument | None) -> bool:
    """Whether a debate would say more than the proposal, which has room for one argument."""
    if any(each.point.claim == "case" or each.replies for each in chosen):
        return True
    telling = [each for each in chosen if not _is_old_ballot(each)]
    if len(telling) != 1:
        return bool(telling)
    pair = [known.title(it) for it in (known.winners[0], known.runner_up) if it is not None]
    has_fact = any(sentences.minutes_saved(*each) for each in permutations(pair, 2))
    is_unheard = telling[0].point.claim == "reason" and telling[0] is not quoted
    return is_unheard or has_fact or bool(turn_holders(known)[0])


def _hearing(
    known: Disclosure, say: Wording, about: Sequence[Argument], moved: Sequence[tuple[str, Point]]
) -> Iterator[Line]:
    """All on one option: for it, then against it. Each line takes up the one before.

    So a change of mind follows a line on its own side or, where there is none, stands apart at
    the end.
    """
    exchanges = [exchange(each) for each in sorted(about, key=lambda it: not it.point.favours)]
    last_word = {said[-1].point.favours: place for place, said in enumerate(exchanges)}

    def moves(after: int | None) -> Iterator[Line]:
        for name, point in moved:
            if after == (None if point.level == "fine" else last_word.get(point.favours)):
                # What moved a member was never their own proxy's argument.
                is_own = any(name in names(known, each) for said in exchanges for each in said)
                manner: sentences.Manner = "told" if is_own or after is None else "following"
                text = sentences.swayed(say, point, name, known.title(point.option), manner)
                yield Line(speaker=sentences.speaker([name]), text=text)

    before: Point | None = None
    for place, said in enumerate(exchanges):
        for each in said:
            who, point = names(known, each), each.point
            # After a line that names another title, "it" would be taken for that one.
            follows = before and (before.item is None or each.target)
            manner: sentences.Manner = "following" if follows else "opening"
            agrees = before is None or before.favours == point.favours
            text = sentences.tell(say, each, who, known.title(point.option), manner, agrees=agrees)
            yield Line(speaker=sentences.speaker(who), text=text)
            before = point
        yield from moves(place)
    yield from moves(None)


def _facts(
    known: Disclosure, say: Wording, option: str, spoken: Counter[str], *, is_told: bool
) -> Iterator[Line]:
    """Where the two contenders divide the group, what can be said for this one of them.

    That it is the shorter is left out if it `is_told` on the proposal.
    """
    pair = (known.winners[0], known.runner_up)
    if option not in pair or known.runner_up is None:
        return
    ours, theirs = known.title(option), known.title(pair[option == pair[0]] or option)
    backers = [id_ for id_, it in sorted(known.voices.items()) if _backs(it, ours.id, theirs.id)]
    if not backers or not any(_backs(it, theirs.id, ours.id) for it in known.voices.values()):
        return
    facts = []
    if not is_told and (saved := sentences.minutes_saved(ours, theirs)):
        facts.append(say("shorter", option=ours.name, other=theirs.name, count=saved))
    if theirs.won_ago and theirs.won_ago <= LATELY and theirs.won_ago < (ours.won_ago or 99):
        claim = "won_last" if theirs.won_ago == 1 else "won_lately"
        facts.append(say(claim, option=theirs.name, count=in_words(theirs.won_ago)))
    for fact in facts:
        quietest = min(backers, key=spoken.__getitem__)
        spoken[quietest] += 1
        yield Line(speaker=sentences.speaker([known.voices[quietest].name]), text=fact)


def _backs(voice: Voice, option: str, other: str) -> bool:
    levels = voice.levels or {}
    return levels.get(option) in GLAD and levels.get(other) not in GLAD


def _joined(lines: Sequence[Line], option: str) -> list[Line]:
    """The lines on one option, with a proxy's consecutive ones as one."""
    joined: list[Line] = []
    for line in lines:
        text = line.text
        if joined and joined[-1].speaker == line.speaker != sentences.speaker([None]):
            text = f"{joined.pop().text} {text}"
        joined.append(Line(speaker=line.speaker, text=text, option=option))
    return joined
