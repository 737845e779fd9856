import csv
import gzip
import io
import json

import pytest

from bot.sources.files import read_file
from bot.sources.reading import SourceError
from bot.sources.titles import Facts, Title
from tests.sources import made_up


def read(text, name="file.csv"):
    return read_file(name, text.encode())


def stars(reading):
    return {str(rating.title): rating.stars for rating in reading.rated}


@pytest.mark.parametrize("source", made_up.FILES)
def test_a_file_is_recognised_by_its_content_whether_packed_or_not(source):
    data = made_up.FILES[source].encode()
    reading = read_file("upload", data)
    assert reading.source == source
    assert read_file("upload.gz", gzip.compress(data)) == reading
    assert read_file("upload.zip", made_up.zipped({"inner": data})) == reading


def test_letterboxd_gives_stars_and_links():
    reading = read(made_up.LETTERBOXD)
    assert list(stars(reading).values()) == [4.5, 1, 3, 5]
    assert reading.rated[1].title.aliases == (("letterboxd", "aa2"),)


def test_a_letterboxd_zip_gives_only_its_ratings_and_watchlist():
    files = {
        "export/deleted/ratings.csv": made_up.LETTERBOXD.replace("Solaris", "Deleted"),
        "export/profile.csv": "Username,Email Address\nana,ana@example.org",
        "export/ratings.csv": made_up.LETTERBOXD,
        "export/watchlist.csv": made_up.WATCHLIST,
    }
    reading = read_file("export.zip", made_up.zipped(files))
    assert reading.rated == read(made_up.LETTERBOXD).rated
    assert list(map(str, reading.wanted)) == ["Stalker (1979)"]


def test_watched_films_are_not_wanted():
    assert read(made_up.WATCHLIST, "Watchlist (1).csv").wanted
    assert read(made_up.WATCHLIST, "watched.csv").skipped == {"unrated": 1}


def test_a_diary_keeps_the_last_score_and_no_link_to_the_members_entries():
    reading = read(
        "Name,Year,Letterboxd URI,Rating,Watched Date\n"
        "Heat,1995,https://boxd.it/e1,3,\nHeat,1995,https://boxd.it/e2,4,\nHeat,1995,,,\n"
    )
    assert [(r.title, r.score) for r in reading.rated] == [(Title("Heat", 1995, kind="film"), 4)]
    assert reading.skipped == {"duplicate": 1, "unrated": 1}


def test_lists_from_letterboxd_and_imdb_are_wanted():
    letterboxd = "Date,Name,URL\n,Noir,\n\nPosition,Name,Year,URL\n1,Laura,1944,https://boxd.it/c1"
    imdb = "Position,Const,Title,Year,Your Rating\n1,tt0000014,Laura,1944,"
    assert [str(read(text).wanted[0]) for text in (letterboxd, imdb)] == ["Laura (1944)"] * 2


def test_imdb_in_german_gives_original_titles_facts_and_kinds():
    reading = read(made_up.IMDB)
    film, game = reading.rated
    facts = Facts(("thriller", "sci-fi"), 124, link="https://www.imdb.com/title/tt0000011/")
    aliases = (("imdb", "tt0000011"),)
    assert film.title == Title("Der weiße Hai", 1975, aliases, ("Jaws",), facts, "film")
    assert (film.score, film.stars, game.title.kind) == (8, 4, "video-game")
    assert reading.skipped == {"tv_episode": 1}


def test_a_collection_offers_a_backlog_its_wanted_and_owned_games():
    reading = read(made_up.BGG)
    assert stars(reading) == {"Flügelschlag (2019)": 3.75}
    assert [(game.name, game.facts.players, game.facts.minutes) for game in reading.candidates] == [
        ("Hive", (2, 2), 20),
        ("Flügelschlag", (1, 5), 70),
        ("Werewolf", (8, 999), None),
    ]


