"""Lists as people type them. In the cases, ¦ parts the entries of a reading."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.asking import Question
from bot.services.parsing.lists import split_proposals
from bot.sources.links import read_link
from bot.sources.lists import readings

CLEAR = {
    "Heat, Alien,, heat": "Heat¦Alien",
    "Heat,Alien,Up": "Heat¦Alien¦Up",
    "Paris, Texas; Heat": "Paris, Texas¦Heat",
    "Pizza (cheese, no ham), Sushi": "Pizza (cheese, no ham)¦Sushi",
    "1,000 euros, 2,500 euros": "1,000 euros¦2,500 euros",
    "300 €, 450,50 €": "300 €¦450,50 €",
    "$5, $10, $1,000.50": "$5¦$10¦$1,000.50",
    "10,000 BC": "10,000 BC",
    "1,2,3": "1¦2¦3",
    '"I, Tonya", "Crazy, Stupid, Love"': "I, Tonya¦Crazy, Stupid, Love",
    "“I, Tonya” or “Heat”": "I, Tonya¦Heat",
    '"Heat" "Alien"': "Heat¦Alien",
    "'71, Ocean's Eleven, Singin' in the Rain": "'71¦Ocean's Eleven¦Singin' in the Rain",
    "I, Tonya, Monsters, Inc., Matrix, The": "I, Tonya¦Monsters, Inc.¦Matrix, The",
    "I, II, III": "I¦II¦III",
    "Heat, Alien, or Up": "Heat¦Alien¦Up",
    "Heat, Alien, and Up.": "Heat¦Alien¦Up",
    "Heat, And Then There Were None": "Heat¦And Then There Were None",
    "Pizza, Soup and bread": "Pizza¦Soup and bread",
    "Heat, Beauty and the Beast": "Heat¦Beauty and the Beast",
    "Options: Heat, Alien, etc.": "Heat¦Alien",
    "1. Heat 2. Alien 3. Up": "Heat¦Alien¦Up",
    "1) Heat, 2) I, Robot, or 3) Up": "Heat¦I, Robot¦Up",
    "A. Heat B. Alien C. Up": "Heat¦Alien¦Up",
    "1️⃣ Heat 2️⃣ Alien": "Heat¦Alien",
    "- Heat - Alien": "Heat¦Alien",
    "Heat / Alien / Up": "Heat¦Alien¦Up",
    "Heat | Alien": "Heat¦Alien",
    "Heat or Alien or Up?": "Heat¦Alien¦Up",
    "either pizza or sushi": "pizza¦sushi",
    "yes/no": "yes¦no",
    "Heat (1995) Alien (1979)": "Heat (1995)¦Alien (1979)",
    "👍, 👍🏽": "👍¦👍🏽",
    "🍕 🍣": "🍕¦🍣",
    "寿司、ラーメン": "寿司¦ラーメン",
    "Sat, Jan 9, Sun, Jan 10": "Sat, Jan 9¦Sun, Jan 10",
    "9 May, 2027, 16 May, 2027": "9 May, 2027¦16 May, 2027",
    "Mon, Tue, 3 or more": "Mon¦Tue¦3 or more",
    "https://maps.example/@1.2,3.4, Home": "https://maps.example/@1.2,3.4¦Home",
    "1. 12 Monkeys\n\n• Paris, Texas\r\n- Steins;Gate": "12 Monkeys¦Paris, Texas¦Steins;Gate",
    "```\n-1\n1.5 hours\n```": "-1¦1.5 hours",
    "Films:\n- [ ] Heat\n- [x] Alien": "Heat¦Alien",
    "1 - Heat\n2 - Alien": "Heat¦Alien",
    "1 day\n2 days": "1 day¦2 days",
    "1. Mai\n2. Mai": "1. Mai¦2. Mai",
    "Heat,\nAlien,\nor Up": "Heat¦Alien¦Up",
    "```Heat\nAlien```": "Heat¦Alien",
    "pizza, sushi or curry?": "pizza¦sushi¦curry",
    "Heat, Alien, Up.": "Heat¦Alien¦Up",
    "-5, 0, 5": "-5¦0¦5",
    "19:00,20:00": "19:00¦20:00",
    '["Heat", "I, Tonya"]': "Heat¦I, Tonya",
    "Option 1: Heat Option 2: Alien": "Heat¦Alien",
    "Alien: Romulus, Dune: Part Two": "Alien: Romulus¦Dune: Part Two",
    "Title\tYear\nHeat\t1995\nUp\t2009": "Heat (1995)¦Up (2009)",
}
IN_DOUBT = {
    "Heat or Alien": ["Heat¦Alien", "Heat or Alien"],
    "Pizza/Sushi": ["Pizza¦Sushi", "Pizza/Sushi"],
    "Heat, Alien or Up": ["Heat¦Alien¦Up", "Heat¦Alien or Up"],
    "tea, milk and coffee": ["tea¦milk¦coffee", "tea¦milk and coffee"],
    "100,200,300": ["100,200,300", "100¦200¦300"],
    "Steins;Gate; Naruto": ["Steins;Gate¦Naruto", "Steins¦Gate¦Naruto"],
    "The Good, the Bad, Heat": ["The Good, the Bad¦Heat", "The Good¦the Bad¦Heat"],
    "Good Night, and Good Luck": ["Good Night, and Good Luck", "Good Night¦Good Luck"],
    "how about Alien": ["Alien", "how about Alien"],
    "what about Heat, Alien, Up?": ["Heat¦Alien¦Up", "what about Heat¦Alien¦Up?"],
    "Maybe Up?": ["Up", "Maybe Up?"],
    "Heat; maybe Up?": ["Heat¦Up", "Heat¦maybe Up?"],
    "ooh, why not Airplane! then?\nHeat": ["Airplane!¦Heat", "ooh, why not Airplane! then?¦Heat"],
    "What about Bob, Heat": ["Bob¦Heat", "What about Bob¦Heat"],
    "1 Heat 2 Alien 3 Up": ["Heat¦Alien¦Up", "1 Heat 2 Alien 3 Up"],
    "🍕 Pizza 🍣 Sushi": ["🍕 Pizza¦🍣 Sushi", "🍕 Pizza 🍣 Sushi"],
    "these?\n1. Heat\n2. Up": ["Heat¦Up", "these?¦Heat¦Up"],
}
AWKWARD = [
    *("Face/Off", "To Be or Not to Be", "Truth or Dare", "9 to 5", "2001: A Space Odyssey"),
    *("Monsters, Inc.", "I, Tonya", "20,000 Leagues Under the Sea", "E.T.", "(500) Days of Summer"),
    *("Mission: Impossible - Fallout", "Pizza w/ ham", "Ocean's Eleven", "8½", "👍🏽", "V/H/S"),
]
titles = st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=6, unique=True)
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def read(text, **how):
    return ["¦".join(way) for way in readings(text, **how)]


@pytest.mark.parametrize("text", CLEAR)
def test_a_clear_list_has_one_reading(text):
    assert read(text) == [CLEAR[text]]


@pytest.mark.parametrize("text", IN_DOUBT)
def test_a_list_in_doubt_has_each_of_its_readings(text):
    assert read(text) == IN_DOUBT[text]


@pytest.mark.parametrize("title", AWKWARD)
def test_an_awkward_title_alone_in_a_form_is_one(title):
    assert readings(title, one_a_line=True) == [[title]]


def test_one_line_with_commas_in_a_form_is_in_doubt():
    assert read("Paris, Texas", one_a_line=True) == ["Paris¦Texas", "Paris, Texas"]


def test_a_known_title_is_never_split_but_must_have_the_same_commas():
    known = ["Paris, Texas", "Big Fish", "Pride and Prejudice"]
    typed = "paris, texas, Big, Fish, Pride and Prejudice"
    assert read(typed, known=known) == ["paris, texas¦Big¦Fish¦Pride and Prejudice"]


@seeded
@given(titles, st.sampled_from([", ", "; ", "\n", " | ", "\n- ", " • ", "\t"]))
def test_awkward_titles_come_back_whole_however_they_are_joined(some, joiner):
    assert readings(joiner.lstrip(",; |•\t") + joiner.join(some)) == [some]


@seeded
@given(titles, st.sampled_from([" ", "\n", ", "]), st.sampled_from(["{}. {}", "{}) {}"]))
def test_numbering_never_reaches_a_title(some, joiner, shape):
    typed = joiner.join(shape.format(*each) for each in enumerate(some, 1))
    assert readings(typed) == [some]


@seeded
@given(st.lists(st.from_regex(r"[a-z]([a-z,;/]| or ){1,8}[a-z]", fullmatch=True), max_size=1))
def test_quotes_keep_anything_whole(some):
    some = ["1st", *some, "2nd"]
    assert readings(", ".join(f'"{each}"' for each in some)) == [
        [" ".join(s.split()) for s in some]
    ]


@seeded
@given(st.lists(st.sampled_from([*',;/|"“”()-.\n\t 12a🍕', " or ", " and ", "Heat", "1. ", "I, "])))
def test_no_text_gives_an_empty_entry_or_one_that_was_not_typed(pieces):
    text = "".join(pieces)
    ways = readings(text)
    assert 1 <= len(ways) <= 5
    for entry in (entry for way in ways for entry in way):
        assert entry == entry.strip() != ""
        assert set(entry) <= {*text, " "}
    assert all(("Heat" in text) == ("Heat" in "".join(way)) for way in ways[-1:])


@pytest.mark.parametrize(
    "meant",
    [
        ["Hall | Big, bright; near the station | https://a.example/x,y"],
        ["Hall | Big, bright; cheap"],
        ["Hall | Big; cheap | https://a.example", "Park | Free, if wet | https://b.example"],
        ["Hall | Big; cheap", "Park | Free"],
        ["Stay home", "Hall | https://a.example", "Park"],
    ],
)
def test_a_description_is_kept_whole(meant):
    for joiner in ("; ", "\n"):
        assert split_proposals(joiner.join(meant)) == meant


def test_a_semicolon_that_may_begin_another_proposal_is_asked_about():
    with pytest.raises(Question, match="One option or two"):
        split_proposals("Hall | Big; Park")


@pytest.mark.parametrize(
    ("typed", "beside", "title", "link"),
    [
        ("https://m.imdb.com/de/title/tt0113277/?ref_=x", "", "", "imdb.com/title/tt0113277/"),
        ("[Heat](https://imdb.com/title/tt0113277)", "Heat", "", "imdb.com/title/tt0113277/"),
        ("Heat - <https://boxd.it/2bg8>", "Heat", "", "boxd.it/2bg8"),
        ("letterboxd.com/ana/film/heat-1995/1/", "", "Heat (1995)", "com/film/heat-1995/"),
        ("https://letterboxd.com/film/blade-runner-2049/", "", "Blade Runner 2049", "2049/"),
        ("https://letterboxd.com/film/the-godfather-part-ii", "", "The Godfather Part II", "ii/"),
        ("https://boardgamegeek.com/boardgame/9209/ticket-to-ride", "", "Ticket to Ride", "/9209"),
        ("https://www.goodreads.com/book/show/375802.Ender_s_Game", "", "Ender's Game", "/375802"),
        ("https://goodreads.com/en/book/show/44767458-dune?a=1", "", "Dune", "show/44767458"),
    ],
)
def test_a_link_gives_what_its_address_says(typed, beside, title, link):
    words, found = read_link(typed, date(2026, 1, 1))
    assert (words, str(found)) == (beside, title)
    assert found.facts.link.endswith(link)


@pytest.mark.parametrize(
    "typed", ["https://notimdb.com/title/tt0113277", "https://a.example/imdb.com/title/tt0113277"]
)
def test_another_site_is_not_taken_for_a_known_one(typed):
    assert read_link(typed, date(2026, 1, 1)) is None
