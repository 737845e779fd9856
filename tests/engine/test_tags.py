import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.tags import matches


@pytest.mark.parametrize(
    ("avoided", "tag"),
    [
        ("science fiction", "Sci-Fi"),
        ("sci fi", "science fiction film"),
        ("SciFi", "sci-fi"),
        ("thrillers", "crime thriller"),
        ("no horror", "horror"),
        ("no horror movies please", "comedy horror"),
        ("rom-coms", "romantic comedy"),
        ("comedies", "Comedy"),
        ("zombies", "zombie film"),
        ("cartoons", "Animation"),
        ("kids", "Children's"),
        ("co-op", "Cooperative Game"),
        ("sandwiches", "sandwich"),
        ("crepes", "Crêpe"),
        ("war", "wargames"),
    ],
)
def test_a_tag_is_matched_however_it_is_spelt(avoided, tag):
    assert matches([avoided], [tag])


@pytest.mark.parametrize(
    ("avoided", "tag"),
    [
        ("auction", "action"),
        ("war", "award"),
        ("gluten", "gluten-free"),
        ("fiction", "non-fiction"),
        ("romantic comedy", "comedy"),
        ("horror film", "silent film"),
        ("!!", "horror"),
    ],
)
def test_another_tag_is_not(avoided, tag):
    assert not matches([avoided], [tag])


@given(st.from_regex(r"[a-z]{3,9}[b-dfgk-np-rt]( [a-z]{4,9}t)?", fullmatch=True))
def test_case_number_and_a_no_change_nothing(tag):
    assert matches([f"No {tag.upper()}s"], [tag.replace(" ", "-")])
