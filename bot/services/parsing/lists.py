"""Reading a typed list, with a question where it could be meant in two ways."""

import re
from collections.abc import Iterable, Sequence

from bot.asking import ask
from bot.sources import list_marks
from bot.sources.lists import Reading, list_entries, readings

_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_SHOWN_WHOLE = 6
_LONGEST_LABEL = 70
_AFTER_A_LINK = re.compile(rf"\s*(?>{list_marks.LINK.pattern})\s*([;,]|\s(?=\S))", re.IGNORECASE)


def split(text: str, noun: str, *, one_a_line: bool = False, known: Iterable[str] = ()) -> Reading:
    """The entries, each of which is called a `noun` if there has to be a question."""
    return _choose(readings(text, one_a_line=one_a_line, known=known), noun)


def split_proposals(text: str, *, one_a_line: bool = False) -> Reading:
    """Entries of the form `title | description | link`, whose descriptions are kept whole."""
    if "|" not in text or len(lines := list_entries(text.splitlines())) > 1:
        return split(text, "option", one_a_line=one_a_line)
    ways = (_proposals(lines[0], eager=eager) for eager in (False, True))
    return _choose([list(way) for way in dict.fromkeys(map(tuple, ways))], "option")


def _proposals(line: str, *, eager: bool) -> Reading:
    """On one line, a proposal ends where the fields would otherwise make no sense.

    If `eager`, also at a semicolon before a capital, and at a comma that might end it.
    """
    first, *fields = line.split("|")
    entries = first.split(";")
    for place, field in enumerate(fields, 1):
        following = fields[place] if place < len(fields) else None
        needs_a_title = following is not None and not list_marks.LINK.match(following.strip())
        head, *rest = field.split(";")
        if link := _AFTER_A_LINK.match(field):
            parts = [field[: link.start(1)], *field[link.end() :].split(";")]
        elif needs_a_title and (rest or (eager and "," in field)):
            parts = field.rsplit(";" if rest else ",", 1)
        elif eager and rest and rest[-1].lstrip()[:1].isupper():
            parts = field.rsplit(";", 1)
        else:
            parts = [";".join([head, *rest])]
        entries[-1] += f"|{parts[0]}"
        entries += parts[1:]
    return [entry.strip(" ;") for entry in entries if entry.strip(" ;")]


def _choose(ways: Sequence[Reading], noun: str) -> Reading:
    if len(ways) == 1:
        return ways[0]
    if all(len(way) == 1 and len(way[0]) <= _LONGEST_LABEL for way in ways):
        return ask(f"Which {noun} do you mean by “{ways[-1][0]}”?", {way[0]: way for way in ways})
    sizes = [_NUMBERS[len(way)] if len(way) < len(_NUMBERS) else str(len(way)) for way in ways]
    if len(set(sizes)) == len(sizes):
        labels = [f"{size} {noun}{'s' * (size != 'One')}" for size in sizes]
        heading = f"{labels[0]} or {' or '.join(sizes[1:]).lower()}?"
    else:
        labels = [f"List {place}" for place in range(1, len(ways) + 1)]
        heading = "Which did you mean?"
    shared = set.intersection(*map(set, ways))
    lines = [f"{label}: {_show(way, shared)}" for label, way in zip(labels, ways, strict=True)]
    return ask("\n".join([heading, *lines]), dict(zip(labels, ways, strict=True)))


def _show(way: Reading, shared: set[str]) -> str:
    """Of a long list, only the entries that are in doubt."""
    shown = way if len(way) <= _SHOWN_WHOLE else [each for each in way if each not in shared]
    quoted = [f"“{entry}”" for entry in shown[:_SHOWN_WHOLE]]
    more = [f"{len(way) - len(quoted)} more"] if len(quoted) < len(way) else []
    return " · ".join(quoted + more)
