from hypothesis import given

from engine import Item, Member, Round, decide, learn, next_question, questions, questions_for
from engine.taste.quiz import quiz
from tests.engine.taste.worlds import FILMS, HISTORIES, backwards

OPTIONS = tuple("abcdefgh")


def ask(members, **rest):
    return questions(Round(options=OPTIONS, members=members | {"me": Member()}, **rest))["me"]


@given(HISTORIES)
def test_everyone_is_asked_exactly_what_they_have_not_rated_as_in_the_verdict(ratings):
    options = ("horror 0", "comedy 0", "untagged")
    members = {id_: Member(ratings=each) for id_, each in ratings.items()}
    round_ = Round(options=options, members=members)

    asked = questions(round_)

    assert {id_: sorted(each) for id_, each in asked.items()} == {
        id_: sorted(set(options) - set(each)) for id_, each in ratings.items()
    }
    assert asked == decide(round_).questions
    assert asked == questions(Round(options=options, members=backwards(members)))


def test_a_contender_comes_before_the_unknown_and_a_flop_after():
    order = ask({"ana": Member(ratings={"h": 5, "a": 1}, named=True)})
    assert (order[0], order[-1]) == ("h", "a")


def test_options_that_a_member_knows_cannot_win_come_last():
    members = {
        "ana": Member(ratings={"a": 5, "b": 5}, named=True),
        "me": Member(avoids=("gore",)),
    }
    items = {"a": Item(tags=("Gore",))}
    round_ = Round(options=OPTIONS, members=members, items=items, rejected=("b",))
    assert set(questions_for(round_, "me")[-2:]) == {"a", "b"}


def test_a_late_option_is_asked_first_of_those_who_have_not_answered_about_it():
    members = {
        "ana": Member(ratings={"a": 5, "h": 2}, named=True),
        "early": Member(favourite="a", named=True),
        "later": Member(favourite="a", shown=OPTIONS, named=True),
    }
    round_ = Round(options=OPTIONS, members=members, items={"h": Item(added_by="ana")})

    assert next_question(round_, "early") == "h"
    assert questions_for(round_, "later")[0] == "a"


def test_members_who_open_their_forms_together_cover_every_option():
    forms = [
        questions(Round(options=OPTIONS, members={id_: Member()}))[id_][:5]
        for id_ in ("ana", "bo", "cy", "di", "ed", "flo")
    ]
    assert set().union(*forms) == set(OPTIONS)


def test_the_quiz_asks_about_well_known_items_that_divide_people():
    ratings = {f"m{row}": {"divisive": 1 + 4 * (row % 2), "agreed": 4} for row in range(8)}
    ratings["m0"] |= {"obscure": 5}
    ratings["new"] = {"rated": 3}

    assert quiz(learn(ratings), "new") == ["divisive", "agreed", "obscure"]


def test_the_quiz_draws_varied_items_from_the_catalogue_and_never_a_twin_of_a_rated_one(catalogue):
    [first, *_] = asked = quiz(learn(catalogue=catalogue), "new")
    knowledge = learn({"new": {"ours": 4}}, {"ours": Item(catalogue_id=first)}, catalogue=catalogue)

    assert len(asked) == 5
    assert {FILMS[id_].tags for id_ in asked} == {("horror",), ("comedy",)}
    assert not {first, "ours"} & set(quiz(knowledge, "new", 100))
