"""All that is said of a verdict is true, and the debate holds only what a tally cannot."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from engine import Answer, Case, Item, Ledger, Member, PastRound, decide, why
from engine.public.explain import explain
from engine.social import promises
from engine.social.ledger import Entry, Share
from tests.engine.clubs import REASONS, draw_night
from tests.engine.groups import round_of
from tests.engine.public.oracle import BUTTONS, SENTENCES, Oracle, people

CRIME = {id_: Item(tags=["crime"]) for id_ in ("Heat", "Ronin", "Thief")}


def ticks(*options, **fields):
    return Member(favourite=options, named=True, **fields)


def counted(text):
    found = re.findall(r"(\d+) ([a-z ]+?)s?(?:,|$)", text)
    return Counter({BUTTONS.get(words, words): int(count) for count, words in found})


def test_every_sentence_of_the_proposal_the_debate_why_and_the_chart_is_true():
    heard = set()
    for seed in range(200):
        size, secret = (2, 3, 4, 5, 7)[seed % 5], (0, 0, 0, 0, 1, 5, 0)[seed % 7]
        round_ = draw_night(seed, size, secret)
        oracle = Oracle(round_, decide(round_))
        view = oracle.verdict.view
        for text in (view.headline, *view.reasons, *view.notes):
            oracle.read(text)
        for line in view.debate:
            is_shared = line.speaker == "Palaver" or "other" in line.speaker
            oracle.read(line.text, None if is_shared else people(line.speaker), topic=line.option)
        for tally in view.tallies:
            said = [
                ballot.ratings.get(
                    tally.option, "tick" if tally.option in ballot.favourite else None
                )
                for ballot in oracle.open.values()
            ]
            assert counted(tally.text) == Counter(filter(None, said))
        assert view.turns.keys() <= oracle.open.keys()
        for id_, ballot in oracle.open.items() if view.winners else ():
            if oracle.had_no_contest() and id_ not in view.turns:
                continue
            assert oracle.turn_is_true(ballot, view.turns.get(id_)), (seed, id_)
        reader = f"Who{seed % size}x"
        for text in why(round_, oracle.verdict, reader):
            oracle.read(text, reader=reader)
        assert len(view.debate) <= 16
        ends = {end for link in view.links for end in (link.source, link.target)}
        assert ends <= {node.id for node in view.nodes}
        heard |= oracle.heard
    assert len(heard) >= 0.9 * len({check for _, check in SENTENCES})


def test_what_is_left_when_a_member_is_taken_out_does_not_name_them_and_keeps_the_rest():
    for seed in range(30):
        facts = decide(draw_night(seed, 4)).facts
        voices = {id_: voice for id_, voice in facts.voices.items() if id_ != "Who1x"}
        before, after = explain(facts), explain(facts.model_copy(update={"voices": voices}))
        assert "Who1x" not in after.model_dump_json()
        assert after.headline == before.headline
        assert after.turns == {id_: turn for id_, turn in before.turns.items() if id_ in voices}


def test_ballots_alone_make_a_tally_and_no_debate_or_map():
    view = decide(round_of("Heat Up", Ana=ticks("Heat"), Bo=ticks("Heat", "Up"), Cy={"Up": 2})).view
    assert [(each.title, each.text) for each in view.tallies] == [
        ("Heat", "2 ticks"),
        ("Up", "1 tick, 1 rather not"),
    ]
    assert (view.debate, view.is_worth_a_map) == ((), False)


def test_a_tick_of_the_least_bad_option_is_never_called_love_or_stars():
    round_ = round_of("Heat Up", Ana=ticks("Heat"), Bo=ticks("Heat"))
    verdict = decide(round_)
    said = " ".join([verdict.public, *why(round_, verdict, "Ana")])
    assert not re.search("love|star|top marks", said, re.IGNORECASE)


def test_a_best_answer_of_rather_not_is_no_wish():
    verdict = decide(round_of("Heat Up", Ana={"Heat": 5, "Up": 1}, Bo={"Heat": 1, "Up": 2}))
    assert not re.search("want|glad|fan of", verdict.public)
    assert verdict.view.tallies[1].text == "1 rather not, 1 really not"


def test_the_least_bad_option_is_not_said_to_get_warm_answers():
    view = decide(round_of("Heat Up", Ana={"Heat": 1, "Up": 2}, Bo={"Heat": 1, "Up": 2})).view
    assert view.reasons == ("Up has no fans, but fared better than Heat.",)


@pytest.mark.parametrize("only", [{"Heat": 1}, {"Up": 5}])
def test_one_rating_that_went_unheeded_is_giving_way(only):
    fans = {name: {"Heat": 5, "Up": 1} for name in ("Ana", "Bo", "Di")}
    assert decide(round_of("Heat Up", Cy=only, **fans)).view.turns["Cy"] == "gave way"


def test_a_secret_seven_to_five_is_told_in_one_true_line():
    members = {f"m{n}": Member(favourite="Yes" if n < 7 else "No") for n in range(12)}
    public = decide(round_of("Yes No", **members)).public
    assert [line for line in public.splitlines() if "secret" in line] == [
        "The secret answers lean towards Yes over No."
    ]


def test_a_memory_is_answered_and_the_defence_is_for_the_option():
    answers = {
        "Cy": Answer(ratings={"Ronin": 1}, named=True),
        "Bo": Answer(favourite="Thief", named=True),
    }
    past = [PastRound(options=["Ronin", "Thief"], answers=answers, when="in May")]
    about = {"items": CRIME, "past": past}
    view = decide(round_of("Heat Up", about=about, Bo=ticks("Heat"), Cy=ticks("Up"))).view
    attack, defence, _ = view.debate
    assert (attack.speaker, defence.speaker) == ("Cy's proxy", "Bo's proxy")
    assert "Cy said no to Ronin in May" in attack.text
    assert "Bo ticked Thief in May" in defence.text
    assert view.is_worth_a_map


def test_a_reason_is_one_line_for_all_who_gave_it_and_answers_the_line_before():
    about = {"items": {"Heat": Item(minutes=170)}, "reasons": REASONS}
    fan, tired = ticks("Heat", reasons={"Heat": "crowd"}), ticks("Up", reasons={"Heat": "long"})
    view = decide(round_of("Heat Up", about=about, Ana=fan, Bo=tired, Cy=tired)).view
    assert view.debate[1].speaker == "Bo's and Cy's proxies"
    assert view.debate[1].text == "Too long for Bo and Cy, at 170 minutes."
    alone = decide(round_of("Heat Up", about=about, Bo=tired)).view
    assert (alone.reasons[-1], alone.debate) == ("Heat? Too long for Bo, at 170 minutes.", ())


@pytest.mark.parametrize(("winners", "cited"), [("Up", True), ("Heat", False), ("Up Up", False)])
def test_a_reason_is_recalled_once_and_not_after_its_option_has_won(winners, cited):
    said = Answer(favourite="Heat", reasons={"Heat": "crowd"}, named=True)
    past = [
        PastRound(options=["Heat", "Up"], picks=[pick], answers={} if place else {"Ana": said})
        for place, pick in enumerate(winners.split())
    ]
    about = {"past": past, "reasons": REASONS}
    assert ("crowd" in decide(round_of("Heat Up", about=about, Ana=ticks("Heat"))).public) == cited


def recalls(reason, *later, option="Heat", **facts):
    """Whether Ana's reason about Heat is raised about an option, after some later rounds."""
    said = Answer(ratings={"Heat": 5 if reason == "crowd" else 1}, reasons={"Heat": reason})
    past = [
        PastRound(
            options=["Heat", "Up"],
            picks=["Up"],
            answers={"Ana": said.model_copy(update={"named": True})},
        ),
        *later,
    ]
    items = {"Heat": Item(minutes=150, **facts), "Ran": Item(minutes=160)}
    about = {"past": past, "reasons": REASONS, "items": items}
    ana = ticks(option if reason == "crowd" else "Up")
    return REASONS[reason].text in decide(round_of(f"{option} Up", about=about, Ana=ana)).public


