"""A table's ratings, by member and item."""

from bot.sources.reading import Reading, SourceError
from bot.sources.titles import normalise


def answers_of(reading: Reading) -> dict[str, dict[str, float]]:
    """Each member's stars by title. Of several spellings of one title, the first stands."""
    if not reading.rated:
        raise SourceError("This file has no ratings in it. Give a table of members' ratings.")
    titles: dict[tuple[str, int | None], str] = {}
    answers: dict[str, dict[str, float]] = {}
    for rating in reading.rated:
        title = rating.title
        item = titles.setdefault((normalise(title.name), title.year), str(title))
        answers.setdefault(rating.member or "Member", {})[item] = rating.stars
    return answers
