import pytest

from engine import Item, Member, decide, why
from tests.engine.groups import round_of


def account(round_, member):
    return why(round_, decide(round_), member)


def test_a_member_hears_why_the_pick_won_then_what_their_proxy_did_and_no_better_answer():
    round_ = round_of(
        "heat up saw", ana={"heat": 4, "up": 3, "saw": 1}, bo={"heat": 2, "up": 5, "saw": 1}
    )
    assert account(round_, "ana") == [
        "up came first, ahead of heat. heat has its fans too, but fewer people object to up.",
        "Your proxy argued for heat, and against saw.",
        "With this pick, you meet the others halfway.",
    ]


def test_a_member_who_left_it_to_their_proxy_hears_what_it_had_to_go_by():
    round_ = round_of("heat up", ed=Member(trusts={"Di": 1}), Di={"heat": 5, "up": 3})
    told = account(round_, "ed")
    assert told[1] == "You left the choice to your proxy."
    assert told[2].endswith("You trust Di, who answered “Love it”.")


@pytest.mark.parametrize(
    ("about", "vetoes", "fate"),
    [({}, ["saw"], "had been ruled out"), ({"rejected": ["saw"]}, [], "didn't pass the vote")],
)
def test_a_favourite_that_could_not_win_was_still_a_choice(about, vetoes, fate):
    bo = Member(favourite="up", vetoes=vetoes, named=True)
    round_ = round_of("saw up heat", about=about, ana=Member(favourite="saw", named=True), bo=bo)
    told = account(round_, "ana")
    assert f"You were glad of saw, which {fate}." in told
    assert "left" not in " ".join(told) + decide(round_).public


def test_an_earlier_rating_is_told_apart_from_an_answer():
    round_ = round_of("heat up", ana=Member(seen={"heat": 5}), bo={"heat": 5, "up": 1})
    assert (
        "You gave no answer about heat this time, so your proxy had to guess. "
        "It knew that you once gave it five stars."
    ) in account(round_, "ana")


def test_an_onlooker_hears_why_the_pick_won_and_an_undecided_round_gets_a_plain_answer():
    first, second = account(round_of("heat up", ana={"heat": 5}, bo={"heat": 4}), "zed")
    assert first.startswith("heat came first")
    assert "No answer of yours counted" in second
    assert "ruled out" in account(round_of("heat", ana=Member(vetoes=("heat",))), "ana")[0]


def test_ratings_are_given_as_grounds_only_for_a_title_that_is_like_them():
    for tags, is_told in ((["crime"], True), (["musical"], False), ([], False)):
        about = {"items": {"heat": Item(tags=tags), "ronin": Item(tags=["crime"])}}
        round_ = round_of("heat up", about=about, ana={"ronin": 5}, bo={"heat": 5, "up": 1})
        assert ("Going by your ratings" in " ".join(account(round_, "ana"))) is is_told


def test_each_pick_of_a_double_feature_is_accounted_for():
    stars = {"heat": 5, "up": 4, "saw": 1}
    round_ = round_of("heat up saw", about={"picks": 2}, ana=Member(), bo=stars, cy=stars)
    assert "It had to guess about up too." in account(round_, "ana")


def test_nobody_gives_way_on_a_leftover_that_nobody_wanted():
    ana, bo = (Member(favourite=it, named=True) for it in ("heat", "up"))
    round_ = round_of("heat up saw", about={"rejected": ["heat", "up"]}, ana=ana, bo=bo)
    assert "give way" not in " ".join(account(round_, "ana"))
