from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from engine import Item, Member, learn, shortlist, suggest
from engine.taste.suggestions import Candidate
from tests.engine.taste.worlds import FILMS, HISTORIES, fan

ANA = {"ana": Member()}
PAIR = {"ana": Member(), "bo": Member()}
HORROR_FANS = learn({"ana": fan("horror"), "bo": fan("horror")}, FILMS)


def ids(suggestions):
    return [each.item for each in suggestions]


def draw(backlog, count=5, *, members=PAIR, knowledge=HORROR_FANS, repeats=False, seed=0):
    return shortlist(knowledge, members, backlog, count, repeats=repeats, seed=seed)


def test_a_member_is_suggested_unseen_films_like_those_they_liked():
    suggestions = suggest(HORROR_FANS, ANA, private=True)

    assert len(suggestions) == 5
    for each in suggestions:
        assert each.item.startswith("horror")
        assert each.item not in fan("horror")
        assert each.reason == "You liked Horror 0, and this has much in common with it."


def test_where_things_repeat_an_old_favourite_may_come_back():
    [again] = suggest(HORROR_FANS, ANA, candidates=["horror 0"], repeats=True, private=True)

    assert again.reason == "You gave it 5 stars."
    assert suggest(HORROR_FANS, ANA, candidates=["horror 0"], private=True) == []


def test_limits_are_honoured_and_a_lone_member_may_be_suggested_a_game_for_four():
    items = {
        "gory": Item(tags=("Gore",)),
        "long": Item(minutes=200),
        "for four": Item(players=(4, 4)),
        "unknown": Item(),
    }
    ana = {"ana": Member(avoids=("gore",), max_minutes=120)}

    assert ids(suggest(learn(items=items), PAIR | ana, private=False)) == ["unknown"]
    assert ids(suggest(learn(items=items), ana, private=True)) == ["for four", "unknown"]


def test_suggestions_draw_on_the_catalogue_but_never_on_the_twin_of_a_seen_film(catalogue):
    [best] = suggest(learn(catalogue=catalogue), ANA, 1, private=True)
    items = {"ours": Item(catalogue_id=best.item)}

    found = suggest(learn({"ana": {"ours": 5}}, items, catalogue=catalogue), ANA, 99, private=True)

    assert set(ids(found)) == set(FILMS) - {best.item}


def test_what_a_trusted_member_liked_is_cited_only_in_private_and_with_their_leave():
    knowledge = learn({"bo": {"heat": 5}, "cy": {"alien": 5}}, trusts={"ana": {"bo": 1}})
    everyone = {"bo": "Bo", "cy": "Cy"}

    first, second = suggest(knowledge, ANA, citing=everyone, private=True)

    assert (first.item, first.reason) == ("heat", "Bo, whom you trust, gave it 5 stars.")
    assert "Cy" not in second.reason
    assert "Bo" not in str(suggest(knowledge, ANA, private=True))
    assert "trust" not in str(suggest(knowledge, ANA, citing=everyone, private=False))


def test_a_club_hears_of_a_history_only_from_those_who_allow_it():
    [cited] = suggest(HORROR_FANS, PAIR, 1, citing={"bo": "Bo"}, private=False)
    [plain] = suggest(HORROR_FANS, PAIR, 1, private=False)

    assert cited.reason.startswith("Bo liked Horror 0")
    assert plain.reason == "One to try if you fancy horror."


@given(HISTORIES, st.integers(0, 8), st.integers())
def test_a_shortlist_is_as_long_as_it_can_be_whatever_the_backlogs_order(ratings, count, seed):
    backlog = [
        Candidate(id_, FILMS[id_], at % 3, at % 2) for at, id_ in enumerate(fan("horror", 3))
    ]
    knowledge = learn(ratings, FILMS)

    drawn = draw(backlog, count, knowledge=knowledge, repeats=True, seed=seed)

    assert len(set(drawn)) == len(drawn) == min(count, len(backlog))
    assert drawn == draw(backlog[::-1], count, knowledge=knowledge, repeats=True, seed=seed)


def test_a_shortlist_suits_the_members():
    backlog = [Candidate(id_, film) for id_, film in FILMS.items()]
    assert all(id_.startswith("horror") for id_ in draw(backlog))


def test_a_shortlist_is_varied_when_nothing_is_known():
    backlog = [Candidate(id_, film) for id_, film in list(FILMS.items())[:31]]
    assert "comedy 0" in draw(backlog, 2, knowledge=learn())


def test_winners_and_films_most_have_seen_return_only_on_request_or_where_things_repeat():
    spent = [Candidate("winner", Item(won_ago=9)), Candidate("horror 0", FILMS["horror 0"])]
    newcomers = PAIR | {"cy": Member(), "di": Member()}

    assert draw(spent) == []
    assert draw(spent, members=newcomers) == ["horror 0"]
    assert len(draw(spent, repeats=True)) == 2
    assert len(draw([replace(each, requested=True) for each in spent])) == 2


def test_entries_that_were_turned_down_sink():
    backlog = [Candidate("flop", Item(), passed_over=40, turned_down=3)]
    backlog += [Candidate(f"entry {number}", Item()) for number in range(5)]
    assert "flop" not in draw(backlog)


def test_each_of_300_old_entries_gets_its_chance_even_against_the_clubs_taste():
    genres = [FILMS["horror 0"], FILMS["comedy 0"]]
    last = dict.fromkeys(range(300), -100)
    for week in range(100):
        backlog = [Candidate(str(id_), genres[id_ % 2], week - last[id_]) for id_ in last]
        last |= {int(id_): week for id_ in draw(backlog, 8, seed=week)}

    assert min(last.values()) >= 0
