"""Read the public text back, sentence by sentence, and hold each claim against the graph."""

import re
from statistics import fmean

import pytest

from engine import Case, Item, Member, decide
from engine.debate.wording import NUMBER, PHRASES
from tests.engine.groups import draw_round, round_of


def several(token):
    return rf"{token}(?:, {token})*(?: and (?:{token}|\d+ others))?"


BLANKS = {
    "who": several(r"Who\d+x"),
    "option": several(r"Opt\d") + "|[Ii]t",
    "other": several(r"(?:Opt|Old)\d"),
    "item": r"(?:Opt|Old)\d",
    "stars": r"\w+ stars?",
    "count": r"\d+",
    "text": r"Text\d\.",
}
STARS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
LEVELS = {"love": 5, "like": 4, "like_too": 4, "fine": 3, "dislike": 2, "hate": 1}


def pattern(phrase):
    regex = re.escape(phrase)
    for blank, fits in BLANKS.items():
        slot = re.escape(f"{{{blank}}}")
        regex = regex.replace(slot, f"(?P<{blank}>{fits})", 1).replace(slot, f"(?P={blank})")
    return re.compile(regex + "(?: |$)")


PATTERNS = [
    (claim, pattern(NUMBER.sub(number, phrase)))
    for claim, phrases in PHRASES.items()
    for phrase in phrases
    for number in (r"\1", r"\2")
]


def claims(text):
    option = None
    while text:
        found = [(claim, match) for claim, regex in PATTERNS if (match := regex.match(text))]
        assert found, text
        claim, match = max(found, key=lambda pair: pair[1].end())
        blanks = match.groupdict()
        if blanks.get("option", "it").lower() != "it":
            option = blanks["option"]
        yield claim, blanks | {"option": option}
        text = text[match.end() :]


class Oracle:
    def __init__(self, round_):
        self.round, self.verdict = round_, decide(round_)
        self.members, self.winners = round_.members, self.verdict.winners

    def stance(self, member, option):
        """The stars that the graph's two stances began with, and ended with."""
        pro, con = (
            self.verdict.graph.arguments[f"#{s}:{member}:{option}"] for s in ("for", "against")
        )
        weight = pro["base"] + con["base"]
        return [round(3 + 2 * (pro[at] - con[at]) / weight, 6) for at in ("base", "strength")]

    def answer(self, member, option):
        return self.members[member].answer(option) and self.stance(member, option)[0]

    def loss(self, member):
        best = max(self.answer(member, option) or 0 for option in self.verdict.ranking)
        return best - max(self.answer(member, winner) or 0 for winner in self.winners)

    def secret_mean(self, option):
        stars = [self.answer(id_, option) for id_, it in self.members.items() if not it.named]
        stars = list(filter(None, stars))
        assert len(stars) >= 4
        return fmean(stars)

    def evidence(self, **fields):
        return [
            each
            for number, each in enumerate(self.verdict.evidence)
            if all(getattr(each, field) == value for field, value in fields.items())
            if self.verdict.graph.arguments[f"#evidence:{number}"]["base"] > 0
        ]

    def cited(self, member, stars, **fields):
        stars = STARS[stars.split()[0]]
        return self.members[member].cites and self.evidence(by=member, stars=stars, **fields)

    def case(self, text, *, favours, reply):
        found = self.evidence(case=f"c{text[4]}", favours=favours)
        return found and (found[0].answers is not None) == reply

    def holds(self, claim, speaker, who="", option=None, other="", **said):
        named, others = re.findall(r"Who\d+x", who), re.findall(r"Opt\d", other)
        members, verdict, winner = self.members, self.verdict, self.winners[0]

        def each(test):
            """True of all who are named, and of at least as many as are counted."""
            count = len(named) + sum(map(int, re.findall(r"(\d+) others", who)))
            return all(map(test, named)) and sum(bool(test(id_)) for id_ in members) >= count

        def strength(id_):
            return verdict.graph.arguments[id_]["strength"]

        def moved(id_):
            before, after = self.stance(id_, option)
            return after - before if members[id_].cites else 0

        def concedes(id_, fewest):
            return self.answer(id_, other) and fewest <= (
                self.answer(id_, winner) or 0
            ) < self.answer(id_, other)

        def first(id_):
            return max(self.answer(id_, each) or 0 for each in verdict.ranking)

        tests = {
            **dict.fromkeys(
                LEVELS, lambda: each(lambda id_: self.answer(id_, option) == LEVELS[claim])
            ),
            **dict.fromkeys(
                ("propose", "counter", "aside"), lambda: self.answer(speaker, option) >= 4
            ),
            "seen": lambda: self.cited(who, said["stars"], item=option),
            "counterexample": lambda: self.cited(
                who, said["stars"], item=said["item"], option=option
            ),
            **dict.fromkeys(
                ("defence", "disputed"),
                lambda: any(
                    reply.answers is not None and verdict.evidence[reply.answers].item == other
                    for reply in self.cited(who, said["stars"], item=said.get("item", other))
                ),
            ),
            "won_over": lambda: moved(who) > 0,
            "put_off": lambda: moved(who) < 0,
            "listening": lambda: each(lambda id_: not first(id_)),
            "owed": lambda: each(
                lambda id_: members[id_].cites and self.round.ledger.credit[id_] > 0
            ),
            "case_for": lambda: self.case(said["text"], favours=True, reply=False),
            "case_against": lambda: self.case(said["text"], favours=False, reply=False),
            "case_backed": lambda: self.case(said["text"], favours=True, reply=True),
            "case_rebutted": lambda: self.case(said["text"], favours=False, reply=True),
            "agreed": lambda: (
                int(said.get("count", 1)) in [len(c.agreed) for c in self.round.cases]
            ),
            "warm": lambda: self.secret_mean(option) > 3,
            "mixed": lambda: 2.5 < self.secret_mean(option) < 3.5,
            "cool": lambda: self.secret_mean(option) < 3,
            "preferred": lambda: self.secret_mean(option) > self.secret_mean(other),
            "closed_doors": lambda: not all(member.named for member in members.values()),
            "concede_gladly": lambda: each(lambda id_: concedes(id_, 4)),
            "concede": lambda: each(lambda id_: concedes(id_, 3)),
            "give_way": lambda: each(lambda id_: concedes(id_, 0)),
            "shorter": lambda: (
                self.round.items[other].minutes - self.round.items[option].minutes
                == int(said["count"])
            ),
            "ruled_out": lambda: others == verdict.ruled_out,
            "only": lambda: verdict.ranking == [option],
            "tie": lambda: (
                option != winner
                or all(strength(o) == pytest.approx(strength(option)) for o in others)
            ),
            "tipped": lambda: (
                self.round.ledger.credit
                and any(
                    fmean(row[o] - row[winner] for row in verdict.estimates.values()) > -1e-9
                    for o in verdict.ranking[1:]
                )
            ),
            "next_pick": lambda: [option, *others] == self.winners,
            "unopposed": lambda: all(self.answer(id_, option) >= 3 for id_ in members),
            "ahead": lambda: option == winner,
            "ahead_in_turn": lambda: option == winner and self.round.ledger.credit,
            "guessed": lambda: not any(self.answer(id_, option) for id_ in members),
            "result": lambda: (
                [*re.findall(r"Opt\d", option), other] == verdict.ranking[: len(self.winners) + 1]
            ),
            "result_alone": lambda: re.findall(r"Opt\d", option) == verdict.ranking,
            "gave_way": lambda: each(lambda id_: self.loss(id_) > 1),
            "gave_way_noted": lambda: each(
                lambda id_: self.loss(id_) > 1 and id_ in verdict.ledger.credit
            ),
            "met_halfway": lambda: each(lambda id_: self.loss(id_) == 1),
            "all_happy": lambda: all(self.loss(id_) == 0 for id_ in members),
        }
        return tests[claim]()


