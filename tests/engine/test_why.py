import re

from engine import Ledger, Member, decide, why
from tests.engine.groups import changed, draw_round, round_of


def account(round_, member):
    return why(round_, decide(round_), member)


def test_a_member_hears_what_their_proxy_argued_where_they_stand_and_what_would_have_won():
    about = {"ledger": Ledger(credit={"ana": 0.15})}
    round_ = round_of(
        "heat up saw",
        about=about,
        ana={"heat": 4, "up": 3, "saw": 1},
        bo={"heat": 3, "up": 5, "saw": 1},
    )
    assert account(round_, "ana") == [
        "Your proxy argued for heat, and against saw.",
        "You came into this round owed a turn: you have given way more than the others.",
        "Had you answered “Love it” to heat, heat would have won.",
    ]


def test_a_member_who_left_it_to_their_proxy_hears_what_moved_it():
    round_ = round_of("heat up", ed=Member(trusts={"Di": 1}), Di={"heat": 5, "up": 3})
    told = account(round_, "ed")
    assert told[0] == "You left the choice to your proxy."
    assert told[1].endswith("Hearing from Di raised that guess.")


def test_every_change_that_is_promised_does_change_the_result():
    promised = 0
    for seed in range(40):
        round_ = draw_round(seed, 3, 0)
        last = account(round_, "Who0x")[-1]
        if found := re.findall(r"“(Love it|Really not)” to (Opt\d)", last):
            me = round_.members["Who0x"]
            ratings = me.ratings | {option: 5 if word == "Love it" else 1 for word, option in found}
            again = changed(
                round_, lambda _, it, me=me, new=ratings: {"ratings": new} if it is me else {}
            )
            option = re.search(r"(Opt\d) would have won", last)[1]
            assert option in decide(again).winners
            assert option not in decide(round_).winners
            promised += 1
    assert promised >= 10


def test_an_onlooker_and_an_undecided_round_get_a_plain_answer():
    round_ = round_of("heat", ana=Member(vetoes=("heat",)))
    assert "didn't take part" in account(round_, "zed")[0]
    assert "ruled out" in account(round_, "ana")[0]
