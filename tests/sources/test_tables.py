import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.sources.files import read_file
from bot.sources.reading import Hints, SourceError
from tests.sources import made_up


def read(text, scale=None):
    return read_file("table.csv", text.encode(), Hints(scale))


def stars(reading):
    return {(rating.member, str(rating.title)): rating.stars for rating in reading.rated}


@pytest.mark.parametrize(
    "text",
    [
        "Title,Ana,Bo\nHeat,5,2\n1917,3,",
        ",Ana,Bo\nHeat,5,2\n1917,3,-",
        "Was,Ana,Bo\nHeat,5,2\n1917,3,n/a",
        "#,Date,Film,Picked by,Ana,Bo,Average,Notes\n1,3 May,Heat,Bo,5,2,3.5,long\n2,,1917,,3,,3,",
        "Member,Heat,1917\nAna,5,3\nBo,2,\nAverage,3.5,3",
        "Rating,Who,Movie\n5,Ana,Heat\n2,Bo,Heat\n3,ANA,1917",
        "Name,Film,Stars\nAna,Heat,★★★★★\nBo,Heat,2 stars\nAna,1917,⭐⭐⭐",
        "Wer;Titel;Note\nAna;Heat;10\nBo;Heat;4,0\nAna;1917;6",
        "Title,Ana,Bo\nHeat,100%,2/5\n1917,6 out of 10,",
        "Title,Ana (out of 20),Bo /5\nHeat,20,2\n1917,12,",
        "| Title | Ana | Bo |\n|---|---|---|\n| Heat | 5 | 2 |\n| 1917 | 3 | |",
    ],
)
def test_the_ways_that_clubs_lay_out_a_table_read_alike(text):
    assert stars(read(text)) == {("Ana", "Heat"): 5, ("Bo", "Heat"): 2, ("Ana", "1917"): 3}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Year,My rating\nHeat,1995,4.5\nAlien,,3",
        "Heat (1995);4,5\nAlien;3",
        "1. Heat (1995) - 4.5\n2. Alien: 3/5",
    ],
)
def test_titles_with_ratings_and_no_names_are_the_senders_own(text):
    reading = read(text)
    assert stars(reading) == {(None, "Heat (1995)"): 4.5, (None, "Alien"): 3}
    assert reading.only("anyone") == reading


def test_zero_is_the_lowest_score_and_an_empty_cell_is_none():
    reading = read(made_up.TABLE)
    assert stars(reading)["Renée", "1917"] == 1
    assert reading.skipped == {"unrated": 2}


def listing(scores):
    return "Title,Rating\n" + "".join(f"Film {n},{score}\n" for n, score in enumerate(scores))


@pytest.mark.parametrize(("scores", "scale"), [((1, 4), 5), ((3, 7, 8), 10), ((15, 60, 85), 100)])
def test_a_plain_scale_is_inferred(scores, scale):
    assert read(listing(scores)).scale == scale


@pytest.mark.parametrize(
    "scores", [(1, 2, 3), (12, 15, 18), (7, 8, 77), (4, 5, 3, 2, 4, 5, 1, 9), (250, 900)]
)
def test_a_doubtful_scale_is_asked_for_and_then_used(scores):
    with pytest.raises(SourceError, match="cannot tell this table's scale"):
        read(listing(scores))
    assert read(listing(scores), scale=max(scores)).rated[-1].stars == 5


@pytest.mark.parametrize(
    ("text", "scale", "cause"),
    [
        ("Title,Ana\nHeat,9", 5, "Row 2 gives “Heat” 9, but the scale ends at 5"),
        ("Title,Ana\nHeat,4", 0, "highest possible score"),
        ("Title,Ana\nHeat,4\nAlien,great", None, "Row 3 has “great” under “Ana”"),
        ("Title,Rating\nHeat,B+", None, "Row 2 has “B\\+”"),
        ("Title,Ana\nHeat,-4", None, "0 or more"),
        ("Title,Ana,\nHeat,4,5", None, "no title or no name"),
        ("Title,Sam,Sam\nHeat,4,5", None, "Two columns are headed"),
        ("Title,Rating,Score\nHeat,4,5", None, "Both “Rating” and “Score”"),
        ("Name,Heat,Alien\nAna,4,5", None, "could mean titles or people"),
        ("Critic,Title,Rating\nAna,Heat,4\nBo,Heat,5", None, "If “Critic” says by whom"),
        ("Ana,Heat,4\nBo,Heat,5", None, "no header"),
    ],
)
def test_an_ambiguous_table_is_never_guessed_at(text, scale, cause):
    with pytest.raises(SourceError, match=cause):
        read(text, scale)


def test_a_workbook_is_read_from_its_only_table():
    table = made_up.sheet_data([["Title", "Ana"], ["Heat", "4"]])
    cover = made_up.sheet_data([["Our film club"]])
    assert stars(read_file("a.xlsx", made_up.workbook(cover, table))) == {("Ana", "Heat"): 4}
    with pytest.raises(SourceError, match="several tables: “Tab 1”, “Tab 2”"):
        read_file("a.xlsx", made_up.workbook(table, table))


def test_a_workbook_with_an_impossible_date_is_refused():
    parts = made_up.workbook_parts('<row><c s="0"><v>-1e300</v></c></row>')
    parts["xl/styles.xml"] = '<styleSheet><cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>'
    with pytest.raises(SourceError, match="damaged"):
        read_file("a.xlsx", made_up.zipped(parts))


@pytest.mark.parametrize("name", ["ëHeat", "ЖHeat"])
def test_a_short_file_in_utf_8_is_not_taken_for_a_windows_one(name):
    assert read(f"Title,Ana\n{name},4").rated[0].title.name == name


def test_a_member_takes_only_their_own_column():
    mine = read(made_up.TABLE).only("a nickname", "renee")
    assert (mine.members, [rating.score for rating in mine.rated]) == (["Renée"], [7.5, 10, 0])


@pytest.mark.parametrize(("names", "problem"), [(["Cy"], "none"), (["ana", "bo"], "several")])
def test_a_name_that_is_not_one_members_gets_the_list_of_names(names, problem):
    with pytest.raises(SourceError, match=f"“Ana”, “Renée”, “Bo”, and {problem}"):
        read(made_up.TABLE).only(*names)


@given(
    st.lists(st.tuples(st.text("abé千🍕,;|\"' ", max_size=8), st.integers(0, 10)), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_whatever_a_spreadsheet_writes_is_read_back(rows, separator, encoding):
    rated = [(" ".join(f"No{n} {name}".split()), score) for n, (name, score) in enumerate(rows)]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("Title", "Ana"), *rated])
    reading = read_file("table.csv", out.getvalue().encode(encoding), Hints(10))
    assert [(rating.title.name, rating.score) for rating in reading.rated] == rated
