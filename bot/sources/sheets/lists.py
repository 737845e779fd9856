"""Cells that name several titles, as a form writes its ticked boxes."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bot.sources.reading import Ambiguity, Choice, Hints, check_name, check_rows
from bot.sources.sheets.cells import Kind, to_mark
from bot.sources.titles import normalise

_NO_TITLE = {"", "no", "nope", "nothing", "noneofthese", "noneoftheabove", "noneofthem"}


def names_nothing(text: str) -> bool:
    unsaid = to_mark(text).kind in {Kind.BLANK, Kind.UNRATED, Kind.ERROR}
    return unsaid or normalise(text[:40]) in _NO_TITLE


def split_lists(cells: Sequence[str], hints: Hints) -> list[list[str]]:
    """Split each cell at semicolons or line ends if the column has any, and else at commas."""
    mark = next((mark for mark in ";\n" if any(mark in cell for cell in cells)), ",")
    check_rows(sum(cell.count(mark) for cell in cells))
    lists = [[part.strip() for part in cell.split(mark) if part.strip()] for cell in cells]
    for parts in lists:
        check_name(max(parts, key=len, default=""))
    if mark == ",":
        lists = _rejoined(lists, hints)
    return [[title for title in titles if not names_nothing(title)] for titles in lists]


def _rejoined(lists: list[list[str]], hints: Hints) -> list[list[str]]:
    """Mend titles that hold a comma. Their parts are never ticked apart."""
    parts = Counter(part for each in lists for part in each)
    pairs = Counter(pair for each in lists for pair in pairwise(each))
    titles = [[part.strip() for part in title.split(",")] for title in hints.title]
    joined = {pair for title in titles for pair in pairwise(title)}
    ends = {title[-1] for title in titles}
    lone = len(pairs) == 1 and len(lists) > 1  # as where each member picks just one
    for (first, second), count in pairs.items():
        if not parts[first] == parts[second] == count or first in ends or (first, second) in joined:
            continue
        if first == "I" or (first[0].isupper() and second[0].islower() and " " in second):
            joined.add((first, second))
        elif count > 1 or lone:
            raise Ambiguity(
                f"Is “{first[:80]}, {second[:80]}” one title, or two that were ticked together?",
                Choice("One title", "title", f"{first}, {second}"),
                Choice("Two titles", "title", first),
            )
    return [_join(each, joined) for each in lists]


def _join(parts: list[str], joined: set[tuple[str, str]]) -> list[str]:
    titles = [[part] for part in parts[:1]]
    for pair in pairwise(parts):
        if pair in joined:
            titles[-1].append(pair[1])
        else:
            titles.append([pair[1]])
    return [", ".join(title) for title in titles]
