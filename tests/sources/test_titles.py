import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.sources.titles import Title, normalise, parse_title


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Amélie", " AMELIE! "),
        ("Spider-Man", "spider man"),
        ("Die Straße", "DIE STRASSE"),
        ("Fast & Furious", "Fast and Furious"),
        ("Ocean’s Eleven", "Oceans Eleven"),
        ("10,000 B.C.", "10000 BC"),
        ("Smørrebrød", "smorrebrod"),
        ("Οδύσσεια", "ΟΔΥΣΣΕΙΑ"),
        ("ＡＫＩＲＡ", "Akira"),
        ("Catan™", "Catan"),
        ("❤\ufe0f", "❤"),
    ],
)
def test_spellings_of_one_title_share_a_key(one, other):
    assert normalise(one) == normalise(other)


@pytest.mark.parametrize(
    "names",
    [
        ("C", "C++", "C#"),
        ("🍕", "🍣", "?", "!"),
        ("Team 🔴", "Team 🔵"),
        ("カラス", "ガラス"),
        ("мои", "мой"),
        ("कल", "काल", "किला"),
        ("1.5 hours", "15 hours"),
        ("$10", "€10"),
    ],
)
def test_different_titles_keep_different_keys(names):
    assert len(set(map(normalise, names))) == len(names)


@given(st.text().filter(str.strip))
def test_a_name_that_is_not_blank_has_a_key(name):
    assert normalise(name)


@given(st.text(st.characters(categories=["Lu", "Ll", "Lo", "Nd"]), min_size=1))
def test_the_key_does_not_depend_on_how_accents_are_stored(name):
    assert normalise(unicodedata.normalize("NFD", name)) == normalise(name)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (" Dune  (1984) ", Title("Dune", 1984)),
        ("Blade Runner 2049", Title("Blade Runner 2049")),
        ("(1984)", Title("(1984)")),
        ("Room (0237)", Title("Room (0237)")),
    ],
)
def test_only_a_year_in_brackets_is_a_year(text, title):
    assert parse_title(text) == title
