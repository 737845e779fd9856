"""A motion follows its rule and its votes, and its cases show where the sides meet."""

import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.conversations import NAMES, Conversation
from benchmarks.suites.motions import agreement_lost, found_by_dealing
from bot.chat.pictures import motion_map
from engine import RoundError, decide_motion, parse_motion
from engine.motions.echoes import much_like

POSITIONS = ("agree", "disagree", "abstain", "block")
PEOPLE = [f"m{number}" for number in range(9)]
AYES, NOES = PEOPLE[:5], PEOPLE[5:]
SPLIT = dict.fromkeys(AYES, "agree") | dict.fromkeys(NOES, "disagree")


def decide(**fields):
    return decide_motion(parse_motion(json.dumps({"motion": "Raise the dues", **fields})))


def case(id_, side, target="motion", agreed=(), **rest):
    others = [each for each in PEOPLE if each not in agreed] if agreed else []
    judged = {"agreed": agreed, "disagreed": others}
    return {"id": id_, "by": "ed", side: target, "text": id_.upper(), **judged, **rest}


@st.composite
def cases(draw, subjects=("motion",)):
    made = []
    for number in range(draw(st.integers(0, 6))):
        target = draw(st.sampled_from([*subjects, *(each["id"] for each in made)]))
        said = draw(st.lists(st.integers(0, 3), min_size=9, max_size=9))
        judged = {
            how: [member for member, each in zip(PEOPLE, said, strict=True) if each == place]
            for place, how in enumerate(("agreed", "disagreed", "passed"))
        }
        side, by = draw(st.sampled_from(["for", "against"])), draw(st.sampled_from(PEOPLE))
        made.append(case(f"c{number}", side, target, by=by) | judged)
    return made


@pytest.mark.parametrize("rule", ["majority", "two-thirds", "consent"])
@given(
    st.dictionaries(st.sampled_from(PEOPLE), st.sampled_from(POSITIONS)),
    st.integers(0, 6),
    cases(),
    st.booleans(),
)
def test_the_result_follows_the_rule_and_the_votes_alone(rule, positions, quorum, made, secret):
    agree, disagree, _, block = counts = [list(positions.values()).count(p) for p in POSITIONS]
    share = Fraction(agree, agree + disagree + block or 1)
    passes = {
        "majority": share > Fraction(1, 2),
        "two-thirds": share >= Fraction(2, 3),
        "consent": share > Fraction(1, 2) and not block,
    }[rule]
    terms = {"rule": rule, "quorum": quorum, "secret": secret}
    outcome = decide(positions=positions, cases=made, **terms)
    assert outcome.carried == (passes and len(positions) >= quorum)
    assert outcome.tally == dict(zip(POSITIONS, counts, strict=True))
    assert f"{agree} agree, {disagree} disagree" in outcome.public
    assert sorted(outcome.common_ground) == [each["id"] for each in made]
    for member in positions:
        assert sorted(outcome.questions[member]) == [
            each["id"]
            for each in made
            if member not in (each["by"], *each["agreed"], *each["disagreed"], *each["passed"])
        ]
    backwards = decide(positions=dict(reversed(positions.items())), cases=made[::-1], **terms)
    assert (backwards.public, backwards.common_ground) == (outcome.public, outcome.common_ground)


@given(
    st.dictionaries(
        st.sampled_from(PEOPLE), st.dictionaries(st.sampled_from("ab"), st.integers(1, 5))
    ),
    cases("ab"),
)
def test_an_option_must_beat_none_of_these_on_given_ratings(ratings, made):
    points = {id_: sum(own.get(id_, 3) - 3 for own in ratings.values()) for id_ in "ab"}
    best = max(["none", "a", "b"], key=lambda id_: points.get(id_, 0))
    outcome = decide(options=["a", "b"], ratings=ratings, cases=made)
    assert outcome.adopted == [best] * (best != "none")
    assert outcome.carried == (best != "none")


def test_a_few_secret_ratings_count_and_are_in_no_number():
    def public(stars):
        ratings = {"ana": {"a": 5}, "bo": {"a": 5, "b": 4}, "zed": {"a": stars, "b": 6 - stars}}
        return decide(options=["a", "b"], ratings=ratings, hidden=["zed"]).public

    assert public(3) == public(5)
    assert "Chosen: b" in public(1)


