"""A member's private account of a verdict: why the pick won, and what their proxy did.

It is worded from the public facts and the member's own brief, so it holds nothing private of
anyone else.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import repeat, zip_longest

from engine.dates import why as why_date
from engine.knowledge import Knowledge, learn
from engine.limits import refused_by
from engine.public import sentences, tally
from engine.public.explain import explain, tellable_turns
from engine.public.facts import AGAINST, GLAD, Disclosure, Level, Title, Turn
from engine.public.wording import BUTTONS, in_stars, listing, tidy
from engine.round import Round
from engine.schema import Model
from engine.verdict import Verdict

MOST_TRUSTED = 2

_LETTERS: dict[Level | None, str] = {
    "love": "5",
    "like": "4",
    "fine": "3",
    "dislike": "2",
    "hate": "1",
    "tick": "t",
    "blank": "-",
    None: " ",
}
_LEVELS = {letter: level for level, letter in _LETTERS.items()}
_VETOED, _PAST_LIMITS = "v", "x"
_GUESSES: dict[Level, str] = {
    "love": "love it",
    "like": "like it",
    "fine": "be fine with it",
    "dislike": "rather skip it",
    "hate": "really not want it",
}
_LOST = {
    "rejected": "didn't pass the vote",
    "players": "didn't suit this many players",
    "no_owner": "had none of its owners coming",
    "unseconded": "came in too late for enough to answer",
    "ruled_out": "had been ruled out",
}
_TURNS: dict[Turn, str] = {
    "got their way": "With this pick, you get your way.",
    "met halfway": "With this pick, you meet the others halfway.",
    "gave way": "With this pick, you give way.",
}


class Brief(Model):
    """What a proxy was told by its member, as far as *Why?* needs it."""

    answers: str = ""
    """A letter for each option, in the round's order, so that the largest round stays small."""
    turn: Turn | None = None
    seen: dict[str, float] = {}
    """Lasting ratings of the contenders."""
    before: str = ""
    """Letters for their last answers, in earlier rounds, about the contenders."""
    trusted: tuple[str, ...] = ()


def why(
    round_: Round, verdict: Verdict, member: str, knowledge: Knowledge | None = None
) -> list[str]:
    """Why the pick won, what my proxy did, and how that leaves me.

    Guesses come from the member's own ratings, and from the catalogue that `knowledge` has.
    """
    if round_.is_of_dates:
        return why_date(round_, verdict, member)
    if member not in round_.members:
        return account(verdict.facts, member, None, learn())
    known, own = knowledge or Knowledge.of(round_), Knowledge.of(round_).history(member)
    history = {**known.history(member), **own}
    items = {id_: round_.items.get(id_) or known.item(id_) for id_ in (*history, *round_.options)}
    mine = learn({member: history} if history else {}, items, catalogue=known.catalogue)
    return account(verdict.facts, member, brief(round_, verdict.facts, member), mine)


def brief(round_: Round, known: Disclosure, member: str) -> Brief:
    me, answer = round_.members[member], round_.answer(member)
    barred = dict.fromkeys(refused_by(round_, me), _PAST_LIMITS) | dict.fromkeys(me.vetoes, _VETOED)
    said = {
        option: _LETTERS[tally.level(answer, option)] for option in answer.marks(round_.options)
    }
    letters = map((said | barred).get, round_.options, repeat(_LETTERS[None]))
    trusted = [id_ for id_, trust in me.trusts.items() if trust > 0.5 and id_ in known.voices]
    return Brief(
        answers="".join(letters),
        turn=tally.turn(answer.without_vetoes(), known.winners),
        seen={option: me.seen[option] for option in known.tallied if option in me.seen},
        before="".join(_LETTERS[_last(round_, member, it)] for it in _contenders(known)).rstrip(),
        trusted=tuple(sorted(trusted, key=lambda id_: -me.trusts[id_])[:MOST_TRUSTED]),
    )


def _contenders(known: Disclosure) -> list[str]:
    """Stored briefs follow this order."""
    second = [] if known.runner_up is None else [known.runner_up]
    return [*known.winners[:1], *second, *known.winners[1:3]]


def _last(round_: Round, member: str, option: str) -> Level | None:
    levels = (
        tally.level(earlier.answers[member], option)
        for earlier in reversed(round_.past)
        if member in earlier.answers and option in earlier.options
    )
    return next(filter(None, levels), None)


