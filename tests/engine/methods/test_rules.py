"""What is particular to single methods."""

from dataclasses import replace

import pytest

from engine import Item, Knowledge, Round, RoundError, decide, entries, fold
from tests.engine.methods.rounds import ranking, round_with, tiny_model, verdict_on

FILMS = {"A": {"tags": ["musical"]}, "B": {"tags": ["crime"]}, "ronin": {"tags": ["crime"]}}


@pytest.mark.parametrize("method", ["borda", "copeland"])
def test_options_that_are_ruled_out_earn_no_points_for_others(method):
    stars = {"ana": [5, 1, 3, 3, 3], "bo": [3, 4, 5, 5, 5], "cy": [3, 4, 1, 1, 1]}
    assert ranking(method, stars, rejected=["C", "D", "E"]) == "BA"


def test_the_product_of_a_crowds_ratings_does_not_overflow():
    assert ranking("multiplicative", {str(n): [4, 5] for n in range(600)}) == "BA"


def test_half_the_group_is_no_coalition():
    stars = {"ana": [4, 5], "bo": [5, 4], "cy": [5, 1], "di": [5, 1]}
    members = {"ana": {"style": {"competing": 1}}, "bo": {"trusts": {"ana": 1}}}
    assert ranking("coalition", stars, members) == "AB"


def test_memory_lets_opposed_members_take_turns():
    stars, settled, winners = {"ana": [5, 1], "bo": [1, 5]}, [], []
    for _ in range(6):
        verdict = decide(round_with("memory", stars, ledger=fold(settled)))
        settled += entries(verdict)
        winners += verdict.winners
        assert verdict.ledger == fold(settled)
    assert "".join(winners) in ("ABABAB", "BABABA")


def test_memory_hears_feedback_whether_it_comes_with_the_round_or_late():
    first = decide(round_with("memory", {"ana": [5, 1], "bo": [5, 1]}))
    late = fold([entry.with_feedback("bo", 1) for entry in entries(first)])
    stars = {"ana": [5, 1], "bo": [1, 4.8]}
    assert ranking("memory", stars, ledger=first.ledger) == "AB"
    assert ranking("memory", stars, ledger=first.ledger, feedback={"bo": 1}) == "BA"
    assert ranking("memory", stars, ledger=late) == "BA"


def test_a_precedent_that_went_badly_counts_against_its_like():
    past = [{"members": ["ana", "bo"], "picks": ["ronin"], "feedback": {"ana": 1}}]
    assert ranking("case-based", {"ana": [3, 5], "bo": [3, 4]}, items=FILMS, past=past) == "AB"


@pytest.mark.parametrize(("taste", "expected"), [(5, "BA"), (1, "AB")])
def test_strangers_set_a_precedent_only_if_their_taste_is_alike(taste, expected):
    fields = {
        "members": {"ana": {"ratings": {"A": 4, "B": 3, "jaws": 5}}},
        "others": {"zed": {"ratings": {"jaws": taste}}},
        "past": [{"members": ["zed"], "picks": ["ronin"]}],
    }
    assert ranking("case-based", {"ana": [4, 3]}, items=FILMS, **fields) == expected


def test_case_based_draws_on_the_clubs_stored_rounds():
    stars = {"ana": [5, 3], "bo": [4, 3]}
    stored = round_with("average", stars, past=[{"members": ["ana"], "picks": ["B"]}])
    assert decide(round_with("case-based", stars), Knowledge.of(stored)).winners == ["B"]


@pytest.mark.parametrize(("bo_on_a", "winners"), [(3, {"A", "B"}), (1, {"B"})])
def test_in_a_tournament_a_counterexample_beats_a_weak_defence(bo_on_a, winners):
    # At Ana her own A leads, worth 0.75 against about 0.6 for B, unless Bo's objection stands.
    stars = {"ana": [4, 3], "bo": [bo_on_a, 3.6]}
    members = {"ana": {"trusts": {"bo": 1}}}
    assert {ranking("tournament", stars, members, seed=s)[0] for s in range(8)} == winners


def test_latent_vote_without_a_model_says_how_to_get_one():
    with pytest.raises(RoundError, match=r"method: .*palaver train.*--model"):
        decide(round_with("latent-vote", {"ana": [1, 5]}))


def test_the_model_remembers_a_member_and_folds_in_a_stranger():
    assert ranking("latent-vote", {"di": [3.5, 3]}) == "BA"
    fan = {"zed": {"ratings": {"A": 3.5, "B": 3, "ronin": 5}}}
    assert ranking("latent-vote", {"zed": [3.5, 3]}, fan) == "BA"


def test_an_option_new_to_the_model_keeps_its_place_by_average_or_comes_last_if_unrated():
    verdict = verdict_on(round_with("latent-vote", {"di": [3.5, 3, 2, 5, None]}))
    assert "".join(verdict.ranking) == "DBCAE"
    assert "new to the model" in verdict.public


def test_the_model_knows_an_item_by_its_title_under_another_id():
    items = {"17": {"name": "annie"}, "18": {"name": "BULLITT"}}
    members = {"di": {"ratings": {"17": 3.5, "18": 3}}}
    round_ = Round(options=("17", "18"), items=items, members=members, method="latent-vote")
    assert verdict_on(round_).winners == ["18"]


def test_a_number_from_another_source_is_not_taken_for_the_models_item():
    model = tiny_model()
    names = {"items": ("1", "2", "3", "4"), "titles": ("1", "Dune (1984)", "Dune (2021)", "Up")}
    model = replace(model, contents=model.contents.model_copy(update=names))
    assert model.column("1", Item(name="Heat")) is None
    assert model.column("1", Item(name="Dune", year=2021)) == 2
    assert model.column("4", Item()) == 3
