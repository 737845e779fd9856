"""Telling people from titles, where no heading says which side of a sheet is which."""

import re
from collections.abc import Sequence

from bot.sources.grid import words_of
from bot.sources.reading import Ambiguity, Choice, Hints, Side, some
from bot.sources.sheets.headings import MEMBER_WORDS, TITLE_WORDS
from bot.sources.titles import normalise

_GIVEN_NAMES = """
    aaron adam ahmed aisha al alan alex ali alice amir amy ana andre andrea andrew andy ann anna
    anne ben beth bill bo bob brian cara carl carla carlos carol cat charlie chen chloe chris claire
    clara cy dan dana daniel dave david dee di diana diego ed elena eli ella emily emma eric erin
    eva eve fatima felix finn frank fred gabe george grace greg gus hana hannah hans harry helen
    henry hugo ian ines isabel ivan jack jake james jan jane jay jen jenny jess jessica jim jo joao
    joe john jon jonas jorge jose josh juan julia julie jurgen kai karen kate katie ken kevin kim
    lara laura lea lee lena leo li liam lily linda lisa liz luca lucas lucy luis lukas luke marco
    maria marie mark marta martin mary matt max maya meg mei mia michael mike mo mohammed nat nick
    nina noah nora olga oliver olivia omar pablo pat paul pedro pete peter pierre priya rachel raj
    ravi renee rob robert rosa ruth ryan sam sara sarah sean simon sofia sophie steve sue thomas tim
    tina tom tony wei will yuki zara zoe me mum mom dad
"""
_PEOPLE = MEMBER_WORDS | set(_GIVEN_NAMES.split())
_TITLE_SIGNS = """
    the of and in on to for with at from der die das und les el los monday tuesday wednesday
    thursday friday saturday sunday mon tue wed thu fri sat sun
"""
_THINGS = TITLE_WORDS | set(_TITLE_SIGNS.split())
_TITLE_SHAPE = re.compile(r"^\d|\(\d{4}\)$|: | \d+$")
_SAMPLE = 100


def is_person(label: str) -> bool:
    words = words_of(label)
    return 0 < len(words) <= 3 and words[0] in _PEOPLE and _THINGS.isdisjoint(words)


def are_people(labels: Sequence[str]) -> bool:
    return 2 * sum(map(is_person, labels)) > len(labels)


def members_side(across: Sequence[str], down: Sequence[str], hints: Hints) -> Side | None:
    """Say where the members are, if the labels leave little doubt."""
    own = set(map(normalise, hints.names))
    leads: list[tuple[Side, float]] = [
        ("columns", _personhood(across, own)),
        ("rows", _personhood(down, own)),
    ]
    (_, less), (side, more) = sorted(leads, key=lambda lead: lead[1])
    return side if more >= 0 >= less - 0.25 and more - less >= 0.5 else None


def which_side(across: Sequence[str], down: Sequence[str], corner: str) -> Ambiguity:
    doubt = f"“{corner}” could mean titles or people. " if corner else ""
    return Ambiguity(
        f"{doubt}Who are the people in this table?",
        Choice(some(down[:_SAMPLE], 3), "members", "rows"),
        Choice(some(across, 3), "members", "columns"),
    )


def _personhood(labels: Sequence[str], own: set[str]) -> float:
    """From -1 where all look like titles, to 1 where all look like people."""
    labels = [label[:100] for label in labels[:_SAMPLE]]
    people = sum(map(is_person, labels))
    things = sum(
        not is_person(label)
        and (bool(_TITLE_SHAPE.search(label)) or not _THINGS.isdisjoint(words_of(label)))
        for label in labels
    )
    sender = 0.5 * (not own.isdisjoint(map(normalise, labels)))
    # One given name proves nothing: Emma and Carol are films.
    return (people * (people > 1) - things) / max(len(labels), 1) + sender