def account(
    known: Disclosure, member: str, mine: Brief | None, knowledge: Knowledge, *, stands: bool = True
) -> list[str]:
    """The same from what is stored. `knowledge` must hold only what the member may know."""
    view = explain(known, stands=stands)
    if not known.winners:
        lines = [view.headline, *view.notes]
    else:
        winners = listing([known.name(winner) for winner in known.winners])
        second = "" if known.runner_up is None else f", ahead of {known.name(known.runner_up)}"
        deciding, *further = view.reasons
        lines = [" ".join([tidy(f"{winners} came first{second}."), deciding]), *further]
    if mine is None:
        return [*lines, "No answer of yours counted in this round, so no proxy weighed in for you."]
    said = list(zip(known.options, mine.answers, strict=False))
    lines += [*_argued(said), *_own_points(known, member)]
    unanswered = {title.id for title, letter in said if letter == _LETTERS[None]}
    opening = "You gave no answer about {} this time, so your proxy had to guess."
    for option, letter in zip_longest(_contenders(known), mine.before, fillvalue=_LETTERS[None]):
        if option in unanswered:
            guess = _guess(known, member, mine, known.title(option), _LEVELS[letter], knowledge)
            lines.append(" ".join([tidy(opening.format(known.name(option))), *guess]))
            opening = "It had to guess about {} too."
    if mine.turn in tellable_turns(known) and stands and known.participants > 1:
        lines.append(_TURNS[mine.turn])
    return [tidy(line) for line in lines]


def _argued(said: Sequence[tuple[Title, str]]) -> Iterator[str]:
    def titles(levels: Sequence[Level], cause: str | None = None) -> list[str]:
        return [
            title.name
            for level in levels
            for title, letter in said
            if letter == _LETTERS[level] and title.cause == cause
        ]

    sides = {"for": titles(GLAD), "against": titles(AGAINST[::-1])}
    letters = {letter for _, letter in said}
    if argued := [f"{side} {listing(names)}" for side, names in sides.items() if names]:
        yield f"Your proxy argued {', and '.join(argued)}."
    elif fine := titles(["fine"]):
        yield f"You were fine with {listing(fine)}, so your proxy took no side."
    elif letters == {_LETTERS[None]}:
        yield "You left the choice to your proxy."
    for cause, words in _LOST.items():
        if lost := titles(GLAD, cause):
            yield f"You were glad of {listing(lost)}, which {words}."
        if shunned := titles(AGAINST, cause):
            yield f"You were against {listing(shunned)}, which {words}."
    for mark, words in ((_VETOED, "veto"), (_PAST_LIMITS, "limits")):
        if mark in letters:
            barred = [title.name for title, letter in said if letter == mark]
            yield f"Your {words} ruled out {listing(barred)}."


def _own_points(known: Disclosure, member: str) -> Iterator[str]:
    points = known.voices[member].points if member in known.voices else ()
    for point in [each for each in points if each.claim in ("case", "reason")][:2]:
        option, text = known.name(point.option), sentences.quote(point.text)
        yield f"It put forward your {point.claim} about {option}: {text}."


def _guess(
    known: Disclosure,
    member: str,
    mine: Brief,
    option: Title,
    before: Level | None,
    knowledge: Knowledge,
) -> Iterator[str]:
    """What the proxy had to go by for a contender that the member said nothing of."""
    history = knowledge.history(member)
    if stars := mine.seen.get(option.id):
        yield f"It knew that you once gave it {in_stars(stars)}."
    if before:
        yield f"The last time it came up, you {_did(before)}."
    elif not stars and option.id not in history and _has_likes(option.id, history, knowledge):
        guess = tally.feeling(round(float(knowledge.estimate([member], [option.id])[0, 0])))
        yield f"Going by your ratings, you would {_GUESSES[guess]}."
    for voice in (known.voices[id_] for id_ in mine.trusted if id_ in known.voices):
        how = (voice.levels or {}).get(option.id)
        if how and how != "blank":
            yield f"You trust {voice.name}, who {_did(how)}."


def _has_likes(option: str, rated: Collection[str], knowledge: Knowledge) -> bool:
    """Whether anything ties it to what was rated. Otherwise a guess is just the member's mean."""
    item = knowledge.item(option)
    tags = {tag for id_ in rated for tag in knowledge.item(id_).tags}
    return bool(rated and item.catalogue_id) or not tags.isdisjoint(item.tags)


def _did(how: Level) -> str:
    if how in BUTTONS:
        return f"answered {sentences.quote(BUTTONS[how])}"
    return "ticked it" if how == "tick" else "passed it over"
