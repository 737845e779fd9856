"""Forms, ranks, words, ticks and formulas: what is taken, what is left out, and what is asked."""

import csv
import io
import random

import pytest

from bot.sources.answers import answers_by_member, answers_of
from bot.sources.files import read_file, read_titles
from bot.sources.reading import NO_HINTS, Ambiguity, Hints, SourceError
from tests.sources import made_up
from tests.sources.sheets import FORMS, GRID, TABLES

SHEETS = FORMS | TABLES


def read(text, hints=NO_HINTS):
    return read_file("sheet.csv", text.encode(), hints)


def stars(text, hints=NO_HINTS):
    return answers_of(read(text, hints))


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a second answer", {"Heat": 3, "Alien": 5}),
        ("a second answer, newest first", {"Heat": 3, "Alien": 5, "Up": 1}),
        ("ranks", {"Heat": 4, "Alien": 5, "Up": 3}),
        ("a scale that runs down", {"Heat": 2, "Alien": 4}),
        ("words", {"Heat": 3, "Alien": 5, "Up": 1}),
        ("yes, maybe, no", {"Heat": 5, "Alien": 5, "Up": 1}),
        ("choices", {"Heat": 4, "Alien": 5, "Up": 3}),
        ("ticks and crosses", {"Heat": 4, "Alien": 4, "Up": 2}),
    ],
)
def test_answers_come_to_these_stars(name, expected):
    assert stars(SHEETS[name])["Ana"] == expected


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        ("guests and remarks", "“How many guests are you bringing?”, “Are you coming?”"),
        ("a second answer", "“Ana” in row 2 (replaced by a later answer)"),
        ("a grand total", "“Grand Total” in row 5 (a total or mean)"),
        ("a total with no label", "row 5 (worked out from the others)"),
        ("scores from elsewhere", "“Overall” (a total or mean)"),
        ("scores from elsewhere", "“Letterboxd”, “IMDb score”, “RT %” (scores from elsewhere)"),
        ("a mean called Rating", "“Rating” (worked out from the others)"),
        ("errors and remarks", "“Snacks” (mostly text)"),
        ("errors and remarks", "row 2 under “Bo”, row 4 under “Cy” (a spreadsheet error)"),
    ],
)
def test_what_is_left_out_is_said(name, left_out):
    assert left_out in "\n".join(read(SHEETS[name]).sheet.left_out)


def test_a_workbooks_error_cell_is_said_too():
    rows = made_up.sheet_data([["Title", "Ana"], ["Heat", "4"]])
    rows += '<row><c t="inlineStr"><is><t>Up</t></is></c><c t="e"><v>#DIV/0!</v></c></row>'
    left_out = read_file("a.xlsx", made_up.workbook(rows)).sheet.left_out
    assert left_out == ("row 3 under “Ana” (a spreadsheet error)",)


def test_a_veto_is_a_veto_and_seen_it_is_no_rating():
    cy = answers_by_member(read(TABLES["vetoes"]))["Cy"]
    assert (cy.vetoes, cy.stars) == (["Heat"], {"Heat": 1, "Alien": 3})


def test_seen_it_is_not_a_blank_beside_a_tick():
    assert stars("Title,Ana,Bo\nHeat,x,\nAlien,seen it,\nUp,,x")["Ana"] == {"Heat": 4, "Up": 2}


def test_responses_without_names_are_a_member_each():
    rows = "1/5/2027 19:02:11,3,5,1\n1/5/2027 19:12:40,2,4,3"
    assert list(stars(f"Timestamp,{GRID}\n{rows}")) == ["Response 1", "Response 2"]


def test_addresses_tell_namesakes_apart():
    rows = "a@example.org,Sam,3,5,1\nb@example.org,Sam,2,4,3\nA@example.org,Sammy,1,5,1"
    heat = {name: own["Heat"] for name, own in stars(f"Email,Name,{GRID}\n{rows}").items()}
    assert heat == {"Sam": 1, "Sam (2)": 2}


