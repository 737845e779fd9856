"""Finding the header of a hand-made table, and what each of its columns holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from bot.sources.grid import HEADER_WITHIN, SUMMARY_WORDS, Row, body, headings
from bot.sources.readers.scores import is_blank, split_heading, to_score
from bot.sources.reading import SourceError, quoted
from bot.sources.titles import normalise


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLE_WORDS = _words(
    "title titles titel titre titulo titolo name item itemid option options film films filmtitle "
    "movie movies movieid movietitle pelicula game games boardgame spiel jeu juego book books "
    "booktitle buch livre libro anime show restaurant place"
)
YEAR_WORDS = _words("year releaseyear released jahr annee ano anno jaar")
_MEMBER_WORDS = _words(
    "member members membername user username userid person people who rater reviewer voter player "
    "participant mitglied wer nutzer membre miembro usuario utente"
)
_SCORE_WORDS = _words(
    "rating ratings myrating yourrating score scores myscore stars points grade vote bewertung "
    "wertung punkte sterne nota puntuacion voto"
)
_FACT_WORDS = _words(
    "# id no nr number index rank position week round season date datum timestamp watched notes "
    "comment comments review genre genres tags director author runtime runtimemins length minutes "
    "mins duration pages players minplayers maxplayers plays votes price link url imdb imdbrating "
    "averagerating averagescore avgrating avgscore groupaverage metascore "
    "rottentomatoes pickedby chosenby suggestedby host"
)


@dataclass(frozen=True)
class Layout:
    """A table's rows, and its columns by their places."""

    header: Row
    rows: list[Row]
    scores: list[int]
    """Long tables have one. In wide ones, each heading names a member or else a title."""
    wide: bool
    title: int | None
    member: int | None
    year: int | None
    unknown: list[int]
    """Columns of text under a heading that says nothing to us."""


def find_layout(rows: Sequence[Row]) -> Layout | None:
    """Work out a table's layout, or return None if these rows hold no scores."""
    header = _header(rows)
    if header is None:
        return None
    under = list(body(header, rows))
    names = [normalise(split_heading(cell[:100])[0]) for cell in header.cells]
    numeric = {at for at in range(len(names)) if _holds_scores(under, at)}
    title, member = _title_and_member(names, under, numeric)
    known = SUMMARY_WORDS | YEAR_WORDS | _FACT_WORDS
    rest = [at for at, name in enumerate(names) if name not in known and at not in (title, member)]
    # A "note" is a score in French and German, and a remark in English.
    rating = [at for at in rest if names[at] in _SCORE_WORDS] or [
        at for at in rest if names[at] == "note" and at in numeric
    ]
    scores = rating or [at for at in rest if at in numeric]
    if all(is_blank(row.cells[at]) for row in under for at in scores):
        return None
    named_twice = title is not None and member is not None
    if len(scores) > 1 and (rating or named_twice):
        first, second = (quoted(header.cells[at]) for at in scores[:2])
        raise SourceError(f"Both {first} and {second} look like the rating. Keep one of them.")
    wide = not rating and not named_twice
    if wide and title is not None and names[title] == "name":
        raise SourceError("“Name” could mean titles or people. Call that column Title or Member.")
    people = [header.cells[at].casefold() for at in scores if header.cells[at]]
    if wide and member is None and len(set(people)) < len(people):
        raise SourceError(f"Two columns are headed {quoted(mode(people))}. Rename one of them.")
    if not wide and title is None:
        raise SourceError("I cannot find the titles in this table. Call their column Title.")
    unknown = [at for at in rest if at not in numeric and at not in scores]
    return Layout(header, under, scores, wide, title, member, _first(names, YEAR_WORDS), unknown)


def _header(rows: Sequence[Row]) -> Row | None:
    """Find the header under any title rows, or make one up for a bare list of ratings."""
    top = [row for row in rows[:HEADER_WITHIN] if any(row.cells[1:])]
    if not top:
        return None
    scored = next((row for row in top if any(map(to_score, row.cells[1:]))), top[-1])
    labelled = [
        row
        for row in top
        if row.number <= scored.number + 5
        and _filled(row) > 1
        and not (TITLE_WORDS | _MEMBER_WORDS).isdisjoint(headings(row))
        and (_filled(row) > 2 or not any(map(to_score, row.cells)))
    ]
    if above := labelled or [row for row in top if row.number < scored.number]:
        return max(above, key=_filled)
    if not to_score(scored.cells[-1]) or 2 * len(top) <= len(rows[:HEADER_WITHIN]):
        return None
    if len(scored.cells) == 2:
        return Row(scored.number - 1, ["title", "rating"])
    raise SourceError(
        "This table has no header. Add a first row such as “Title, Ana, Bo” "
        "or “Member, Title, Rating”."
    )


def _title_and_member(
    names: list[str], rows: list[Row], numeric: set[int]
) -> tuple[int | None, int | None]:
    title, member = _first(names, TITLE_WORDS - {"name"}), _first(names, _MEMBER_WORDS)
    name = _first(names, frozenset({"name"}))
    if title is not None:
        return title, name if member is None else member
    if name is not None:
        return name, member
    texts = [
        at
        for at, heading in enumerate(names)
        if at != member and at not in numeric and heading not in _FACT_WORDS | _SCORE_WORDS
    ]
    if member is not None:
        return texts[0] if texts and _first(names, _SCORE_WORDS) is not None else None, member
    used = (at for at in range(len(names)) if any(row.cells[at] for row in rows))
    return texts[0] if texts else next(used, 0), None


def _holds_scores(rows: list[Row], at: int) -> bool:
    """Tell whether at least half of what a column holds are scores, as in an empty one."""
    cells = [row.cells[at] for row in rows[:1000] if not is_blank(row.cells[at])]
    return 2 * sum(to_score(cell) is not None for cell in cells) >= len(cells)


def _first(names: list[str], words: frozenset[str]) -> int | None:
    return next((at for at, name in enumerate(names) if name in words), None)


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")
