"""A table of ratings as a round."""

from bot.sources.reading import Reading, SourceError
from bot.sources.titles import normalise
from engine import Member, Round


def round_of(reading: Reading) -> Round:
    """Make every rated title an option, and every rating an open answer."""
    if not reading.rated:
        raise SourceError("This file is neither a round in JSON nor a table with ratings in it.")
    options: dict[tuple[str, int | None], str] = {}
    answers: dict[str, dict[str, float]] = {}
    for rating in reading.rated:
        title = rating.title
        option = options.setdefault((normalise(title.name), title.year), str(title))
        answers.setdefault(rating.member or "Member", {})[option] = rating.stars
    return Round(
        options=tuple(options.values()),
        members={name: Member(ratings=stars, named=True) for name, stars in answers.items()},
    )
