"""A table's answers, by member and item."""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.sources.reading import Reading, Sheet, SourceError
from bot.sources.titles import Title, normalise
from bot.sources.unpack import check_values


@dataclass
class Answers:
    """One member's answers. A tick, and a blank beside one, have stars only as a stand-in."""

    stars: dict[str, float] = field(default_factory=dict)
    ticks: list[str] = field(default_factory=list)
    vetoes: list[str] = field(default_factory=list)


def answers_by_member(reading: Reading) -> dict[str, Answers]:
    """Each member's answers by title. Of several spellings of one title, the first stands."""
    sheet = reading.sheet or Sheet()
    if not reading.rated:
        left = "".join(f" I left out {what}." for what in sheet.left_out)
        raise SourceError(
            f"This file has no ratings in it.{left} Give a table of members' ratings."
        )
    spellings: dict[tuple[str, int | None], str] = {}

    def item(title: Title) -> str:
        return spellings.setdefault((normalise(title.name), title.year), str(title))

    members: defaultdict[str | None, Answers] = defaultdict(Answers)
    for rating in reading.rated:
        own, title = members[rating.member], item(rating.title)
        own.stars[title] = rating.stars
        if rating.said:
            (own.ticks if rating.said == "tick" else own.vetoes).append(title)
    check_values(len(sheet.rest) * len(sheet.titles))
    items = {title: item(title) for title in sheet.titles} if sheet.rest else {}
    for member, stars in sheet.rest.items():
        for passed, name in items.items():
            if (member, passed) not in sheet.unrated:
                members[member].stars.setdefault(name, stars)
    return {member or "Member": own for member, own in members.items()}


def answers_of(reading: Reading) -> dict[str, dict[str, float]]:
    """Each member's stars by title."""
    return {member: own.stars for member, own in answers_by_member(reading).items()}
