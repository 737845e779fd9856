"""One argument or fact, as a sentence."""

from collections.abc import Sequence
from typing import Literal, get_args

from engine.public.facts import GLAD, Point, Title
from engine.public.points import Argument
from engine.public.wording import (
    BUTTONS,
    PHRASES,
    Wording,
    in_stars,
    in_times,
    in_words,
    listing,
    shorten,
)

Manner = Literal["following", "opening", "told"]
"""Who says it, and after what. A claim with no phrase in one manner is made in the next."""
_MANNERS: tuple[Manner, ...] = get_args(Manner)
NOTICEABLY_SHORTER = 15
_UNSIGNED = "A member"


def speaker(names: Sequence[str | None]) -> str:
    """Such as "Ana's proxy", or "Ana's and Bo's proxies"."""
    owners = [f"{name or _UNSIGNED}'s" for name in names]
    return f"{listing(owners, 'other')} {'proxies' if len(owners) > 1 else 'proxy'}"


def quote(text: str) -> str:
    return f"“{text}”"


def tell(
    say: Wording,
    argument: Argument,
    who: Sequence[str | None],
    option: Title,
    manner: Manner,
    *,
    agrees: bool = True,
) -> str:
    """An argument. Where it is `following` another line, it `agrees` with that or not."""
    point, claim = argument.point, _claim(argument, manner)
    manners = _MANNERS[_MANNERS.index(manner) :]
    fact = tied_fact(point, option) if point.claim == "reason" else None
    said = say(
        next(key for each in manners if (key := f"{each}.{claim}") in PHRASES),
        [name or _UNSIGNED for name in who],
        option=option.name,
        link="And" if agrees else "But",
        text=quote(point.text),
        Words=point.text,
        words=point.text,
        at=f", at {option.minutes} minutes" if fact and point.about == "minutes" else "",
        did=did(point, option),
        item=point.item and point.item.name,
        tag=point.tag,
        when=point.when or "before",
        then=_carried_over(point, option),
        times=in_times(point.count),
        stars=point.stars and in_stars(point.stars),
    )
    if point.claim == "case" and point.count:
        count = in_words(point.count).capitalize()
        return f"{said} {say('agreed', count=count, many=point.count > 1)}"
    return f"{said} It {fact}." if fact and (claim, point.about) != ("too", "minutes") else said


def label(argument: Argument, who: Sequence[str | None], option: Title) -> str:
    """An argument in few words, for the map."""
    point, names = argument.point, listing([shorten(name or _UNSIGNED, 18) for name in who])
    if point.claim in ("case", "reason"):
        return f"{names}: {point.text}"
    if point.claim == "concern":
        return f"{names} said {quote(point.text)} of {point.item.name if point.item else 'it'}"
    if point.claim == "backed":
        return f"{names} has backed it and lost {in_times(point.count)}"
    if point.claim == "passed_over":
        return f"{names} passed it over {in_times(point.count)}, but is glad of it now"
    said = f"{names} {did(point, option.model_copy(update={'name': 'it'}))}"
    if point.claim == "changed_mind":
        return f"{said}, but has {'come round' if point.favours else 'gone off it'}"
    return f"{said} (also {point.tag})" if point.tag else said


def swayed(say: Wording, point: Point, who: str, option: Title, manner: Manner) -> str:
    answer = quote(BUTTONS[point.level]) if point.level in BUTTONS else "a tick"
    claim = "swayed_next" if manner == "following" else "swayed_told"
    return say(claim, [who], option=option.name, answer=answer)


def did(point: Point, option: Title) -> str:
    """What a member is remembered for, such as "said no to Ronin in May"."""
    item = (point.item or option).name
    if point.stars:
        return f"gave {item} {in_stars(point.stars)}"
    verb = "ticked" if point.level == "tick" else "was keen on" if point.level in GLAD else ""
    return f"{verb or 'said no to'} {item} {point.when or 'before'}"


def tied_fact(point: Point, option: Title) -> str | None:
    """The fact behind a reason, such as "runs to 170 minutes"."""
    if point.about == "minutes" and option.minutes:
        return f"runs to {option.minutes} minutes"
    return f"is from {option.year}" if point.about == "year" and option.year else None


def minutes_saved(option: Title, other: Title) -> int:
    """By how much an option is the shorter, or 0 if that is too little to mention."""
    saved = other.minutes - option.minutes if option.minutes and other.minutes else 0
    return saved if saved >= NOTICEABLY_SHORTER else 0


def _claim(argument: Argument, manner: Manner) -> str:
    point, target = argument.point, argument.target
    # Such a reason can be spoken as it stands: "Too long for Cy".
    is_too_much = point.claim != "case" and point.text.lower().startswith("too ")
    side = "for" if point.favours else "against"
    match point.claim:
        case "reason" if is_too_much:
            return "too"
        case "case" | "reason" if manner == "told":
            return "quoted"
        case "case" if target:
            return "quoted_backed" if point.favours == target.point.favours else "quoted_rebutted"
        case "case" | "reason":  # What a case replied to may have been withdrawn.
            return f"quoted_{side if point.answers is None else 'on'}"
        case "concern":
            return ("concern" if point.item else "again") + "_too" * is_too_much
        case "changed_mind":
            return "came_round" if point.favours else "went_off"
        case "backed" if point.count == 1:
            return "backed_once"
        case "precedent" if target:
            return "disputed" if point.item == target.point.item else "defence"
        case "precedent":
            return f"precedent_{side}"
    return point.claim


def _carried_over(point: Point, option: Title) -> str:
    """Why a reason that was given of another item holds of this option."""
    if point.item is None:
        return ""
    if point.about == "minutes":
        return f" ({point.item.minutes} minutes), and {option.name} runs to {option.minutes}"
    if point.about == "year":
        return f" ({point.item.year}), and {option.name} is from {option.year}"
    return f", and {option.name} is in the same vein"
