import pytest

from engine import Case, Item, Member, PastRound, Style, decide, learn
from engine.debate.network import Network
from engine.situation import Situation
from tests.engine.groups import PUSHY, YIELDING, round_of

CRIME = {id_: Item(name=id_.title(), tags=("crime",)) for id_ in ("heat", "ronin", "thief")}


def eds_guess(ed=None, about=None, knowledge=None, **members):
    round_ = round_of("heat up", about=about, ed=ed or Member(), **members)
    return decide(round_, knowledge).estimates["ed"]["heat"]


def trust_of(round_, listener, speaker):
    situation = Situation.of(round_)
    return situation.trust[situation.members.index(listener), situation.members.index(speaker)]


def test_a_proxy_with_no_ratings_follows_whom_it_trusts():
    fan, critic = (
        eds_guess(Member(trusts={trusted: 0.9}), fan={"heat": 5}, critic={"heat": 1})
        for trusted in ("fan", "critic")
    )
    assert fan >= critic + 0.1


def test_an_assertive_speaker_persuades_more_and_an_assertive_listener_yields_less():
    styles = (YIELDING, Style(), PUSHY)
    speaking = [eds_guess(fan=Member(ratings={"heat": 5}, style=style)) for style in styles]
    listening = [eds_guess(Member(style=style), fan={"heat": 5}) for style in styles]
    assert speaking[0] < speaking[1] < speaking[2]
    assert listening[0] > listening[1] > listening[2]


def test_a_bad_memory_of_a_similar_item_counts_against_and_a_good_one_answers_it():
    def debate(cy, bo):
        cy, bo = (Member(ratings=each, named=True, cites=True) for each in (cy, bo))
        round_ = round_of("heat up", about={"items": CRIME}, ed=Member(), cy=cy, bo=bo)
        verdict = decide(round_, learn())
        return verdict.estimates["ed"]["heat"], verdict.public

    unargued, _ = debate({"heat": 2}, {"heat": 5})
    unrelated, _ = debate({"heat": 2, "coco": 1}, {"heat": 5})
    attacked, _ = debate({"heat": 2, "ronin": 1}, {"heat": 5})
    defended, public = debate({"heat": 2, "ronin": 1}, {"heat": 5, "thief": 5})
    assert attacked < defended < unargued == unrelated
    assert "Ronin" in public
    assert "Thief" in public


def test_a_seen_film_is_evidence_for_others():
    verdict = decide(round_of("heat up", ed=Member(), cy=Member(seen={"heat": 5})))
    assert verdict.moved["ed"]["heat"] > 0


def test_a_case_grows_with_agreement_and_shrinks_under_rebuttal():
    def guess(*cases):
        return eds_guess(about={"cases": cases}, ana={"heat": 3}, bo={"heat": 3})

    case = Case(id="c", by="ana", against="heat", text="Too long")
    agreed = case.model_copy(update={"agreed": ("bo",)})
    rebuttal = Case(id="r", by="bo", against="c", text="It flies by")
    assert guess(agreed) < guess(case) < guess(case, rebuttal) < guess()
    assert guess(Case(id="c", by="ana", for_="heat")) > guess()


def test_repeating_a_case_soon_adds_nothing():
    cases = [Case(id=str(number), by="ana", against="heat") for number in range(30)]
    many, few = (eds_guess(about={"cases": each}, ana={"heat": 3}) for each in (cases, cases[:3]))
    assert many == pytest.approx(few)


def test_trust_grows_with_agreement_and_a_declaration_outweighs_it():
    mine = {"heat": 5, "up": 1, "ronin": 5, "coco": 1}
    opposite = {item: 6 - stars for item, stars in mine.items()}
    round_ = round_of("heat up", me=mine, twin=mine, foe=opposite, new={})
    assert trust_of(round_, "me", "foe") < trust_of(round_, "me", "new") == 0.5
    assert trust_of(round_, "me", "twin") > 0.6
    round_ = round_of("heat up", me=Member(ratings=mine, trusts={"foe": 1}), foe=opposite)
    assert trust_of(round_, "me", "foe") > 0.9


def test_trust_passes_through_a_trusted_member_even_an_absent_one():
    def through(mine):
        about = {"others": {"away": Member(trusts={"cy": 1})}}
        round_ = round_of("heat", about=about, me=Member(trusts={"away": mine}), cy={})
        return trust_of(round_, "me", "cy")

    assert through(0.9) > 0.7
    assert through(0.1) == 0.5


def test_past_rounds_shape_trust_only_for_those_who_opt_in():
    def after(stars, *, learns):
        past = PastRound(
            members=("me", "cy"), picks=("x",), suggested_by="cy", feedback={"me": stars}
        )
        round_ = round_of("heat", about={"past": [past] * 5}, me=Member(learns_trust=learns), cy={})
        return trust_of(round_, "me", "cy")

    assert after(1, learns=True) < after(1, learns=False) == 0.5 < after(5, learns=True)


def test_the_network_follows_the_strongest_mutual_trust():
    round_ = round_of("heat", a=Member(trusts={"c": 1, "b": 0}), b=Member(trusts={"c": 1}), c={})
    assert Network.of(Situation.of(round_).trust).edges == [(0, 2), (2, 1)]
