"""Books on Open Library, by its search API.

Parameters and fields follow openlibrary/plugins/worksearch/schemes/works.py in its source.
"""

from pydantic import BaseModel, Field

from bot.sources.lookups.service import Service
from bot.sources.titles import Blurb, Facts, Title, normalise

# Subjects are free text and run to hundreds a book, so only those that name a genre are kept.
_GENRES = {"science fiction": "sci-fi", "humor": "comedy", "historical fiction": "historical"} | {
    genre: genre
    for genre in (
        *("adventure", "biography", "classics", "crime", "drama", "fantasy", "history", "horror"),
        *("mystery", "philosophy", "poetry", "romance", "science", "thriller", "war"),
    )
}


class _Work(BaseModel):
    key: str = Field(pattern=r"^/\w+/\w+$")
    title: str = ""
    first_publish_year: int | None = None
    author_key: list[str] = []
    subject: list[str] = []
    author_name: list[str] = []
    first_sentence: list[str] = []
    cover_i: int | None = None


class _Search(BaseModel):
    docs: list[_Work]


async def find(service: Service, title: Title) -> Title | None:
    """Find the work by its ISBN or, failing that, by name and year."""
    isbn = dict(title.aliases).get("isbn", "")
    works = await _search(service, isbn=isbn) if isbn.isalnum() else []
    if not works:
        name = min((title.name, *title.other_names), key=len)  # without "(Series, #2)"
        works = [
            work
            for work in await _search(service, title=name)
            if normalise(work.title) == normalise(name)
            and title.year in {None, work.first_publish_year}
        ]
    # One book is often entered as several works. The first is the most relevant.
    if len({work.author_key[0] if work.author_key else work.key for work in works}) != 1:
        return None
    work = works[0]
    subjects = (part.strip().casefold() for subject in work.subject for part in subject.split(","))
    return Title(
        work.title or title.name,
        work.first_publish_year,
        aliases=(("open-library", work.key.rpartition("/")[2]),),
        facts=Facts(
            tags=tuple(dict.fromkeys(_GENRES[name] for name in subjects if name in _GENRES)),
            link=f"https://openlibrary.org{work.key}",
        ),
        kind="book",
        blurb=_blurb(work),
    )


def _blurb(work: _Work) -> Blurb:
    """Covers are asked for by their own id, on which Open Library sets no limit."""
    said = [f"By {name}." for name in work.author_name[:1]]
    said += [f"“{sentence}”" for sentence in work.first_sentence[:1]]
    has_cover = work.cover_i is not None and work.cover_i > 0
    cover = f"https://covers.openlibrary.org/b/id/{work.cover_i}-M.jpg" if has_cover else None
    return Blurb("open-library", f"https://openlibrary.org{work.key}", " ".join(said), cover)


async def _search(service: Service, **query: str) -> list[_Work]:
    fields = ",".join(_Work.model_fields)
    return (await service.get("/search.json", _Search, fields=fields, limit=50, **query)).docs
