"""The debate in a few lines: only what a tally cannot say, each proxy for its own member."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.public import sentences
from engine.public.facts import GLAD, OWN_WORDS, Disclosure, Point, Voice
from engine.public.points import Argument
from engine.public.view import Line
from engine.public.wording import Wording, in_times, listing

HOST = "Palaver"
MOST_ARGUED, MOST_RECALLED = 8, 4
A_SIDE, REPLIES, MOST_SWAYED = 2, 2, 2
LATELY = 3


def choose(known: Disclosure, arguments: Sequence[Argument]) -> list[Argument]:
    """The arguments worth hearing, the strongest first. The replies to each go with it.

    Memories are rationed, so that no proxy recalls twice and no side repeats a kind of memory.
    """
    chosen: list[Argument] = []
    taken: Counter[object] = Counter()
    lines = 0
    for each in arguments:
        point = each.point
        room: dict[object, int] = {(point.option, point.favours): A_SIDE}
        if point.claim not in OWN_WORDS:
            room |= {"memory": MOST_RECALLED, (point.option, point.favours, point.claim): 1}
            room |= dict.fromkeys(each.by, 1)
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
    known: Disclosure, say: Wording, chosen: Sequence[Argument], closing: Sequence[str]
) -> tuple[Line, ...]:
    """The losers' hearing, then the winners', then whose turn it is, and the result."""
    swayed = changes_of_mind(known)[:MOST_SWAYED]
    raised = [each.point.option for each in chosen] + [point.option for _, point in swayed]
    last = [*([] if known.runner_up is None else [known.runner_up]), *reversed(known.winners[:3])]
    spoken: Counter[str] = Counter(member for each in chosen for member in each.by)
    lines: list[Line] = []
    for option in [*dict.fromkeys(each for each in raised if each not in last), *last]:
        title = known.title(option)
        about = [each for each in chosen if each.point.option == option]
        for argument in sorted(about, key=lambda each: not each.point.favours):
            for each in exchange(argument):
                who = names(known, each)
                text = sentences.tell(say, each, who, title, signed=False)
                lines.append(Line(speaker=sentences.speaker(who), text=text))
        lines += _facts(known, say, option, spoken)
        lines += [
            Line(speaker=sentences.speaker([name]), text=sentences.swayed(say, point, name, title))
            for name, point in swayed
            if point.option == option
        ]
    holders, when = turn_holders(known)
    if holders:
        lines.append(Line(speaker=sentences.speaker(holders), text=say("owed", holders, when=when)))
    has_own_words = swayed or any(each.point.claim in OWN_WORDS for each in chosen)
    if len(lines) < 2 and not has_own_words:  # The proposal has room for one line.
        return ()
    result = say("result", option=listing([known.name(each) for each in known.winners]))
    return (*_joined(lines), Line(speaker=HOST, text=" ".join([result, *closing])))


def _facts(known: Disclosure, say: Wording, option: str, spoken: Counter[str]) -> Iterator[Line]:
    """Where the two contenders divide the group, what can be said for this one of them."""
    pair = (known.winners[0], known.runner_up)
    if option not in pair or known.runner_up is None:
        return
    ours, theirs = known.title(option), known.title(pair[option == pair[0]] or option)
    backers = [id_ for id_, it in sorted(known.voices.items()) if _backs(it, ours.id, theirs.id)]
    if not backers or not any(_backs(it, theirs.id, ours.id) for it in known.voices.values()):
        return
    facts = []
    if saved := sentences.minutes_saved(ours, theirs):
        facts.append(say("shorter", option=ours.name, other=theirs.name, count=saved))
    if theirs.won_ago and theirs.won_ago <= LATELY and theirs.won_ago < (ours.won_ago or 99):
        claim = "won_last" if theirs.won_ago == 1 else "won_lately"
        facts.append(say(claim, option=theirs.name, count=theirs.won_ago))
    for fact in facts:
        quietest = min(backers, key=spoken.__getitem__)
        spoken[quietest] += 1
        yield Line(speaker=sentences.speaker([known.voices[quietest].name]), text=fact)


def _backs(voice: Voice, option: str, other: str) -> bool:
    levels = voice.levels or {}
    return levels.get(option) in GLAD and levels.get(other) not in GLAD


def _joined(lines: Sequence[Line]) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        if joined and joined[-1].speaker == line.speaker and "member's" not in line.speaker:
            joined[-1] = Line(speaker=line.speaker, text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined
