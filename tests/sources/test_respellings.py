"""One title, written in another way or given as a link."""

from datetime import date

import pytest

from bot.sources.links import read_link
from bot.sources.search import TitleIndex, lookalikes
from bot.sources.titles import parse_title

KNOWN = ["Rocky II", "Rocky III", "7 Wonders", "Heat (1995)", "Blade Runner (1982)", "Ocean's 11"]
KNOWN += ["The Hobbit", "Emma by Jane Austen", "Stand"]


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("rocky 2", ["Rocky II"]),
        ("Seven Wonders", ["7 Wonders"]),
        ("Ocean's Eleven", ["Ocean's 11"]),
        ("Heat 1995", ["Heat (1995)"]),
        ("heat, 1996", ["Heat (1995)"]),
        ("Hobbit, The", ["The Hobbit"]),
        ("The Hobbit by J.R.R. Tolkien", ["The Hobbit"]),
        ("emma", ["Emma by Jane Austen"]),
        ("Stand by Me", []),
        ("Rocky 4", []),
        ("Heat 1986", []),
        ("Blade Runner 2049", []),
    ],
)
def test_a_title_is_recognised_however_it_is_written(typed, near):
    index = TitleIndex((label, [parse_title(label).name]) for label in KNOWN)
    assert lookalikes([index], parse_title(typed)) == near


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("https://en.wikipedia.org/wiki/Heat_(1995_film)", "Heat (1995)"),
        ("https://fr.m.wikipedia.org/wiki/Am%C3%A9lie_%28film%29#Plot", "Amélie"),
        ("en.wikipedia.org/wiki/Spider-Man:_No_Way_Home", "Spider-Man: No Way Home"),
        ("https://store.steampowered.com/app/620/Portal_2/", "Portal 2"),
        ("https://myanimelist.net/anime/1/Cowboy_Bebop", "Cowboy Bebop"),
        ("https://www.themoviedb.org/movie/1091-the-thing?language=de", "The Thing"),
    ],
)
def test_a_link_gives_its_title(link, label):
    beside, title = read_link(link, date(2026, 1, 1))
    assert (beside, str(title)) == ("", label)
    assert not set("() ") & set(title.facts.link)