def test_the_result_names_common_ground_strong_cases_and_open_objections():
    made = [
        case("rent", "for", agreed=PEOPLE[:-1]),
        case("prestige", "for", agreed=AYES),
        case("weak", "for", agreed=AYES[:1]),
        case("savings", "against", agreed=[*NOES, AYES[0]]),
        case("spent", "against", "savings", agreed=[*AYES, NOES[0]]),
        case("students", "against", agreed=NOES),
        case("timing", "against", agreed=NOES[:2]),
    ]
    outcome = decide(positions=SPLIT, cases=made, first_positions={"m0": "disagree", "m1": "agree"})
    sections = [part.split("\n  - “")[:2] for part in outcome.public.split("\n\n")[1:]]
    assert [(heading, quote.partition("”")[0]) for heading, quote in sections] == [
        ("Common ground:", "RENT"),
        ("Strongest other case for:", "PRESTIGE"),
        ("Strongest case against, which nobody answered:", "STUDENTS"),
        ("Other objections that nobody answered:", "TIMING"),
    ]
    assert "5 of 5 who voted for, and 3 of 4 who voted against" in outcome.public
    assert "1 changed their vote" in outcome.public


@given(cases(), st.permutations(["agree"] * 6 + ["disagree"] * 2 + ["block"]))
def test_with_a_small_side_nothing_depends_on_who_cast_which_secret_vote(made, votes):
    def shown(votes):
        positions = dict(zip(PEOPLE, votes, strict=True))
        blocks = {member: "No" for member, vote in positions.items() if vote == "block"}
        first = dict.fromkeys(PEOPLE[:2], "agree")
        terms = {"blocks": blocks, "first_positions": first, "secret": True}
        return decide(positions=positions, cases=made, **terms).model_dump()

    assert shown(votes) == shown(sorted(votes))


def test_a_secret_motion_with_large_sides_pools_judgements_at_four():
    few = {"agreed": [*AYES, *NOES[:3]], "disagreed": []}
    made = [case("rent", "for", agreed=PEOPLE), case("hall", "for") | few]
    public = decide(positions=SPLIT, cases=made, secret=True).public
    assert "4 of 4 who voted against" in public
    assert "3 of 3" not in public


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"rule": "most"}, "rule: should be 'majority'"),
        ({"positions": {"ana": "yes"}}, "positions.ana: should be 'agree'"),
        ({"quorum": -1}, "quorum: should be greater"),
        ({"blocks": {"ana": "No"}}, "blocks.ana: this member's position is not block"),
        ({"ratings": {"ana": {"a": 4}}}, "ratings: give the options"),
        ({"cases": [case("a", "for", "b")]}, "cases.0.for: unknown option or case 'b'"),
        ({"cases": [case("a", "against", "a")]}, "cycle"),
        (
            {"cases": [case("a", "for", agreed=["m1"], passed=["m1"])]},
            "'m1' judges this case twice",
        ),
    ],
)
def test_a_bad_motion_is_refused_by_its_field(fields, error):
    with pytest.raises(RoundError, match=error):
        decide(**fields)


def test_a_case_in_other_words_is_noticed_and_another_point_is_not():
    earlier = {1: "Students can't afford it", 2: "It is too late in the year"}
    assert much_like("students cannot afford this!", earlier) == 1
    assert much_like("It is too expensive", earlier) is None
    assert much_like("\u0301", {1: "\u0301"}) is None


def test_the_map_of_a_hundred_cases_is_no_taller_than_that_of_ten():
    def height(size):
        made = [
            case(f"c{n}", ("for", "against")[n % 2], agreed=PEOPLE[n % 4 : 6 + n % 3])
            for n in range(size)
        ]
        outcome = decide(positions=SPLIT, cases=made)
        return int.from_bytes(motion_map(outcome.motion, outcome.findings)[20:24])

    assert height(100) < 1.3 * height(10)


def test_dealing_finds_real_common_ground(data):
    """Dealt at random, about 0.095 is lost."""
    random = np.random.default_rng(1)
    groups = [Conversation.read(name).sample(random) for name in NAMES for _ in range(3)]
    assert np.mean([agreement_lost(each, found_by_dealing(each)) for each in groups]) < 0.05


def test_the_rule_as_told_accounts_for_a_block():
    told = decide(positions={"a": "agree", "b": "block"}).public
    assert "Not carried" in told
    assert "A block counts as disagreeing" in told


def test_a_case_that_too_few_were_asked_about_is_not_said_to_divide_the_sides():
    thin = case("c", "for") | {"agreed": [AYES[0], NOES[0]]}
    assert "Too few were asked" in decide(positions=SPLIT, cases=[thin]).public
    dividing = case("c", "for", agreed=AYES)
    assert "No case was found" in decide(positions=SPLIT, cases=[dividing]).public