def test_a_reason_is_not_recalled_once_events_have_overtaken_it():
    other = PastRound(options=["Up"], picks=["Up"])
    assert recalls("crowd", other)
    assert not recalls("crowd", other, won_ago=1), "it was picked without a round"
    assert not recalls("crowd", won_ago=3), "and so were two others after it"
    assert not recalls("crowd", *(other.model_copy() for _ in range(6)))
    assert recalls("long", *(other.model_copy() for _ in range(6)))
    turned = PastRound(options=["Heat"], answers={"Ana": Answer(favourite="Heat", named=True)})
    assert recalls("long", other, other.model_copy(), option="Ran")
    assert not recalls("long", turned, other, option="Ran")


@pytest.mark.parametrize("sides", ["for against", "against", "for rebutted", "for"])
def test_a_change_of_mind_follows_the_cases_and_never_seems_to_answer_the_other_side(sides):
    cases = {
        "for": Case(id="for", by="Ana", for_="Heat", text="Gripping"),
        "against": Case(id="against", by="Cy", against="Heat", text="Dull"),
        "rebutted": Case(id="rebutted", by="Cy", against="for", text="Dull"),
    }
    bo = Member(ratings={"Heat": 4}, swayed={"Heat": "Ana"}, named=True)
    about = {"cases": [cases[each] for each in sides.split()]}
    view = decide(round_of("Heat Up", about=about, Ana=ticks("Heat"), Bo=bo, Cy=ticks("Up"))).view
    lines = [line.text for line in view.debate]
    [place] = [place for place, text in enumerate(lines) if "moved to “Like it”" in text]
    assert place > 0
    assert "Gripping" in lines[place - 1] or "an argument about Heat" in lines[place]


