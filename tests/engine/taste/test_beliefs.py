import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Item, Knowledge, Member, Round, learn
from engine.taste.beliefs import believe
from tests.engine.taste.worlds import FILMS, HISTORIES, backwards, fan

OPTIONS = ("horror 20", "comedy 20")


def beliefs(members, options=OPTIONS, knowledge=None, **rest):
    round_ = Round(options=options, members=members, **rest)
    return believe(round_, knowledge or Knowledge.of(round_))


@given(ratings=HISTORIES, learnt=st.none() | HISTORIES)
def test_answers_never_move_and_estimates_stay_in_range_in_any_order(ratings, learnt):
    options = ("horror 0", "comedy 0", "untagged")
    members = {id_: Member(ratings=each) for id_, each in ratings.items()}
    knowledge = learnt and learn(learnt, FILMS)

    found = beliefs(members, options, knowledge, items=FILMS)

    for row, member in enumerate(found.members):
        for column, option in enumerate(options):
            assert found.given[row, column] == (option in ratings[member])
            stars = found.stars[row, column]
            assert 1 <= stars == ratings[member].get(option, stars) <= 5
    assert ((found.uncertainty == 0) == found.given).all()
    assert (found.uncertainty <= 1).all()
    again = beliefs(backwards(members), options[::-1], knowledge, items=FILMS)
    assert again.stars[:, ::-1] == pytest.approx(found.stars)


def test_a_round_of_favourites_alone_is_a_poll():
    picks = {"ana": "a", "bo": "a", "cy": "b"}
    found = beliefs({id_: Member(favourite=pick) for id_, pick in picks.items()}, ("a", "b", "c"))
    tick, blank = found.stars[0, :2]
    assert tick > 4 > 3 > blank
    expected = [[tick, blank, blank], [tick, blank, blank], [blank, tick, blank]]
    assert found.stars == pytest.approx(np.array(expected))


def test_history_orders_the_blanks_and_makes_none_a_liking():
    history = fan("horror") | {f"horror {number}": 5 for number in range(6, 18)}
    ana = Member(ratings=history, favourite="pizza")

    [[horror, comedy, pizza]] = beliefs({"ana": ana}, (*OPTIONS, "pizza"), items=FILMS).stars

    assert pizza > 4 > 3.5 > horror > comedy


def test_a_veto_is_a_given_one_even_over_a_rating():
    found = beliefs({"ana": Member(ratings={"a": 4}, vetoes=("a", "b"))}, ("a", "b", "c"))
    assert found.stars[0, :2].tolist() == [1, 1]
    assert found.given.tolist() == [[True, True, False]]


@pytest.mark.parametrize("knowledge", [None, learn(), learn({"ana": {"a": 5}})])
def test_a_seen_film_is_evidence_for_others_and_no_wish_to_see_it_again(knowledge):
    members = {"ana": Member(seen={"a": 5}), "bo": Member()}

    ana, bo = beliefs(members, ("a", "b"), knowledge).stars

    assert ana[0] < 3 < ana[1]
    assert bo[0] > bo[1]
    assert beliefs(members, ("a", "b"), knowledge, repeats=True).stars[0, 0] == 5


def test_recent_winners_are_estimated_lower_but_answers_stand():
    items = {"last": Item(won_ago=1), "earlier": Item(won_ago=4)}
    options = ("last", "earlier", "never")
    members = {"ana": Member(seen=dict.fromkeys(options, 5)), "bo": Member(ratings={"last": 5})}

    ana, bo = beliefs(members, options, items=items, repeats=True).stars

    assert ana[0] < ana[1] < ana[2]
    assert bo[0] == 5


def test_uncertainty_is_one_for_a_stranger_and_falls_with_history(catalogue):
    unseen = min(FILMS.keys() - catalogue.history("horror fan 0").keys())
    members = {"horror fan 0": Member(), "new": Member(ratings={"x": 4}), "silent": Member()}

    regular, new, silent = beliefs(members, ("x", unseen), catalogue).uncertainty[:, 1]

    assert 0 < regular < new < silent == 1


def test_history_speaks_for_a_member_about_options_newer_than_the_fit():
    knowledge = learn({"ana": fan("horror")}, FILMS)
    items = {"a": Item(tags=("HORROR", "never met")), "b": Item(tags=("Comedy",))}

    [[horror, comedy]] = beliefs({"ana": Member()}, ("a", "b"), knowledge, items=items).stars

    assert horror > comedy + 1


def test_a_stranger_is_placed_by_two_answers_through_the_catalogue(catalogue):
    items = {f"our {id_}": Item(catalogue_id=id_) for id_ in ("horror 1", "comedy 1", *OPTIONS)}
    ana = Member(ratings={"our horror 1": 1, "our comedy 1": 5})

    found = beliefs({"ana": ana}, tuple(items), learn(catalogue=catalogue), items=items)

    assert found.stars[0, 3] > found.stars[0, 2] + 1


def test_in_a_new_club_an_answer_carries_over_to_options_with_the_same_tags():
    ana = Member(ratings={"horror 1": 5, "comedy 1": 1})
    found = beliefs({"ana": ana}, (*OPTIONS, *ana.ratings), items=FILMS)
    assert found.stars[0, 0] > found.stars[0, 1] + 0.5


def test_a_member_is_estimated_like_those_who_agreed_with_them_before():
    members = {
        "ana": Member(ratings=fan("horror")),
        "bo": Member(ratings=fan("horror") | {"a": 5, "b": 1}),
        "cy": Member(ratings=fan("comedy") | {"a": 1, "b": 5}),
    }
    ana = beliefs(members, ("a", "b")).stars[0]
    assert ana[0] > ana[1] + 0.5


def test_camps_that_show_only_in_tonights_answers_are_found():
    options = tuple(fan("horror"))
    members = {f"m{row}": Member(ratings=fan(("horror", "comedy")[row % 2])) for row in range(8)}
    members["ana"] = Member(ratings=fan("comedy", 3))

    ana = beliefs(members, options).stars[0]

    assert np.all(ana[9:] > ana[3:6] + 1)


def test_a_member_who_gives_everything_five_stars_is_not_taken_for_certain():
    knowledge = learn({"ana": {f"film {number}": 5 for number in range(500)}})
    assert (beliefs({"ana": Member()}, knowledge=knowledge).uncertainty > 0.2).all()
