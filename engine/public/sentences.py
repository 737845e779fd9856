"""One argument or fact, as a sentence."""

from collections.abc import Sequence

from engine.public.facts import GLAD, Point, Title
from engine.public.points import Argument
from engine.public.wording import BUTTONS, Wording, in_stars, in_times, listing, shorten

NOTICEABLY_SHORTER = 15
_UNSIGNED = "A member"


def speaker(names: Sequence[str | None]) -> str:
    """Such as "Ana's proxy", or "Ana's and Bo's proxies"."""
    owners = [f"{name or _UNSIGNED}'s" for name in names]
    return f"{listing(owners, 'other')} {'proxies' if len(owners) > 1 else 'proxy'}"


def quote(text: str) -> str:
    return f"“{text}”"


def tell(
    say: Wording, argument: Argument, who: Sequence[str | None], option: Title, *, signed: bool
) -> str:
    """An argument as its proxy makes it or, if `signed`, as Palaver quotes it."""
    point, names = argument.point, [name or _UNSIGNED for name in who]
    if point.claim == "case":
        claim = "case_signed" if signed else _case_claim(argument)
        said = say(claim, names, option=option.name, text=quote(point.text))
        agreed = say("agreed", count=point.count, many=point.count > 1)
        return f"{said} {agreed}" if point.count else said
    if point.claim == "reason":
        claim = "reason_for" if point.favours else "reason_against"
        said = say(claim, names, option=option.name, text=quote(point.text))
        return f"{said} It {fact}." if (fact := tied_fact(point, option)) else said
    return say(
        _memory_claim(argument),
        names,
        option=option.name,
        did=did(point, option),
        item=point.item and point.item.name,
        tag=point.tag,
        text=quote(point.text),
        when=point.when or "before",
        then=_carried_over(point, option),
        times=in_times(point.count),
        stars=point.stars and in_stars(point.stars),
    )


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


def swayed(say: Wording, point: Point, who: str, option: Title) -> str:
    answer = quote(BUTTONS[point.level]) if point.level in BUTTONS else "a tick"
    return say("swayed", [who], option=option.name, answer=answer)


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


def _case_claim(argument: Argument) -> str:
    point, target = argument.point, argument.target
    if target:
        return "case_backed" if point.favours == target.point.favours else "case_rebutted"
    if point.answers is not None:  # What it replied to has been withdrawn.
        return "case_on"
    return "case_for" if point.favours else "case_against"


def _memory_claim(argument: Argument) -> str:
    point, target = argument.point, argument.target
    match point.claim:
        case "concern" if not point.item:
            return "concern_again"
        case "changed_mind":
            return "came_round" if point.favours else "went_off"
        case "backed" if point.count == 1:
            return "backed_once"
        case "precedent" if target:
            return "disputed" if point.item == target.point.item else "defence"
        case "precedent":
            return "precedent_for" if point.favours else "precedent_against"
    return point.claim


def _carried_over(point: Point, option: Title) -> str:
    """Why a reason that was given of another item holds of this option."""
    if point.item is None:
        return ""
    if point.about == "minutes":
        return f" ({point.item.minutes} minutes), and {option.name} runs to {option.minutes}"
    if point.about == "year":
        return f" ({point.item.year}), and {option.name} is from {option.year}"
    return f", and {option.name} is {point.tag} too"
