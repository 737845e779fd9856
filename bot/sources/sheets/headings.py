"""What a heading says of its column, before any cell is looked at."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from bot.sources.grid import is_summary, words_of
from bot.sources.sheets.cells import ORDINALS

Best = Literal["high", "low", "places"]
"""The best end of a scale. A heading that says only "rank" leaves room for doubt."""


class Topic(Enum):
    """What a column is about."""

    TITLE = auto()
    MEMBER = auto()
    NAME = auto()
    """A bare "Name", which titles and people both have."""
    SURNAME = auto()
    EMAIL = auto()
    SENT = auto()
    YEAR = auto()
    MINE = auto()
    SCORE = auto()
    VETO = auto()
    SUMMARY = auto()
    OUTSIDE = auto()
    FACT = auto()
    QUESTION = auto()
    OTHER = auto()
    """Perhaps a member or an option."""


LABELS = frozenset({Topic.TITLE, Topic.MEMBER, Topic.NAME, Topic.SENT, Topic.EMAIL})
"""The topics that say whose a row is, or what it is about."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLE_WORDS = _words(
    "title titles titel titre titulo titolo item itemid option options film films filmtitle "
    "movie movies movieid movietitle pelicula game games boardgame spiel jeu juego book books "
    "booktitle buch livre libro anime show restaurant place venue album song candidate idea "
    "destination activity"
)
YEAR_WORDS = _words("year releaseyear released jahr annee ano anno jaar")
MEMBER_WORDS = _words(
    "member members membername user username userid person people who rater reviewer voter player "
    "participant participants respondent attendee friend nickname handle discord whoareyou "
    "mitglied wer nutzer teilnehmer membre miembro usuario utente"
)
_NAME_WORDS = _words("name names nom prenom nombre nome naam namn navn vorname imie имя 名前 이름")
_RANK_WORDS = _words(
    "rank ranks ranked ranking rankings order rang rangfolge reihenfolge platz classement classez"
)
_RATE_WORDS = _words(
    "rate rating ratings score scores stars points grade bewertung wertung punkte sterne nota "
    "puntuacion"
)
_SCORE_WORDS = _RATE_WORDS | _RANK_WORDS | _words("vote votes voto answer verdict")
_MINE_WORDS = _words("my mine me myself i your meine mein ich moi ma mon mi yo")
_OUTSIDE_WORDS = _words(
    "imdb letterboxd lb tmdb rt rotten tomatoes tomatometer rottentomatoes metacritic metascore "
    "goodreads storygraph bgg boardgamegeek geek myanimelist anilist steam yelp tripadvisor google "
    "amazon trakt critics"
)
_REMARK_WORDS = _words(
    "notes note comment comments review remarks feedback thoughts why else suggestions allergies "
    "dietary kommentar anmerkungen commentaire commentaires comentarios"
)
_PRACTICAL_WORDS = _words(
    "guests tickets seats age budget price cost km miles paid netflix streaming seen owned"
)
_FACT_WORDS = (
    _REMARK_WORDS
    | _PRACTICAL_WORDS
    | _words(
        "spread range highest lowest difference "
        "id no nr number index rank position week round season date datum day time watched read "
        "played own done status genre genres tags director author runtime runtimemins length "
        "minutes mins min hours duration pages players minplayers maxplayers plays votes "
        "distance weight complexity link url pickedby chosenby suggestedby addedby host "
        "plusones phone rewatch priority lastmodifiedtime respondentid responseid "
        "collectorid ipaddress datewatched dateadded timesplayed"
    )
)
_TOPICS = {
    Topic.TITLE: TITLE_WORDS,
    Topic.MEMBER: MEMBER_WORDS,
    Topic.NAME: _NAME_WORDS,
    Topic.SURNAME: _words("lastname surname familyname nachname apellido apellidos"),
    Topic.YEAR: YEAR_WORDS,
    Topic.SENT: _words(
        "timestamp starttime completiontime submitted submittedat submissiondate startdate enddate "
        "zeitstempel horodateur horodatage marcatemporal tijdstempel carimbodedatahora"
    ),
    Topic.MINE: _words("myrating yourrating myscore"),
    Topic.FACT: _FACT_WORDS | _words("averagerating averagescore avgrating avgscore"),
}
_BY_NAME = {name: topic for topic, names in _TOPICS.items() for name in names}

_OUT_OF = re.compile(
    r" ?[(\[]?(?:/ ?|\bout of |\b(?:from )?[01] ?(?:-|–|to) ?)(5|10|20|100)"
    r"(?: stars)?[)\]]?[?:]?$",
    re.IGNORECASE,
)
_SPAN = re.compile(
    r"\b(?:[01](?: ?\([^()]*\))? ?(?:-|–|to) ?|out of )(5|10|20|100)\b", re.IGNORECASE
)
_ONE_IS = re.compile(
    r"\b(\d+|low\w*|high\w*) ?(?:[=:(]|is|being|for|as) ?(?:the |your |my )?"
    r"(?:(best|better|top|fav\w*|most|first|love)|worst|worse|least|hate)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" ?\((?!\d{4}\))[^()]*\)")
