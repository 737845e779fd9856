"""Wikidata, Open Library and TMDB on loopback, with made-up ids in the services' documented shapes.

Use `async with serving() as stub`, and give `stub.url` to the code as its base URL.
"""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.test_utils import TestServer


def statement(value, rank="normal"):
    snak = {"snaktype": "somevalue"}
    if value is not None:
        snak = {"snaktype": "value", "datavalue": {"value": value}}
    return {"mainsnak": snak, "type": "statement", "rank": rank}


def item(id_, rank="normal"):
    return statement({"entity-type": "item", "id": id_, "numeric-id": int(id_[1:])}, rank)


def released(year):
    return statement({"time": f"+{year}-00-00T00:00:00Z", "precision": 9})


def quantity(amount, unit=None, rank="normal"):
    unit = f"http://www.wikidata.org/entity/{unit}" if unit else "1"
    return statement({"amount": f"+{amount}", "unit": unit}, rank)


FILM, MINUTE, HOUR = item("Q11424"), "Q7727", "Q25235"
ENTITIES = {
    "Q901": (
        "Heat",
        {
            "P31": [FILM],
            "P345": [statement("tt0000901")],
            "P577": [released(1996), released(1995)],
            "P18": [statement("Heat (1995) premiere.jpg")],
            "P2047": [quantity(188, MINUTE), quantity(170, MINUTE, "preferred")],
            "P136": [item("Q911"), statement(None), item("Q912", "deprecated")],
        },
    ),
    "Q902": ("heat", {"P625": [statement({"latitude": 1.5, "longitude": 2})]}),
    "Q903": ("Heathers", {"P31": [FILM]}),
    "Q904": ("Dune", {"P31": [FILM], "P577": [released(1984)], "P136": [item("Q912")]}),
    "Q905": ("Dune", {"P31": [FILM], "P577": [released(2021)]}),
    "Q906": (
        "Dune",
        {
            "P2339": [statement("906")],
            "P1872": [quantity(2)],
            "P1873": [quantity(6)],
            "P2047": [quantity(3, HOUR)],
        },
    ),
    "Q907": ("Mushishi", {"P4086": [statement("907")]}),
    "Q908": ("Myst", {"P31": [item("Q7889")], "P577": [released(1993)]}),
    "Q911": ("crime film", {}),
    "Q912": ("science fiction film", {}),
}
WORKS = [
    {
        "key": "/works/OL1W",
        "title": "Mort",
        "first_publish_year": 1987,
        "author_key": ["OL1A"],
        "subject": ["Fiction, fantasy, general", "Large type books", "Humor"],
        "author_name": ["Terry Pratchett"],
        "cover_i": 77,
        "isbn": ["9780000000019"],
    },
    {"key": "/works/OL2W", "title": "Mort", "first_publish_year": 2001, "author_key": ["OL1A"]},
    {"key": "/works/OL3W", "title": "Mort: the play", "author_key": ["OL2A"]},
    {"key": "/works/OL4W", "title": "Home", "first_publish_year": 2008, "author_key": ["OL3A"]},
    {"key": "/works/OL5W", "title": "Home", "first_publish_year": 2012, "author_key": ["OL4A"]},
]
TMDB_TOKEN = "tmdb-secret-token"
FILMS = [
    {"id": 91, "title": "Heat", "overview": "A *thief* and a cop.", "poster_path": "/h.jpg"},
    {"id": 92, "title": "Dune", "overview": "Sand.", "poster_path": None},
    {"id": 93, "title": "Dune", "overview": "More sand.", "poster_path": None},
]


def wikidata(query):
    assert query["format"] == "json"
    match query["action"]:
        case "wbsearchentities":
            assert query["language"]
            hits = [
                {"id": id_, "label": label, "match": {"type": "label", "text": label}}
                for id_, (label, _) in ENTITIES.items()
                if label.casefold().startswith(query["search"].casefold())
            ]
            return {"search": hits[: int(query.get("limit", 7))], "success": 1}
        case "wbgetentities":
            parts = query["props"].split("|")
            return {"entities": {id_: entity(id_, parts) for id_ in query["ids"].split("|")}}
        case "query":
            terms = query["srsearch"].removeprefix("haswbstatement:").split("|")
            pairs = [term.split("=") for term in terms]
            pages = [
                {"ns": 0, "title": id_}
                for id_, (_, claims) in ENTITIES.items()
                if any(statement(value) in claims.get(prop, []) for prop, value in pairs)
            ]
            return {"batchcomplete": "", "query": {"search": pages}}


def entity(id_, parts):
    label, claims = ENTITIES[id_]
    whole = {"labels": {"en": {"language": "en", "value": label}}, "claims": claims or []}
    described = {"en": {"language": "en", "value": "1995 film by Michael Mann"}}
    whole["descriptions"] = described if id_ == "Q901" else []
    return {"type": "item", "id": id_} | {part: whole[part] for part in parts}


def open_library(query):
    def matches(work):
        if "isbn" in query:
            return query["isbn"] in work.get("isbn", [])
        return query["title"].casefold() in work["title"].casefold()

    fields = query["fields"].split(",")
    docs = [
        {name: work[name] for name in fields if name in work} for work in filter(matches, WORKS)
    ]
    return {"numFound": len(docs), "start": 0, "docs": docs}


def tmdb(request):
    if request.headers.get("Authorization") != f"Bearer {TMDB_TOKEN}":
        return web.json_response({"status_code": 7, "success": False}, status=401)
    if request.path == "/3/search/movie":
        found = [film for film in FILMS if request.query["query"] in film["title"]]
        return web.json_response({"page": 1, "results": found})
    assert request.query["external_source"] == "imdb_id"
    return web.json_response({"movie_results": FILMS[: request.path == "/3/find/tt0000901"]})


@dataclass
class Stub:
    url: str = ""
    requests: list[web.Request] = field(default_factory=list)
    delay: float = 0
    """Seconds to wait before each reply."""
    replies: list[web.Response] = field(default_factory=list)
    """Sent first, one a request, in place of the true answers."""

    async def answer(self, request):
        self.requests.append(request)
        await asyncio.sleep(self.delay)
        if self.replies:
            return self.replies.pop(0)
        if request.path.startswith("/3/"):
            return tmdb(request)
        assert "Authorization" not in request.headers
        service = {"/w/api.php": wikidata, "/search.json": open_library}[request.path]
        return web.json_response(service(request.query))


@asynccontextmanager
async def serving():
    stub, app = Stub(), web.Application()
    app.router.add_get("/{path:.*}", stub.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        stub.url = str(server.make_url(""))
        yield stub