@pytest.mark.parametrize("heading", ["Mine", "Me", "My score", "My rating /5"])
def test_mine_is_the_senders(heading):
    alone = read(f"Title,{heading}\nHeat,5").only("Zed")
    beside = read(f"Title,{heading},Bo\nHeat,5,2").only("Zed")
    assert [r.stars for r in alone.rated] == [r.stars for r in beside.rated] == [5]


def test_titles_that_look_like_headings_stay_titles():
    titles = ["Total Recall", "Mean Girls", "Who Framed Roger Rabbit?", "Your Name", "The Score"]
    titles += ["1917", "How to Train Your Dragon", "Second Act", "First Man", "You've Got Mail"]
    scores = [[4] * len(titles), [5, 2] * (len(titles) // 2)]
    down = written([["Member", *titles], ["Ana", *scores[0]], ["Bo", *scores[1]]])
    across = written([["Title", "Ana", "Bo"], *zip(titles, *scores, strict=True)])
    assert list(stars(down)["Ana"]) == list(stars(across)["Ana"]) == titles


PLACES = "Title,Ana,Bo\nHeat,1,2\nAlien,2,1\nUp,3,4\nCars,4,3"
MEAN = "Title,Ana,Bo,Zed\nHeat,5,3,4\nAlien,1,3,2\nUp,2,4,3\nCars,5,1,3"
FINE = {"Heat": 5, "Up": 3, "Cars": 3, "Jaws": 1}
GRIDS = "Timestamp,Name,Films [Heat],Films [Up],Days [Fri],Days [Sat]\n1/5/2027 9:00,Ana,5,1,2,4"
COMMAS = 'Name,Films\nAna,"Paris, Texas, Up"\nBo,"Paris, Texas"\nCy,Up'


@pytest.mark.parametrize(
    ("text", "label", "member", "expected"),
    [
        (",Heat,Alien\nAna,5,3", "Ana", "Ana", {"Heat": 5, "Alien": 3}),
        (",Zed,Quin\nHeat,5,3", "Zed, Quin", "Quin", {"Heat": 3}),
        (PLACES, "1 is the best", "Bo", {"Heat": 4.333, "Alien": 5, "Up": 3, "Cars": 3.667}),
        (PLACES, "1 is the worst", "Bo", {"Heat": 2, "Alien": 1, "Up": 4, "Cars": 3}),
        ("Title,Ana\nHeat,15\nUp,12", "Out of 20", "Ana", {"Heat": 3.75, "Up": 3}),
        (MEAN, "Count it", "Zed", {"Heat": 4, "Alien": 2, "Up": 3, "Cars": 3}),
        (MEAN, "Leave it out", "Zed", None),
        (GRIDS, "Days", "Ana", {"Fri": 2, "Sat": 4}),
        (COMMAS, "One title", "Bo", {"Paris, Texas": 4, "Up": 2}),
        (COMMAS, "Two titles", "Bo", {"Paris": 4, "Texas": 4, "Up": 2}),
        ("Title,Zed,Quin,Rating\nHeat,5,4,1", "Rating", "Member", {"Heat": 1}),
        ("Title,Zed,Quin,Rating\nHeat,5,4,1", "Those beside it", "Zed", {"Heat": 5}),
        ("Title,Ana\nHeat,5\nUp,nah mate\nCars,Nah mate\nJaws,1", "Fine", "Ana", FINE),
        ("Name,Keen? [Heat],Keen? [Up]\nAna,Yes,Go on then", "Veto", "Ana", {"Heat": 5, "Up": 1}),
        ("Title,Ana,Bo,Max\nHeat,5,1,5\nUp,2,4,4\nCars,1,2,2", "Leave it out", "Max", None),
        ("Member,Heat,Staying late?\nAna,5,4", "Leave it out", "Ana", {"Heat": 5}),
    ],
)
def test_a_doubt_is_asked_about_and_the_answer_settles_it(text, label, member, expected):
    with pytest.raises(Ambiguity) as doubt:
        read(text)
    [choice] = [choice for choice in doubt.value.choices if choice.label == label]
    scale = 5 if label == "Rating" else None
    assert stars(text, Hints(scale).answered(choice)).get(member) == expected


@pytest.mark.parametrize("heading", ["Slices of pizza", "Chairs needed", "Euros per head"])
def test_a_count_among_a_forms_titles_is_asked_about(heading):
    with pytest.raises(Ambiguity, match="a title or another question"):
        read(f"Timestamp,Name,Heat,Up,{heading}\n1/5/2027 19:02,Ana,2,4,5\n1/5/2027 19:03,Bo,3,4,4")


@pytest.mark.parametrize("header", ["First pick,Backup", "Favourite,Second choice"])
def test_a_fallback_is_a_second_choice(header):
    own = stars(f"Name,{header}\nAna,Alien,Heat\nBo,Up,Alien")["Ana"]
    assert own["Alien"] > own["Heat"] > own["Up"]


def test_a_hedged_score_is_that_score():
    assert stars("Title,Ana\nHeat,3?\nAlien,4ish\nUp,~5\nJaws,dunno") == {
        "Ana": {"Heat": 3, "Alien": 4, "Up": 5}
    }


def test_places_beside_scores_are_refused():
    with pytest.raises(SourceError, match="“Ana rank” holds places and “Bo score” holds scores"):
        read("Title,Ana rank,Bo score\nHeat,1,5\nUp,2,3")


def test_a_misspelt_heading_is_refused():
    with pytest.raises(SourceError, match="No column is headed “Anna”"):
        read(PLACES, Hints(skip=("Anna",)))


@pytest.mark.parametrize(
    "text",
    [
        "Title,Seen,Owned\nHeat,x,yes\nAlien,,no",
        "Rank,Title,Priority\n1,Heat,2\n2,Alien,1",
        "Title,Ana,Bo\nHeat,1,2\nAlien,2,1",
        "Name,Netflix\nHeat,yes\nAlien,no",
        "Name,Year\nHeat,\nAlien,",
        "Member,Heat,Alien\nAna,1,2\nBo,2,1",
        ",Ana,Bo\nHeat,x,x\nAlien,,",
        "Name,Film series,Genres\nHeat,none yet,crime;drama\nAlien,Aliens,horror",
        "Heat\nAlien",
    ],
)
def test_a_backlog_takes_a_tables_titles_and_asks_nothing(text):
    assert [title.name for title in read_titles("list.csv", text.encode()).candidates] == [
        "Heat",
        "Alien",
    ]


def test_a_typed_list_whose_titles_end_like_answers_stays_a_list():
    titles = ["Crazy, Stupid, Love", "Eat, Pray, Love", "No, No, Nanette"]
    assert list(map(str, read_titles("list.txt", "\n".join(titles).encode()).candidates)) == titles


@pytest.mark.parametrize("seed", range(40))
def test_whatever_stands_beside_the_ratings_they_are_read_back(seed):
    draw = random.Random(seed)
    people = draw.sample(["Zed", "Quin", "Ngozi", "千尋", "xX_orc_Xx", "Mary Ann"], 3)
    titles = draw.sample(["Heat", "Paris, Texas", "1917", "Up", "Dune (1984)", "Airplane!"], 4)
    given = {who: {title: draw.choice([1, 4, 5, 5]) for title in titles} for who in people}
    write = draw.choice([str, "{}/5".format, lambda n: "★" * n, WORDS.get])
    if draw.random() < 0.5:
        stem = draw.choice(["Rate these [{}]", "{}", "How would you rate {}?", "Rate these.{}"])
        columns = [[stem.format(t), *(write(given[p][t]) for p in people)] for t in titles]
        extras = [["How many are you bringing?", 5, 0, 5], ["Comments", "ok", "so long", "a b"]]
        labels = [["Timestamp", *["5.1.2027 19:02:11"] * 3], ["Your name", *people]]
    else:
        columns = [[who, *map(write, given[who].values())] for who in people]
        extras = [["Overall", 5, 5, 5, 5], ["IMDb", 7.1, 8, 6, 9], ["Snack", *"abcd"]]
        labels = [["Film", *titles]]
    for extra in draw.sample(extras, draw.randint(0, 2)):
        columns.insert(draw.randint(0, len(columns)), extra)
    rows = zip(*labels, *columns, strict=True)
    assert stars(written(rows, delimiter=draw.choice(",;\t"))) == given


WORDS = {1: "Really not", 4: "Like it", 5: "Love it"}