_GRID = re.compile(r"([^\[\]]*)\[(.+)\]")
_ASKS = re.compile(
    r"(?i:^\W*(?:how (?:many|much|old|often|long|far)|(?:number|no\.|#) of|wie ?viele?|anzahl"
    r"|combien|cu[aá]nt[oa]s)\b)|\b(?:you|your|du|vous|tu)\b.*\?|(?i:^any\b).*\?"
)
_CHOICE = _words("choice pick preference pref favourite favorite rank place wahl choix opcion")
_PLACE = re.compile(r"(\d\d?)(?:st|nd|rd|th|er|e|a|o)?")
_LONGEST = 600


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading, taken apart."""

    text: str
    topic: Topic
    subject: str
    """What is left without the scale: a member or an option, if it is either."""
    question: str | None = None
    """The question of a form's grid, whose row is the `subject`."""
    out_of: float | None = None
    best: Best | None = None
    place: int | None = None
    """Of a column such as "2nd choice"."""


def read_heading(text: str) -> Heading:
    text = " ".join(text[:_LONGEST].split())
    if grid := _GRID.fullmatch(text):
        question, row = grid[1].strip(), grid[2].strip()
        if row.endswith(("] [Score", "] [Feedback")):  # of a form that is a quiz
            return Heading(text, Topic.FACT, text)
        if not _OUT_OF.fullmatch(f"[{row}]"):
            out_of, place = (
                _without_scale(question)[1] or scale_in(question),
                _place(words_of(row), alone=True),
            )
            return Heading(text, Topic.OTHER, row, question, out_of, best_in(question), place)
    subject, out_of = _without_scale(text)
    words = words_of(_ASIDE.sub("", subject))
    topic = _topic(subject, words)
    return Heading(text, topic, subject, None, out_of, best_in(text), _place(words))


def best_in(text: str) -> Best | None:
    """Which end of the scale a heading or a note calls the best."""
    if said := _ONE_IS.search(text):
        low = said[1] in {"0", "1"} or said[1].lower().startswith("low")
        return "low" if low == bool(said[2]) else "high"
    words = words_of(text)
    if not _RATE_WORDS.isdisjoint(words):
        return "high"
    return None if _RANK_WORDS.isdisjoint(words) else "places"


def scale_in(question: str) -> float | None:
    """The top score in such words as "Rate these from 1 (worst) to 5 (best)"."""
    found = _SPAN.search(question)
    return float(found[1]) if found else None


def whose(heading: Heading) -> str:
    """The member in a heading such as "Ana rank", "Ana's score" or "Rating (Ana)"."""
    parts = [
        part.strip("()[]:-–")
        for part in _ONE_IS.sub("", heading.subject).replace("_rank", " rank").split()
    ]
    kept = [part for part in parts if part and part.casefold() not in _SCORE_WORDS]
    if not kept or parts == kept:
        return heading.subject
    return re.sub("['’][sS]?$", "", " ".join(kept))


def names_no_member(heading: Heading) -> bool:
    """Whether it is like "Ana's notes", "On Netflix" or "Seen it?"."""
    telling = _REMARK_WORDS | _PRACTICAL_WORDS
    return heading.text.endswith("?") or not telling.isdisjoint(words_of(heading.text))


def is_remark(heading: Heading) -> bool:
    return not _REMARK_WORDS.isdisjoint(words_of(heading.text))


def _without_scale(text: str) -> tuple[str, float | None]:
    found = _OUT_OF.search(text)
    return (text[: found.start()], float(found[1])) if found else (text, None)


def _topic(text: str, words: list[str]) -> Topic:
    name, has = "".join(words), set(words)
    if text == "#":
        return Topic.FACT
    if name in _BY_NAME:
        return _BY_NAME[name]
    if not words:
        return Topic.OTHER
    tests = {
        Topic.MINE: has & _MINE_WORDS and has <= _MINE_WORDS | _SCORE_WORDS and name != "i",
        Topic.SCORE: has <= _SCORE_WORDS or (has & _RATE_WORDS and words[-1] in {"it", "this"}),
        Topic.SUMMARY: is_summary(text),
        Topic.OUTSIDE: has & _OUTSIDE_WORDS and len(has - _OUTSIDE_WORDS - _SCORE_WORDS) < 2,
        Topic.VETO: has & {"veto", "vetoes", "vetos", "vetoed"},
        Topic.EMAIL: "email" in name,
        Topic.TITLE: has & TITLE_WORDS and has <= TITLE_WORDS | {"name", "of", "the"},
        Topic.MEMBER: has & (_NAME_WORDS | {"username", "nickname"}),
        Topic.QUESTION: _ASKS.search(text),
        # Titles have capitals: "Extra tickets" is none, and "The Age of Innocence" is one.
        Topic.FACT: text[1:].islower() and has & _PRACTICAL_WORDS,
    }
    return next((topic for topic, holds in tests.items() if holds), Topic.OTHER)


def _place(words: list[str], *, alone: bool = False) -> int | None:
    """Read "1st choice", "Choice 2" or "What is your third pick?"."""
    places = [
        int(found[1]) if found else ORDINALS[word]
        for word in words
        if (found := _PLACE.fullmatch(word)) or word in ORDINALS
    ]
    bare = len(words) == 1 and (alone or not words[0].isdecimal())
    return places[0] if len(places) == 1 and (bare or _CHOICE.intersection(words)) else None