def test_every_line_of_the_thread_and_every_reason_is_true_of_the_graph():
    heard = set()
    for seed in range(240):
        oracle = Oracle(
            draw_round(seed, (2, 3, 5, 8, 14)[seed % 5], (0, 0, 0, 0, 2, 6, 0)[seed % 7])
        )
        view = oracle.verdict.view
        lines = [(line.speaker.removesuffix("'s proxy"), line.text) for line in view.debate]
        for speaker, text in [*lines, *((None, reason) for reason in view.reasons)]:
            for claim, blanks in claims(text):
                assert oracle.holds(claim, speaker, **blanks), (seed, text)
                heard.add(claim)
        assert len(view.debate) <= 12
        assert 1 <= len(view.reasons) <= 3
        assert len(view.nodes) <= 15
        ends = {end for link in view.links for end in (link.source, link.target)}
        assert ends <= {node.id for node in view.nodes}
    assert PHRASES.keys() - heard == {"rejected", "unseconded"}


def test_the_wording_varies_from_round_to_round():
    ratings = {"ana": {"heat": 5, "up": 3}, "bo": {"heat": 1, "up": 5}}
    texts = {decide(round_of("heat up", about={"seed": n}, **ratings)).public for n in range(12)}
    assert len(texts) >= 8


def test_after_a_no_the_proxies_say_so_and_choose_again():
    verdict = decide(round_of("heat up", about={"rejected": ["heat"]}, ana={"heat": 5, "up": 3}))
    assert verdict.view.debate[0].text == "heat was voted down, so the proxies thought again."
    assert verdict.winners == ["up"]


def test_an_option_with_only_its_proposer_behind_it_is_told_apart_from_a_veto():
    about = {"items": {"heat": Item(added_by="ana")}}
    verdict = decide(round_of("heat up", about=about, ana={"heat": 5}, bo={"up": 3}))
    assert verdict.view.debate[0].text == "heat came in late, and needed a second rating to win."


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