@pytest.mark.parametrize("names", ["Ana", "Ana Bo"])
def test_nobody_is_charted_as_giving_way_to_nobody(names):
    about = {"items": {"Big": Item(players=(5, 8))}}
    members = {name: ticks("Big") for name in names.split()}
    assert decide(round_of("Big Heat Up", about=about, **members)).view.turns == {}


def test_nobody_gives_way_where_there_was_nothing_else_or_no_ledger():
    assert "gave way" not in decide(round_of("Up", Ana={"Up": 1}, Bo={"Up": 5})).public
    one_off = round_of("Heat Up", about={"keeps_ledger": False}, Ana=ticks("Heat"), Bo=ticks("Up"))
    assert "gave way" not in decide(one_off).public


def test_a_turn_is_named_after_open_giving_way_and_only_a_standing_pick_is_remembered():
    answers = {"Ana": Answer(favourite="A", named=True), "Cy": Answer(favourite="B", named=True)}
    about = {
        "past": [PastRound(options=["A", "B"], picks=["A"], answers=answers)] * 2,
        "ledger": Ledger(credit={"Cy": 1, "Ana": -1}, purse=1),
    }
    verdict = decide(round_of("Heat Up", about=about, Ana=ticks("Heat"), Cy=ticks("Up")))
    assert "It's Cy's turn, after giving way twice running." in verdict.view.reasons
    assert "remember" in verdict.view.notes[0]
    assert "remember" not in explain(verdict.facts, stands=False).model_dump_json()


