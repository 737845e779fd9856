from collections import Counter
from graphlib import TopologicalSorter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argumentation import Graph, strengths
from engine import Item, Member, Round, Verdict, choose, decide
from engine.debate.network import Network
from engine.methods.deliberate import deliberate
from engine.situation import Situation
from tests.engine.groups import changed, round_of, rounds, seeds


@given(rounds)
def test_the_winner_is_the_strongest_option_in_the_returned_graph(round_):
    verdict = decide(round_)
    graph = verdict.graph
    bases = {id_: argument["base"] for id_, argument in graph.arguments.items()}
    again = dict(zip(bases, strengths(Graph.of(bases, graph.attacks, graph.supports)), strict=True))
    assert again == pytest.approx({id_: it["strength"] for id_, it in graph.arguments.items()})
    assert again[verdict.winners[0]] >= max(again[option] for option in verdict.ranking) - 1e-9
    order = TopologicalSorter()
    for source, target in graph.attacks + graph.supports:
        order.add(target, source)
    order.prepare()


@given(rounds)
def test_leaving_out_the_workings_or_the_words_changes_nothing_else(round_):
    whole, lean = decide(round_), decide(round_, workings=False)
    workings = {"estimates", "questions", "graph", "evidence", "moved"}
    assert lean.model_dump(exclude=workings) == whole.model_dump(exclude=workings)
    assert choose(round_) == (whole.winners, whole.ledger)


@given(rounds)
def test_nobody_counts_for_more_than_their_weight_and_no_answer_moves(round_):
    verdict = decide(round_)
    for option in verdict.ranking:
        weights = []
        for id_ in round_.members:
            pro, con = (verdict.graph.arguments[f"#{s}:{id_}:{option}"] for s in ("for", "against"))
            weights.append(pro["base"] + con["base"])
            assert pro["strength"] <= pro["base"]
            assert con["strength"] <= con["base"]
            belief = verdict.estimates[id_][option]
            assert belief == pytest.approx(
                3 + 2 * (pro["strength"] - con["strength"]) / weights[-1]
            )
            assert round_.answer(id_).stars(option) in (None, belief)
        assert sum(weights) == pytest.approx(1)
        edges = verdict.graph.attacks + verdict.graph.supports
        assert sum(target == option for _, target in edges) == 2 * len(weights)


@given(rounds, seeds)
def test_the_order_of_members_ratings_and_cases_never_changes_a_verdict(round_, seed):
    def shuffled(things):
        return Random(seed).sample(list(things), len(things))

    other = changed(round_, lambda _, member: {"ratings": dict(shuffled(member.ratings.items()))})
    other = other.model_copy(
        update={"members": dict(shuffled(other.members.items())), "cases": shuffled(other.cases)}
    )
    assert decide(other) == decide(round_)


@given(rounds, seeds)
def test_neither_the_root_nor_the_order_of_delivery_changes_the_outcome(round_, seed):
    situation, random = Situation.of(round_), Random(seed)
    network = Network.of(situation.trust, root=random.randrange(len(round_.members)))
    waiting, reached, network.edges = network.edges, {network.root}, []
    while waiting:
        edge = random.choice([edge for edge in waiting if edge[0] in reached])
        waiting.remove(edge)
        reached.add(edge[1])
        network.edges.append(edge)
    usual, other = deliberate(situation), deliberate(situation, network)
    assert (other.scores == usual.scores).all()
    assert (other.debate.stars == usual.debate.stars).all()
    for message in other.debate.transcript:
        assert {(message.sender, message.receiver), (message.receiver, message.sender)} & set(
            network.edges
        )


@given(rounds)
def test_a_unanimous_favourite_wins(round_):
    def adore(_, member):
        ratings = {item: min(stars, 4) for item, stars in member.ratings.items()}
        return {"ratings": ratings | {"Opt0": 5}, "favourite": None, "seen": {}}

    assert decide(changed(round_, adore)).winners[0] == "Opt0"


@given(rounds)
def test_a_verdict_survives_json(round_):
    verdict = decide(round_)
    assert Verdict.model_validate_json(verdict.model_dump_json()) == verdict


@given(st.lists(st.integers(0, 4), min_size=1, max_size=12))
def test_a_first_round_of_favourites_alone_comes_out_like_a_poll(votes):
    members = {f"m{n}": Member(favourite="abcde"[vote]) for n, vote in enumerate(votes)}
    tally = Counter(member.favourite for member in members.values())
    assert tally[decide(round_of("a b c d e", **members)).winners[0]] == max(tally.values())


def test_ids_that_look_like_the_graphs_own_do_not_collide():
    round_ = Round(options=("#for:a:b", "b", "x:b"), members={"a": Member(), "a:x": Member()})
    assert len(decide(round_).graph.arguments) == 3 + 2 * 2 * 3


@pytest.mark.parametrize(
    ("item", "bo"),
    [
        (Item(), Member(vetoes=("heat",))),
        (Item(tags=("Crime",)), Member(avoids=("CRIME",))),
        (Item(minutes=170), Member(max_minutes=120)),
        (Item(players=(3, 5)), Member()),
        (Item(added_by="ana"), Member(ratings={"alien": 3})),
    ],
)
def test_an_option_that_is_ruled_out_cannot_win(item, bo):
    verdict = decide(
        round_of("heat alien", about={"items": {"heat": item}}, ana={"heat": 5}, bo=bo)
    )
    assert (verdict.ranking, verdict.ruled_out) == (["alien"], ["heat"])


def test_unknown_facts_rule_nothing_out_and_a_seconded_option_can_win():
    bo = Member(favourite="heat", avoids=("crime",), max_minutes=1)
    about = {"items": {"heat": Item(added_by="ana")}}
    assert decide(round_of("heat alien", about=about, ana={"heat": 5}, bo=bo)).winners == ["heat"]


@pytest.mark.parametrize(
    ("members", "says"), [({}, "Nobody answered"), ({"bo": Member(vetoes=("up",))}, "ruled out")]
)
def test_a_round_that_cannot_be_decided_ends_kindly(members, says):
    verdict = decide(round_of("up", **members))
    assert verdict.winners == []
    assert says in verdict.view.headline


def test_a_tie_is_stated_and_falls_either_way_with_the_seed():
    wins = Counter()
    for seed in range(40):
        verdict = decide(
            round_of("a b", about={"seed": seed}, x={"a": 5, "b": 2}, y={"a": 2, "b": 5})
        )
        assert verdict.view.tied
        assert "drew lots" in verdict.view.reasons[0]
        wins.update(verdict.winners)
    assert min(wins["a"], wins["b"]) >= 12


def test_the_second_pick_leans_to_whoever_gave_way_on_the_first():
    most = {"heat": 5, "ronin": 5, "up": 3}
    round_ = round_of(
        "heat ronin up", about={"picks": 2}, a=most, b=most, c={"heat": 3, "ronin": 2, "up": 5}
    )
    assert decide(round_).winners == ["heat", "up"]
    assert decide(round_.model_copy(update={"method": "average"})).winners == ["heat", "ronin"]


def test_five_hundred_members_decide_among_two_hundred_options():
    options = tuple(f"o{number}" for number in range(200))
    members = {
        f"m{n}": Member(ratings={"o7": 5, options[n % 7]: 2}, named=True) for n in range(500)
    }
    verdict = decide(Round(options=options, members=members))
    assert verdict.winners == ["o7"]
    assert len(verdict.ranking) == 200
    assert len(verdict.public) < 1500
