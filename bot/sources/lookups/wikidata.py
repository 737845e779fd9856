"""Films, anime and games on Wikidata, by its Action API.

The replies' shapes follow Wikibase's docs/topics/json.md and its Api/SearchEntities.php.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import BaseModel, BeforeValidator, Field

from bot.sources.grid import to_number
from bot.sources.lookups.service import Service
from bot.sources.titles import Blurb, Facts, Title, normalise, player_range

_PAGE = 50  # the most that the API searches for, or fetches, at once
_AT_ONCE = 15  # ids that fit in a search, which takes 300 characters
_INSTANCE_OF, _GENRE, _PUBLISHED, _DURATION = "P31", "P136", "P577", "P2047"
_FEWEST_PLAYERS, _MOST_PLAYERS = "P1872", "P1873"
_POSTER, _IMAGE = "P3383", "P18"
_COMMONS = "https://commons.wikimedia.org/wiki"
_LONGEST_FILE_NAME = 200
_WHOLE = "labels|descriptions|claims"
_IDS = {"imdb": "P345", "bgg": "P2339", "mal": "P4086"}
# An item is of a kind if it is an instance of one of these classes, or has one of these ids.
_MARKS = {
    # film; feature, short, television, animated, animated feature, anime and documentary film
    "film": "Q11424 Q24869 Q24862 Q506240 Q202866 Q29168811 Q20650540 Q93204",
    "anime": "P4086 Q63952888 Q20650540",  # anime television series, anime film
    "board-game": "P2339 Q131436",
    "video-game": "Q7889",
}
_MINUTES_IN = {"Q11574": 1 / 60, "Q7727": 1, "Q25235": 60}  # a second, a minute, an hour
_YEAR = re.compile(r"[-+][0-9]{4}(?![0-9])")
_MEDIUM = re.compile(r" (film|anime and manga|anime|video game|board game|game)$")
# PHP can write an empty map as [].
_Map = BeforeValidator(lambda value: value or {})


class _Value(BaseModel):
    """The parts that we read of an item, time or quantity value."""

    id: str = ""
    time: str = ""
    amount: str = ""
    unit: str = ""


class _DataValue(BaseModel):
    value: str | _Value


class _Snak(BaseModel):
    datavalue: _DataValue | None = None


class _Statement(BaseModel):
    mainsnak: _Snak
    rank: str = "normal"


class _Label(BaseModel):
    value: str


class _Entity(BaseModel):
    id: str = Field(pattern=r"^\w+$")
    descriptions: Annotated[dict[str, _Label], _Map] = {}
    labels: Annotated[dict[str, _Label], _Map] = {}
    claims: Annotated[dict[str, list[_Statement]], _Map] = {}

    @property
    def label(self) -> str | None:
        label = self.labels.get("en") or self.labels.get("mul")
        return label.value if label else None

    @property
    def page(self) -> str:
        return f"https://www.wikidata.org/wiki/{self.id}"

    def values(self, prop: str) -> list[_Value]:
        """Return the values of the best-ranked statements. An external id comes as an `id`."""
        statements = self.claims.get(prop, [])
        best = "preferred" if any(s.rank == "preferred" for s in statements) else "normal"
        held = (s.mainsnak.datavalue for s in statements if s.rank == best)
        return [_Value(id=h.value) if isinstance(h.value, str) else h.value for h in held if h]

    @property
    def years(self) -> list[int]:
        return [int(year[0]) for v in self.values(_PUBLISHED) if (year := _YEAR.match(v.time))]

    def count(self, prop: str) -> int | None:
        return next((int(n) for v in self.values(prop) if (n := to_number(v.amount))), None)

    @property
    def minutes(self) -> int | None:
        lengths = (
            (to_number(v.amount) or 0) * _MINUTES_IN.get(v.unit.rpartition("/")[2], 0)
            for v in self.values(_DURATION)
        )
        return next((round(length) for length in lengths if length >= 1), None)


class _Entities(BaseModel):
    entities: Annotated[dict[str, _Entity], _Map]


class _Match(BaseModel):
    text: str


class _Hit(BaseModel):
    id: str
    match: _Match


class _NameSearch(BaseModel):
    search: list[_Hit]


class _Page(BaseModel):
    title: str = Field(pattern=r"^Q[0-9]+$")


class _Pages(BaseModel):
    search: list[_Page]


class _IdSearch(BaseModel):
    query: _Pages


async def find(service: Service, title: Title) -> Title | None:
    """Find the item by an id of another source or, failing that, by name, kind and year."""
    ids = {_IDS[source]: id_ for source, id_ in title.aliases if source in _IDS and id_.isalnum()}
    found = await _by_id(service, ids.items(), 2) or [
        entity for entity in await _by_name(service, title) if _fits(entity, title, ids)
    ]
    if len(found) != 1:
        return None
    [entity] = found
    genres = await _entities(service, [value.id for value in entity.values(_GENRE)], "labels")
    others = [(source, entity.values(prop)) for source, prop in _IDS.items()]
    return Title(
        entity.label or title.name,
        title.year if title.year in entity.years else min(entity.years, default=title.year),
        aliases=(("wikidata", entity.id), *((s, v[0].id) for s, v in others if len(v) == 1)),
        facts=Facts(
            tags=tuple(dict.fromkeys(_tag(genre.label) for genre in genres if genre.label)),
            minutes=entity.minutes,
            players=player_range(entity.count(_FEWEST_PLAYERS), entity.count(_MOST_PLAYERS)),
            link=entity.page,
        ),
        kind=title.kind,
        blurb=_blurb(entity),
    )


async def name(service: Service, aliases: Collection[tuple[str, str]]) -> list[Title]:
    """The name and year of each item that has one of these ids, in two requests for them all."""
    wanted = [(source, id_) for source, id_ in aliases if source in _IDS and id_.isalnum()][
        :_AT_ONCE
    ]
    entities = await _by_id(service, [(_IDS[source], id_) for source, id_ in wanted], _PAGE)
    return [
        Title(entity.label, min(entity.years, default=None), ((source, id_),))
        for source, id_ in wanted
        for entity in entities
        if entity.label and id_ in (value.id for value in entity.values(_IDS[source]))
    ]


def _api(service: Service) -> partial[Any]:
    return partial(service.get, "/w/api.php", format="json")


async def _by_id(service: Service, ids: Collection[tuple[str, str]], most: int) -> list[_Entity]:
    if not ids:
        return []
    search = "haswbstatement:" + "|".join(f"{prop}={id_}" for prop, id_ in ids)
    reply: _IdSearch = await _api(service)(
        _IdSearch, action="query", list="search", srsearch=search, srnamespace=0, srlimit=most
    )
    return await _entities(service, [page.title for page in reply.query.search], _WHOLE)


async def _by_name(service: Service, title: Title) -> list[_Entity]:
    reply: _NameSearch = await _api(service)(
        _NameSearch, action="wbsearchentities", search=title.name, language="en", limit=_PAGE
    )
    key = normalise(title.name)
    namesakes = [hit.id for hit in reply.search if normalise(hit.match.text) == key]
    if len(namesakes) == _PAGE and title.year is None:
        return []  # there may be more on the next page
    return await _entities(service, namesakes, _WHOLE)


async def _entities(service: Service, ids: list[str], parts: str) -> list[_Entity]:
    if not ids:
        return []
    reply: _Entities = await _api(service)(
        _Entities,
        action="wbgetentities",
        ids="|".join(ids[:_PAGE]),
        props=parts,
        languages="en|mul",
    )
    return list(reply.entities.values())


def _blurb(entity: _Entity) -> Blurb:
    """Descriptions are in the public domain. Each picture on Commons has a licence of its own."""
    text = entity.descriptions["en"].value if "en" in entity.descriptions else ""
    blurb = Blurb("wikidata", entity.page, text[:1].upper() + text[1:])
    for picture in [*entity.values(_POSTER), *entity.values(_IMAGE)]:
        if 0 < len(name := quote(picture.id.replace(" ", "_"), safe="")) <= _LONGEST_FILE_NAME:
            cover = f"{_COMMONS}/Special:FilePath/{name}?width=330"
            return replace(blurb, cover=cover, cover_page=f"{_COMMONS}/File:{name}")
    return blurb


def _fits(entity: _Entity, title: Title, ids: dict[str, str]) -> bool:
    wanted = _MARKS.get(title.kind or "") or " ".join(_MARKS.values())
    marks = {*entity.claims, *(value.id for value in entity.values(_INSTANCE_OF))}
    return (
        not marks.isdisjoint(wanted.split())
        and (title.year is None or title.year in entity.years)
        and not any(map(entity.values, ids))  # it has such an id, and it was not ours
    )


def _tag(genre: str) -> str:
    """Word a genre as IMDb and MovieLens do, so that one avoided tag covers them all."""
    return _MEDIUM.sub("", genre.casefold()).replace("science fiction", "sci-fi")