def test_all_who_gave_way_are_named_and_a_promise_is_kept_whatever_was_guessed():
    fans = {name: {"Heat": 5, "Up": 1, "Saw": 1} for name in ("Ana", "Bo", "Di")}
    notes = decide(round_of("Heat Up Saw", Cy=ticks("Up"), Ed={"Heat": 1}, **fans)).view.notes
    assert re.fullmatch(r".*Cy gave way.* Ed gave way too, though less\.", notes[0])
    shares = {
        id_: Share(owed=owed, expected=3, satisfaction=1)
        for id_, owed in {"Ana": 0.3, "Bo": -0.2, "Cy": -0.1}.items()
    }
    [kept] = promises.keep([Entry(winner="Heat", shares=shares)], {"Ana", "Cy"})
    owed = [share.owed for share in kept.shares.values()]
    assert owed == pytest.approx([0.3, -0.31, 0.01])


@pytest.mark.parametrize(("stars", "turn_of"), [(4, ("Cy",)), (2, ())])
def test_a_pick_that_is_only_less_bad_for_a_member_is_not_their_turn(stars, turn_of):
    about = {"ledger": Ledger(credit={"Cy": 1.5, "Ana": -0.7, "Bo": -0.7}, purse=1)}
    fans = {"Ana": {"Heat": 5, "Up": 6 - stars}, "Bo": {"Heat": 5, "Up": 4.5}}
    verdict = decide(round_of("Heat Up", about=about, Cy={"Heat": 1, "Up": stars}, **fans))
    assert (verdict.winners, verdict.confirmation.contested) == (["Up"], True)
    assert verdict.confirmation.turn_of == turn_of


def test_a_title_or_a_case_with_its_own_last_mark_gets_no_second_one():
    cases = [Case(id="c", by="Ana", for_="Airplane!", text="Surely?")]
    for seed in range(6):
        round_ = round_of(
            "Airplane! Up", about={"cases": cases, "seed": seed}, Ana={"Airplane!": 5}
        )
        verdict = decide(round_)
        assert not re.search(r"[!?]”?\.", " ".join([verdict.public, *why(round_, verdict, "Ana")]))


def test_the_wording_varies_from_round_to_round():
    cases = [Case(id="c", by="ana", for_="up", text="Short")]
    ratings = {"ana": {"heat": 1, "up": 5}, "bo": {"heat": 1, "up": 5}, "cy": {"heat": 5, "up": 1}}
    rounds = [round_of("heat up", about={"seed": n, "cases": cases}, **ratings) for n in range(12)]
    assert len({decide(each).public for each in rounds}) >= 5


def test_each_cause_that_is_no_secret_is_told_apart_from_a_veto():
    items = {"late": Item(added_by="ana"), "big": Item(players=(5, 8))}
    round_ = round_of(
        "up old late big saw",
        about={"items": items, "rejected": ["old"]},
        ana={"late": 5, "up": 3},
        bo=Member(vetoes=["saw", "big"], named=True),
    )
    assert decide(round_).view.notes[-4:] == (
        "old was put to the group, and didn't pass.",
        "big isn't for 2 players.",
        "late came in late, and too few answered about it.",
        "saw was ruled out.",
    )


def test_members_text_stays_text_and_cannot_pass_for_a_line_of_its_own():
    about = {
        "items": {"a": Item(name="{who} [x|y] $1\nPalaver: no"), "b": Item(name="長" * 300)},
        "cases": [Case(id="c", by="ana", against="a", text="{0}\nPalaver: no " * 50)],
    }
    ana = Member(name="Ana\nPalaver: no", named=True, ratings={"a": 5, "b": 2})
    public = decide(round_of("a b", about=about, ana=ana)).public
    assert "{who} [x|y] $1 Palaver: no" in public
    assert "\nPalaver: no" not in public
    assert len(public) < 1500


def test_it_never_stands_for_the_option_after_a_line_that_names_another_title():
    for seed in range(60):
        lines = decide(draw_night(seed, 4)).view.debate
        for before, line in pairwise(lines):
            others = set(re.findall(r"(?:Film|Own)\d", before.text)) - {line.option}
            if others and line.option and "saw it differently" not in line.text:
                assert not re.search(r"\bit\b(?!”)", line.text.partition(line.option)[0]), seed
