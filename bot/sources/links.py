"""What the address of a film's, game's or book's page says about it."""

import re
from datetime import date
from urllib.parse import quote, unquote

from bot.sources.titles import Facts, Title

_SITES = {
    "imdb": (
        r"imdb\.com/(?:[a-z-]{2,5}/)?title/(?P<id>tt\d{7,10})",
        "https://www.imdb.com/title/{id}/",
    ),
    "letterboxd": (
        r"letterboxd\.com/(?:\w{1,40}/)?film/(?P<slug>[a-z0-9-]{1,150})",
        "https://letterboxd.com/film/{slug}/",
    ),
    "boxd": (r"boxd\.it/(?P<code>[a-z0-9]{1,12})", "https://boxd.it/{code}"),
    "bgg": (
        r"boardgamegeek\.com/boardgame(?:expansion)?/(?P<id>\d{1,9})(?:/(?P<slug>[\w%-]{1,200}))?",
        "https://boardgamegeek.com/boardgame/{id}",
    ),
    "goodreads": (
        r"goodreads\.com/(?:[a-z]{2}/)?book/show/(?P<id>\d{1,12})(?:[.-](?P<slug>[\w%-]{1,200}))?",
        "https://www.goodreads.com/book/show/{id}",
    ),
    "mal": (
        r"myanimelist\.net/anime/(?P<id>\d{1,9})(?:/(?P<slug>[\w%-]{1,200}))?",
        "https://myanimelist.net/anime/{id}",
    ),
    "steam": (
        r"store\.steampowered\.com/app/(?P<code>\d{1,9})(?:/(?P<slug>[\w%-]{1,200}))?",
        "https://store.steampowered.com/app/{code}/",
    ),
    "tmdb": (
        r"themoviedb\.org/(?P<code>(?:movie|tv)/\d{1,9})(?:-(?P<slug>[\w%-]{1,200}))?",
        "https://www.themoviedb.org/{code}",
    ),
}
_ADDRESS = r"(?<![^\s(<])<?(?:https?://)?(?:(?:www|m)\.)?{}(?![\w-])[^\s<>()]*>?"
_PATTERNS = {
    site: re.compile(_ADDRESS.format(path), re.IGNORECASE | re.ASCII)
    for site, (path, _) in _SITES.items()
}
_ARTICLE = re.compile(
    _ADDRESS.format(
        r"(?P<language>[a-z]{2,3})\.(?:m\.)?wikipedia\.org/wiki/"
        r"(?P<page>[^\s<>()#?]{1,300}+(?:\([^\s()]{1,60}\)[^\s<>()#?]{0,100})?)"
    ),
    re.IGNORECASE,
)
# Wikipedia tells namesakes apart in brackets: Heat (1995 film).
_ASIDE = re.compile(r"(.+) \((?:(\d{4}) )?[^()]*\)")
# Letterboxd tells namesakes apart by their year, and then by a count.
_DATED = re.compile(r"(.+)-((?:18[89]|19\d|20\d)\d)(?:-\d)?")
_SMALL_WORDS = frozenset(
    ["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "vs", "with"]
)
_NUMERAL = re.compile("x{0,2}(?:ix|iv|v?i{0,3})")


def read_link(entry: str, today: date) -> tuple[str, Title] | None:
    """What was typed beside such a link, and the linked title. Its name may be empty."""
    for site, pattern in _PATTERNS.items():
        if found := pattern.search(entry):
            parts = found.groupdict()
            slug, year = parts.get("slug") or "", None
            dated = _DATED.fullmatch(slug) if site == "letterboxd" else None
            if dated and int(dated[2]) <= today.year + 2:
                slug, year = dated[1], int(dated[2])
            title = Title(
                _name(slug),
                year,
                aliases=((site, parts["id"].lower()),) if "id" in parts else (),
                facts=Facts(link=_SITES[site][1].format(**parts)),
            )
            return _beside(entry[: found.start()], entry[found.end() :]), title
    if found := _ARTICLE.search(entry):
        return _beside(entry[: found.start()], entry[found.end() :]), _article(found)
    return None


def _article(found: re.Match[str]) -> Title:
    page = unquote(found["page"])
    link = f"https://{found['language'].lower()}.wikipedia.org/wiki/{quote(page)}"
    name, year = " ".join(page.replace("_", " ").split()), None
    if aside := _ASIDE.fullmatch(name):
        name, year = aside[1], int(aside[2]) if aside[2] else None
    return Title(name, year, facts=Facts(link=link))


def _beside(before: str, after: str) -> str:
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1].strip(), after[1:]
        before = before[1:-1] if before[:1] + before[-1:] == "[]" else before
    return before.strip(" -–—:|") or after.strip(" -–—:|")


def _name(slug: str) -> str:
    # An apostrophe becomes a separator in some addresses: Ender_s_Game.
    spelt = re.sub(r"(?<=[a-z])[-_](?=(?:s|t|ll|re|ve)(?:[-_]|$))", "'", unquote(slug))
    words = re.sub(r"[-_\s]+", " ", spelt).split()
    if not spelt.islower():
        return " ".join(words)
    return " ".join(_capitalised(word, is_first=not place) for place, word in enumerate(words))


def _capitalised(word: str, *, is_first: bool) -> str:
    if _NUMERAL.fullmatch(word):
        return word.upper()
    return word if word in _SMALL_WORDS and not is_first else word[0].upper() + word[1:]