def test_goodreads_gives_the_isbn_and_the_title_without_its_series():
    reading = read(made_up.GOODREADS)
    book = reading.rated[0].title
    assert (book.year, book.other_names) == (1987, ("Mort",))
    assert book.aliases == (("goodreads", "201"), ("isbn", "9780000000019"))
    assert list(map(str, reading.wanted)) == ["Emma (2003)"]


def test_myanimelist_gives_scores_and_plans():
    reading = read(made_up.MAL)
    assert stars(reading) == {"Mushishi": 4.5}
    assert reading.wanted[0].aliases == (("mal", "302"),)


def test_our_own_export_keeps_kinds_apart():
    assert [(r.title.kind, r.title.aliases, r.stars) for r in read(made_up.PALAVER).rated] == [
        ("film", (("a", "1"),), 2),
        ("book", (), 4.5),
        ("restaurant", (), 3),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("- Paris, Texas\n\n2. Dune (1984)\nDUNE (1984)", "list.txt"),
        ('Year,Film,Notes\n,"Paris, Texas",slow\n1984,Dune,', "list.csv"),
    ],
)
def test_titles_without_scores_are_a_list(text, name):
    assert read(text, name).candidates == [Title("Paris, Texas"), Title("Dune", 1984)]


def rewritten(text, change=lambda rows: rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return out.getvalue()


def decimal_commas(rows):
    return [[c.replace(".", ",") if c[:1].isdigit() else c for c in row] for row in rows]


RESAVES = {
    "semicolons": lambda text: rewritten(text, decimal_commas, delimiter=";").encode(),
    "tabs in UTF-16": lambda text: rewritten(text, delimiter="\t").encode("utf-16"),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "all quoted": lambda text: rewritten(text, quoting=csv.QUOTE_ALL).encode(),
    "title rows": lambda text: f"Our club\nSaved,1 May 2025\n\n{text}".encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n").encode(),
    "a total": lambda text: f"{text}Total,3\n".encode(),
    "a margin": lambda text: rewritten(text, lambda rows: [["", *r, ""] for r in rows]).encode(),
    "xlsx": lambda text: made_up.workbook(made_up.sheet_data(csv.reader(io.StringIO(text)))),
}


@pytest.mark.parametrize("source", made_up.TABLES)
@pytest.mark.parametrize("resave", RESAVES)
def test_a_resaved_file_reads_the_same(source, resave):
    text = made_up.TABLES[source]
    assert read_file("file.csv", RESAVES[resave](text)) == read(text)


@pytest.mark.parametrize("source", ["imdb", "bgg", "goodreads"])
def test_capital_headings_and_the_windows_code_page_read_the_same(source):
    header, rest = made_up.TABLES[source].split("\n", 1)
    resaved = f"{header.upper()}\n{rest}".encode("cp1252")
    assert read_file("file.csv", resaved) == read(made_up.TABLES[source])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (made_up.LETTERBOXD.replace("4.5", "9"), "Row 2 has the rating “9”"),
        (made_up.LETTERBOXD.replace('"Paris, Texas"', "Paris, Texas"), "Row 4 has more cells"),
        (made_up.LETTERBOXD.replace('Texas"', "Texas"), "Row 4 opens a quote"),
        (made_up.LETTERBOXD.replace("Rashōmon", ""), "Row 5 has no title"),
        (made_up.MAL[:-30], "XML is broken"),
        (made_up.MAL.replace("anime>", "manga>"), "manga list"),
        ("<!DOCTYPE html><html>Sign in</html>", "web page"),
        (made_up.PALAVER.replace("4.5", "9"), "ratings.1.stars"),
        (json.dumps({"palaver": 2, "ratings": []}), "palaver: Input should be 1"),
        ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not text"),
        ("Title,Ana,Bo\n", "no titles"),
        ("", "no titles"),
    ],
    ids=lambda value: value[:25],
)
def test_an_unreadable_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(SourceError, match=cause):
        read(text)
