from engine import Answer, Case, Item, Member, PastRound, best_argument
from tests.engine.clubs import REASONS
from tests.engine.groups import PUSHY, YIELDING, round_of

ITEMS = {"Heat": Item(minutes=170), "Alien": Item(minutes=117)}
FAN = Member(favourite="Alien", reasons={"Alien": "crowd"}, named=True)
CRITIC = Member(ratings={"Alien": 1}, reasons={"Alien": "genre"}, named=True)
DI = Member(favourite="Heat", named=True)


def heard(about=None, **members):
    about = {"items": ITEMS, "reasons": REASONS, **(about or {})}
    return best_argument(round_of("Heat Alien", about=about, **{"Di": DI} | members), "Di", "Alien")


def test_a_reason_comes_with_a_fact_set_beside_the_members_own_choice():
    pitch = heard(Ana=FAN)
    assert (pitch.speaker, pitch.favours) == ("Ana", True)
    assert pitch.heading == "Ana's proxy makes a case for Alien:"
    assert pitch.text == "“Great with a crowd”, and it is 53 minutes shorter than Heat."


def test_trust_and_then_persuasiveness_choose_whose_argument_is_heard():
    for name, other in (("Ana", "Cy"), ("Cy", "Ana")):
        members = {"Ana": FAN, "Cy": CRITIC}
        assert heard(Di=Member(trusts={name: 1}), **members).speaker == name
        for who, style in ((name, PUSHY), (other, YIELDING)):
            members[who] = members[who].model_copy(update={"style": style})
        assert heard(Di=Member(), **members).speaker == name


def test_a_rebutted_case_gives_way_to_one_that_stands():
    cases = [
        Case(id="a", by="Ana", for_="Alien", text="A classic"),
        Case(id="b", by="Bo", against="Alien", text="Too scary"),
    ]
    people = {name: Member(named=True) for name in ("Ana", "Bo", "Cy")}
    for rebutted, stands in (("a", "“Too scary”."), ("b", "“A classic”")):
        reply = Case(id="r", by="Cy", against=rebutted, text="Hardly")
        assert heard({"cases": [*cases, reply]}, **people).text.startswith(stands)


def test_an_open_memory_is_an_argument_and_a_secret_one_is_not():
    def after(*, named):
        answers = {"Cy": Answer(ratings={"Alien": 1}, named=named)}
        past = [PastRound(options=["Alien"], answers=answers, when="in May")]
        return heard({"past": past}, Cy=Member(favourite="Heat", named=True))

    assert after(named=True).text == "Cy said no to Alien in May."
    assert after(named=False) is None


def test_ballots_secret_reasons_and_ones_own_words_are_no_argument():
    assert heard(Ana=Member(ratings={"Alien": 5}, named=True)) is None
    assert heard(Ana=FAN.model_copy(update={"named": False})) is None
    assert heard(Ana=FAN, Di=FAN) is None
    assert heard({"cases": [Case(id="c", by="Di", for_="Alien", text="Mine")]}) is None
