"""The one scale that a sheet's answers are on, and the stars that each comes to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from bot.sources.reading import Ambiguity, Choice, Hints, Mention, SourceError, quoted
from bot.sources.sheets.cells import VOTES, Kind, Mark
from bot.sources.sheets.headings import Best
from bot.sources.sheets.votes import Vote, Votes

TICK_STARS = 4.0
UNTICKED_STARS = 2.0
_LAST_PLACE_STARS = 3.0
_YES, _NO = Mark(Kind.YES_NO, 5, 5), Mark(Kind.YES_NO, 1, 5)
_MAYBE, _OK = Mark(Kind.YES_NO, 3, 5), Mark(Kind.FEELING, 3, 5)
_TICK, _UNTICKED = Mark(Kind.TICK, 1), Mark(Kind.TICK, 0)
_USUAL_SCALES: Sequence[float] = (3, 4, 5, 6, 7, 10, 20, 100)


@dataclass(frozen=True)
class Scored:
    """Votes as scores."""

    entries: list[Mention]
    told: str
    scale: float = 5
    rest: Mapping[str | None, float] = field(default_factory=dict)
    """The stars that each member implies for the titles that they passed over."""


def score(sheet: Votes, said: Best | None, hints: Hints) -> Scored:
    """`said` is the end of the scale that the headings call the best."""
    votes, titles = _without_xs(sheet.cast), len(sheet.titles)
    kinds = {vote.mark.kind for vote in votes}
    numbers = [vote.mark for vote in votes if vote.mark.kind is Kind.NUMBER]
    values = {mark.value for mark in numbers}
    bare = not hints.scale and not any(mark.out_of for mark in numbers)
    if Kind.PLACE in kinds:
        return _ranks(votes, titles, hints)
    if bare and -1 in values and values <= {-1, 0, 1}:
        signs = [_as(vote, Kind.NUMBER, _signed(vote.mark.value)) for vote in votes]
        return _scores(signs, hints, "+1 is five stars, 0 is three and −1 is one.")
    if bare and values <= {0, 1} and (hints.best or said) not in {"low", "places"}:
        votes = [_as(vote, Kind.NUMBER, Mark(Kind.TICK, vote.mark.value)) for vote in votes]
        given = {vote.mark for vote in votes if vote.mark.kind in VOTES}
        if given <= {_TICK, _UNTICKED}:
            return _ticks(votes)
        # Where nobody ever writes a no, a blank is one. Doodle's yes is "OK".
        if (
            sheet.blanks
            and votes[0].member
            and (given <= {_TICK, _YES, _MAYBE} or given <= {_OK, _MAYBE})
        ):
            return _if_need_be(votes, hints) if _MAYBE in given else _ticks(votes)
    elif numbers and _low_is_best(votes, titles, said, hints):
        return _ranks(votes, titles, hints)
    if Kind.TICK in kinds or values <= {0, 1}:
        votes = [_as(vote, Kind.TICK, _YES if vote.mark.value else _NO) for vote in votes]
    return _scores(votes, hints)


def _if_need_be(votes: Sequence[Vote], hints: Hints) -> Scored:
    worded = [
        _as(_as(v, Kind.TICK, _YES if v.mark.value else _NO), Kind.FEELING, _YES) for v in votes
    ]
    scored = _scores(worded, hints, "Yes is five stars, maybe is three and a blank is two.")
    return replace(scored, rest={vote.member: UNTICKED_STARS for vote in votes})


def _as(vote: Vote, kind: Kind, mark: Mark) -> Vote:
    return vote._replace(mark=mark) if vote.mark.kind is kind else vote


def _signed(value: float) -> Mark:
    return Mark(Kind.YES_NO, 3 + 2 * value, 5)


def _without_xs(votes: Sequence[Vote]) -> Sequence[Vote]:
    """An x is a tick, unless somebody who writes it has another way to say yes."""
    crossing = {vote.member for vote in votes if vote.mark.kind is Kind.X}
    if not crossing:
        return votes
    yeses = {_YES, _TICK, Mark(Kind.NUMBER, 1)}
    means_no = any(vote.member in crossing and vote.mark in yeses for vote in votes)
    return [_as(vote, Kind.X, Mark(Kind.TICK, int(not means_no))) for vote in votes]


def _entry(vote: Vote, value: float, scale: float = 5) -> Mention:
    if vote.mark.kind in VOTES:
        return Mention(vote.title, value, vote.member)
    if vote.mark.kind is Kind.VETO:
        return Mention(vote.title, scale / 5, vote.member, said="veto")
    return Mention(vote.title, None, vote.member)


def _ticks(votes: Sequence[Vote]) -> Scored:
    entries = [
        Mention(vote.title, TICK_STARS, vote.member, said="tick")
        if vote.mark.kind in VOTES
        else _entry(vote, 0)
        for vote in votes
        if vote.mark != _UNTICKED
    ]
    rest = {entry.member: UNTICKED_STARS for entry in entries if entry.said == "tick"}
    return Scored(entries, "The answers are ticks: a member is glad of what they ticked.", 5, rest)


def _places(votes: Sequence[Vote]) -> dict[str | None, list[float]]:
    places, numeric = defaultdict(list), {Kind.NUMBER, Kind.PLACE}
    for vote in votes:
        if vote.mark.kind in numeric:
            places[vote.member].append(vote.mark.value)
    return places


def _low_is_best(votes: Sequence[Vote], titles: int, said: Best | None, hints: Hints) -> bool:
    if hints.best or said in {"high", "low"}:
        return (hints.best or said) == "low"
    if said is None and (hints.scale or any(vote.mark.out_of for vote in votes)):
        return False
    lists = [sorted(places) for places in _places(votes).values()]
    if said == "places":
        if 2 * sum(places[0] == 1 for places in lists) >= len(lists):
            return True
    else:
        # Members who use each of 1, 2, 3… just once may well be putting titles in order.
        runs = sum(len(p) > 1 and p == list(range(1, len(p) + 1)) for p in lists)
        if 2 * runs <= len(lists) or max(places[-1] for places in lists) > titles:
            return False
    raise Ambiguity(
        "These numbers could be places or scores. Is 1 the best, or the worst?",
        Choice("1 is the best", "best", "low"),
        Choice("1 is the worst", "best", "high"),
    )


def _ranks(votes: Sequence[Vote], titles: int, hints: Hints) -> Scored:
    """Spread the places evenly from five stars down. Unranked titles share the places left."""
    places = _places(votes)
    ordered = all(len(set(own)) == len(own) for own in places.values())
    stated = max(vote.mark.out_of or 0 for vote in votes)
    last = hints.scale or stated or max(2, titles if ordered else 0, *map(max, places.values()))

    # Somebody has to come last, which is no dislike, unless the scale calls that end the worst.
    is_scale = bool(hints.scale or stated)
    lowest = 1 if is_scale else _LAST_PLACE_STARS

    def stars(place: float) -> float:
        return round(5 - (5 - lowest) * (place - 1) / max(last - 1, 1), 3)

    entries = []
    for vote in votes:
        kind, place, _ = vote.mark
        if kind in VOTES and not (kind in {Kind.NUMBER, Kind.PLACE} and 1 <= place <= last):
            raise SourceError(
                f"Row {vote.row} gives {quoted(vote.title.name)} no place from 1 to {last:g}. "
                "Write one there, or leave it empty."
            )
        entries.append(_entry(vote, stars(place)))
    rest = {member: stars(min(last, (max(own) + 1 + last) / 2)) for member, own in places.items()}
    end = f"{last:g} is the last, at {'one star' if is_scale else 'three'}"
    told = f"The answers are places: 1 is the best, at five stars, and {end}."
    return Scored(entries, told, 5, rest if ordered and not is_scale else {})


def _scores(votes: Sequence[Vote], hints: Hints, told: str = "") -> Scored:
    marks = [vote.mark for vote in votes if vote.mark.kind in VOTES]
    scale = hints.scale or _scale(marks)
    entries = []
    for vote in votes:
        _, value, out_of = vote.mark
        if not 0 <= value <= (out_of or scale):
            limit = "starts at 0" if value < 0 else f"ends at {out_of or scale:g}"
            raise SourceError(
                f"Row {vote.row} gives {quoted(vote.title.name)} {value:g}, but the scale {limit}."
            )
        entries.append(_entry(vote, value * scale / out_of if out_of else value, scale))
    kinds = {mark.kind for mark in marks}
    sentences = {
        Kind.NUMBER: f"The scores are out of {scale:g}.",
        Kind.FEELING: "Words run from five stars, as “Love it”, to one, as “Really not”.",
        Kind.YES_NO: "Yes is five stars, maybe is three and no is one.",
    }
    told = told or " ".join(sentence for kind, sentence in sentences.items() if kind in kinds)
    return Scored(entries, told, scale)


def _scale(marks: Sequence[Mark]) -> float:
    """Take the scale that the table states, where it states just one, or else infer it."""
    stated = {mark.out_of for mark in marks if mark.out_of}
    bare = [mark.value for mark in marks if not mark.out_of]
    if not bare or (len(stated) == 1 and max(bare) <= max(stated)):
        return max(stated, default=5)
    return _infer_scale(bare)


def _infer_scale(values: Sequence[float]) -> float:
    """Return 5, 10 or 100, unless another reading of the scores is about as likely."""
    top = max(values)
    above_five = sum(value > 5 for value in values)
    if 4 <= top <= 5:
        return 5
    # One score above five among many is as likely a slip of the finger.
    if 5 < top <= 10 and (above_five > 1 or len(values) < 8):
        return 10
    if 20 < median(values) <= top <= 100:
        return 100
    scales = [scale for scale in _USUAL_SCALES if scale >= top][:4] or [top]
    raise Ambiguity(
        f"I cannot tell this table's scale: its scores run from {min(values):g} to {top:g}, and "
        f"half are {median(values):g} or less. If none is a slip, what are they out of?",
        *(Choice(f"Out of {scale:g}", "scale", scale) for scale in scales),
    )
