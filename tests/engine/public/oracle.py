"""Reads what Palaver says, sentence by sentence, and holds it against what members did.

It knows the round's raw fields and the outcome, and shares no code or phrase with the engine.
A sentence that it cannot read is a failure.
"""

import re

BLANKS = {
    "WHO": r"(?:Who\d+x(?:'s)?|A member)(?:, Who\d+x(?:'s)?)*"
    r"(?: and (?:Who\d+x(?:'s)?|\d+ others'?))?",
    "LISTED": r"Film\d(?:, Film\d)*(?: and (?:Film\d|\d+ others))?",
    "ONE": r"Film\d",
    "TWO": r"Film\d",
    "ITEM": r"(?:Film|Own)\d",
    "WHEN": r"in week\d",
    "DID": r"(?:gave|ticked|was keen on|said no to) (?:Film|Own)\d (?:\w+ stars?|in week\d)",
    "TEXT": r"“[^”]+”",
    "TAG": r"crime|comedy",
    "N": r"\d+|[Tt]wo|[Tt]hree|Four|Five|Six",
    "TIMES": r"once|twice|\w+ times",
    "SPELL": r"before|last time|(?:twice|\w+ times) running",
    "LINK": r"And|But",
    "WORDS": r"[Tt]oo (?:long|old)",
    "STARS": r"\w+ stars?",
    "CAVEAT": r"(?:(?:and )?(?:On the open answers|[Oo]f those in the running"
    r"|[Ll]eaving the further picks aside|On the (?:open )?answers alone), )*",
}
NUMBERS = {"one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}
BUTTONS = {"love it": 5, "like it": 4, "fine": 3, "rather not": 2, "really not": 1}
SENTENCES = []


def reads(*wordings):
    def register(check):
        for wording in wordings:
            regex = re.sub(r"\b[A-Z]+\b", lambda m: blank(m[0]), wording.replace(".", r"\."))
            regex = regex.replace(
                f"(?P<CAVEAT>{BLANKS['CAVEAT']}) ", f"(?P<CAVEAT>{BLANKS['CAVEAT']})"
            )
            SENTENCES.append((re.compile(regex + "(?: |$)"), check))
        return check

    return register


def blank(word):
    return f"(?P<{word}>{BLANKS[word]})" if word in BLANKS else word


def people(text):
    return re.findall(r"Who\d+x", text)


def films(text):
    return re.findall(r"Film\d", text)


def number(words):
    word = words.split()[0].lower()
    return NUMBERS.get(word) or int(word)


def glad(ballot, item):
    return ballot.ratings[item] >= 4 if item in ballot.ratings else item in ballot.favourite


def against(ballot, item):
    return ballot.ratings.get(item, 3) <= 2


def span(ballot, item, *, late=False):
    """The fewest and the most stars that an answer can stand for."""
    if item in ballot.ratings:
        return ballot.ratings[item], ballot.ratings[item]
    if item in ballot.favourite:
        return 4, 5
    return (1, 3) if ballot.favourite and not late else (1, 5)


def lost_out(ballot, options, picks):
    """Whether they are glad of no pick, and either wanted something else or refused a pick."""
    wanted = any(glad(ballot, each) for each in options) or ballot.favourite
    refused = any(against(ballot, pick) for pick in picks)
    return not any(glad(ballot, pick) for pick in picks) and bool(wanted or refused)


class Oracle:
    def __init__(self, round_, verdict):
        self.round, self.verdict, self.winners = round_, verdict, verdict.winners
        self.open = {id_: it for id_, it in round_.members.items() if it.named}
        self.secret = [it for it in round_.members.values() if not it.named]
        self.heard = set()
        self.speakers = self.reader = self.topic = self.case = None

    def read(self, text, speakers=None, reader=None, topic=None):
        self.topic = topic or self.topic
        self.speakers, self.reader = speakers, reader and self.round.members[reader]
        while text:
            found = [(match, check) for regex, check in SENTENCES if (match := regex.match(text))]
            assert found, f"unreadable: {text}"
            match, check = max(found, key=lambda pair: pair[0].end())
            said = {name.lower(): words for name, words in match.groupdict().items()}
            if speakers is not None:
                assert set(people(match[0])) <= set(speakers), f"speaks for another: {text}"
            said.pop("link", None)
            self.topic = said.get("one") or self.topic
            if "one" in check.__code__.co_varnames[: check.__code__.co_argcount]:
                said["one"] = self.topic
            assert check(self, **said), f"untrue: {match[0]}"
            self.heard.add(check.__name__)
            text = text[match.end() :]

    def each(self, who, test):
        """True of all who are named, and of as many as are counted."""
        count = len(people(who)) + sum(map(int, re.findall(r"(\d+) others", who)))
        true = {id_ for id_, ballot in self.open.items() if test(id_, ballot)}
        return true >= set(people(who)) and len(true) >= count

    def fans(self, option):
        return sum(glad(ballot, option) for ballot in self.open.values())

    def losers(self):
        return self.verdict.ranking[len(self.winners) :]

    def span(self, ballot, option):
        return span(ballot, option, late=bool(self.round.items[option].added_by))

    def margins(self, one, two):
        """The least and the most by which the open answers can put one above the other."""
        pairs = [(self.span(it, one), self.span(it, two)) for it in self.open.values()]
        return sum(a[0] - b[1] for a, b in pairs), sum(a[1] - b[0] for a, b in pairs)

    def then(self, who, when):
        earlier = self.round.past[int(when[-1])]
        assert earlier.answers[who].named, "a secret answer is cited"
        return earlier, earlier.answers[who]

    def did(self, who, did):
        """The item and whether they were for it, if they did that and it may be told."""
        verb, item, rest = re.match(r"(.*) ((?:Film|Own)\d) (.*)", did).groups()
        if verb == "gave":
            member = self.open[who]
            stars = member.seen.get(item) or (
                item not in self.round.options and member.ratings[item]
            )
            assert member.cites
            assert stars == number(rest)
            return item, stars > 3
        _, answer = self.then(who, rest)
        stars = answer.ratings.get(item)
        assert {
            "ticked": stars is None and item in answer.favourite,
            "was keen on": (stars or 0) >= 4,
            "said no to": against(answer, item),
        }[verb]
        return item, verb != "said no to"

    def shares(self, item, tag, option):
        shared = set(self.round.items[item].tags) & set(self.round.items[option].tags)
        return tag in shared if tag else bool(shared)

    def find_case(self, text):
        cases = {case.id: case for case in self.round.cases}
        self.case = root = cases[f"c{text[-2]}"]
        while root.target in cases:
            root = cases[root.target]
        assert self.speakers is None or self.speakers == [self.case.by] * (
            self.case.by in self.open
        )
        return self.case, root.target

    def gave_reason(self, who, option, text):
        def gave(_, ballot):
            return self.round.reasons.get(ballot.reasons.get(option))

        return self.each(who, lambda *it: gave(*it) and gave(*it).text == text[1:-1].lower())

    def streak(self, who):
        attended = [it for it in reversed(self.round.past) if who in it.answers]
        lost = [
            it.answers[who].named and lost_out(it.answers[who], it.options, it.picks)
            for it in attended
        ]
        return [*lost, False].index(False)

    def has_turn(self, id_, ballot, spell):
        if spell == "before":
            said = [(it, it.answers[id_]) for it in self.round.past if id_ in it.answers]
            gave = any(mine.named and lost_out(mine, it.options, it.picks) for it, mine in said)
            waited = gave or (ballot.cites and self.round.ledger.credit[id_] > 0)
        else:
            waited = self.streak(id_) >= (1 if spell == "last time" else number(spell))
            waited &= spell != "last time" or id_ in self.round.past[-1].answers
        return waited and glad(ballot, self.winners[0]) and self.round.keeps_ledger

    def gave_way(self, ballot):
        return lost_out(ballot, self.round.options, self.winners)

    def had_no_contest(self):
        """Whether there was one option, or all lost out and nobody wanted what was left."""
        all_lost = not self.secret and all(map(self.gave_way, self.open.values()))
        is_wanted = any(map(self.fans, self.verdict.ranking))
        return len(self.round.options) == 1 or (all_lost and not is_wanted)

    def turn_is_true(self, ballot, turn):
        rated = [ballot.ratings[it] for it in self.round.options if it in ballot.ratings]
        best = max([*rated, 4 if set(ballot.favourite) - set(ballot.ratings) else 0])
        got = [
            self.span(ballot, it)
            for it in self.winners
            if it in (*ballot.ratings, *ballot.favourite)
        ]
        top = max((high for _, high in got), default=0)
        return {
            "got their way": top >= max(best, 3),
            "met halfway": top == best - 1 >= 3,
            "gave way": self.gave_way(ballot),
            None: best < 4 and not any(against(ballot, it) for it in self.winners),
        }[turn]


@reads(
    "The picks? (?:is|are) LISTED(?:, with TWO as runner-up)?.",
    "LISTED came first(?:, ahead of TWO)?.",
)
def outcome(o, listed, two):
    return films(listed) == o.winners and [two] == (o.losers()[:1] or [None])


@reads("(?:I'd go with|Then I'd pick|On balance, I say) LISTED.")
def result(o, listed):
    return films(listed) == o.winners


@reads("Every option was ruled out, so there is no pick this time. Try some other options.")
def nothing_left(o):
    return not o.verdict.ranking


@reads("LISTED (?:was|were) the only options? in the running.")
def only(o, listed):
    return films(listed) == o.verdict.ranking


@reads("CAVEAT ONE is the one that everyone is glad of.", "CAVEAT ONE has everyone's backing.")
def unanimous(o, caveat, one):
    return o.fans(one) == len(o.open) and most_fans(o, caveat, one)


@reads("CAVEAT ONE has the most fans.", "CAVEAT ONE has more fans than anything else.")
def most_fans(o, caveat, one):
    rivals = set(o.verdict.ranking if "running" in caveat else o.round.options)
    rivals -= set(o.winners) if "aside" in caveat else {one}
    return on_top(o, caveat, one) and o.fans(one) > max(map(o.fans, rivals))


@reads("CAVEAT TWO has its fans too, but fewer people object to ONE.")
def fewer_against(o, caveat, one, two):
    return (
        on_top(o, caveat, one)
        and sum(against(b, one) - against(b, two) for b in o.open.values()) < 0
    )


@reads("CAVEAT TWO has its fans too, but more people love ONE.")
def loved(o, caveat, one, two):
    loves = sum(b.ratings.get(one) == 5 for b in o.open.values())
    may_love = sum(glad(b, two) and o.span(b, two)[1] == 5 for b in o.open.values())
    return on_top(o, caveat, one) and loves > may_love and o.fans(two)


@reads("CAVEAT ONE got warmer answers than TWO.")
def warmer(o, caveat, one, two):
    return on_top(o, caveat, one) and o.margins(one, two)[1] > 0


@reads("CAVEAT ONE has no fans, but fared better than TWO.")
def least_bad(o, caveat, one, two):
    return warmer(o, caveat, one, two) and not o.fans(one)


def on_top(o, caveat, one):
    could = all(o.margins(one, other)[1] > 0 for other in o.losers())
    return one == o.winners[0] and could and ("open" in caveat) == bool(o.secret)


@reads("CAVEAT ONE and TWO were neck and neck.")
def level(o, caveat, one, two):
    least, most = o.margins(one, two)
    return least <= 0 <= most + (least < most) and ("open" in caveat) == bool(o.secret)


@reads("CAVEAT TWO was ahead of ONE.")
def behind(o, caveat, one, two):
    return o.margins(one, two)[0] < 0 and ("open" in caveat) == bool(o.secret)


@reads("(?:ONE won once I weighed in|That left it to|But I also count) (?P<what>[a-z ,']+).")
def factors(o, one, what):
    unrated = any(set(o.round.options) - set(it.ratings) for it in o.open.values())
    holds = {
        "secret": o.secret,
        "turn": o.round.keeps_ledger and o.round.ledger.credit,
        "guess": unrated,
    }
    return one == o.winners[0] and all(fact for word, fact in holds.items() if word in what)


@reads("With everyone's wishes weighed, ONE came out on top.")
def weighed(o, one):
    return one == o.winners[0]


@reads("Counting everyone's wishes and whose turn it is, ONE came out on top.")
def weighed_in_turn(o, one):
    return factors(o, one, "turn")


@reads("Nobody answered about ONE, so it is the proxies' best guess.")
def guessed(o, one):
    return all(o.span(ballot, one) == (1, 5) for ballot in o.round.members.values())


@reads(
    "ONE and TWO (?:tied on the answers|were neck and neck). I went by (?P<what>[a-z ']+), "
    "and drew lots for any tie that was left."
)
def tied(o, one, two, what):
    least, most = o.margins(one, two)
    return least <= 0 <= most and not o.secret and factors(o, one, what)


@reads("ONE tied with LISTED, so I drew lots.")
def tie(o, one, listed):
    graph = o.verdict.graph.arguments
    gaps = [abs(graph[it]["strength"] - graph[one]["strength"]) for it in films(listed)]
    return one in o.winners[1:] or max(gaps) < 1e-9


@reads("I picked LISTED after counting who gave way on ONE.")
def next_pick(o, one, listed):
    return [one, *films(listed)] == o.winners and o.round.keeps_ledger


@reads("I could make only N of the 2 picks.")
def fewer(o, n):
    return int(n) == len(o.winners) < o.round.picks


def secret_lead(o, one, two):
    spans = [(o.span(it, one), o.span(it, two)) for it in o.secret]
    spans = [pair for pair in spans if (1, 5) not in pair]
    assert len(spans) >= 4
    return sum((a[0] > b[1]) - (b[0] > a[1]) for a, b in spans)


@reads("The secret answers lean towards ONE over TWO.")
def leaning(o, one, two):
    return secret_lead(o, one, two) > 0


@reads("The secret answers were evenly balanced between ONE and TWO.")
def split(o, one, two):
    return secret_lead(o, one, two) == 0


@reads("Secret answers count in full, but aren't in the tally.")
def secrets(o):
    return o.secret


@reads(
    "It's WHO turn, after giving way SPELL.",
    "WHO gave way SPELL, and (?:is|are) due a turn.",
    "Remember that WHO gave way SPELL.",
)
def turn(o, who, spell):
    return o.each(who, lambda id_, ballot: o.has_turn(id_, ballot, spell))


@reads("WHO gave way.")
def gave_way(o, who):
    return o.each(who, lambda _, ballot: o.gave_way(ballot))


@reads("WHO gave way too, though less.")
def gave_way_less(o, who):
    def loss(ballot, *, most):
        wish = max((o.span(ballot, it)[most] for it in [*o.losers(), *o.round.rejected]), default=0)
        return wish - max(o.span(ballot, it)[not most] for it in o.winners)

    greatest = max(loss(ballot, most=True) for ballot in o.open.values())
    return gave_way(o, who) and o.each(who, lambda _, ballot: loss(ballot, most=False) < greatest)


@reads("WHO gave way; I'll remember.", "I'll remember that WHO gave way.")
def remembered(o, who):
    before, after = o.round.ledger.credit, o.verdict.ledger.credit
    return gave_way(o, who) and o.each(who, lambda id_, _: after.get(id_, 0) > before.get(id_, 0))


@reads("LISTED (?:was|were) put to the group, and didn't pass.")
def rejected(o, listed):
    return films(listed) == list(o.round.rejected)


@reads("LISTED (?:isn't|aren't) for N players?.")
def players(o, listed, n):
    return int(n) == len(o.round.members) and not [
        f for f in films(listed) if not o.round.items[f].players
    ]


@reads("LISTED came in late, and too few answered about (?:it|them).")
def late(o, listed):
    def too_few(film):
        heard = {
            id_
            for id_, it in o.round.members.items()
            if film in (*it.ratings, *it.favourite, *it.vetoes)
        }
        by = o.round.items[film].added_by
        return by and (2 * len(heard) < len(o.round.members) or heard <= {by})

    return not [film for film in films(listed) if not too_few(film)]


@reads("LISTED (?:was|were) ruled out.")
def ruled_out(o, listed):
    return set(films(listed)) <= set(o.verdict.ruled_out)


def quoted(o, one, text, favours):
    """A case or a reason of the speakers', on this side of the option."""
    if "Text" not in text:
        return ("crowd" in text) == favours and o.gave_reason(" ".join(o.speakers or ()), one, text)
    case, _ = o.find_case(text)
    return case.target == one and favours in (None, case.for_ is not None)


@reads("(?:(?:I'm|We're) for )?ONE. TEXT.", "In its favour: TEXT.")
def quoted_for(o, one, text):
    return quoted(o, one, text, True)


@reads("(?:Not|(?:I'd|We'd) think twice about) ONE. TEXT.", "Against it: TEXT.")
def quoted_against(o, one, text):
    return quoted(o, one, text, False)


@reads("LINK WHO says? TEXT.")
def quoted_next(o, who, one, text):
    return signed(o, who, one, text) and quoted(
        o, one, text, None if "Text" in text else "crowd" in text
    )


@reads("What's more: TEXT.")
def case_backed(o, text):
    return o.case.id == o.find_case(text)[0].for_


@reads("(?:Against that|Then again): TEXT.")
def case_rebutted(o, text):
    return o.case.id == o.find_case(text)[0].against


@reads("WHO on ONE: TEXT.")
def signed(o, who, one, text):
    if "Text" not in text:
        return o.gave_reason(who, one, text)
    case, option = o.find_case(text)
    return option == one and who == (case.by if case.by in o.open else "A member")


@reads("(?:One other agrees|N others agree).")
def agreed(o, n):
    return number(n or "1") == len(o.case.agreed)


@reads("(?:Not )?(?:ONE[.?] )?WORDS for WHO(?:, at N minutes)?.")
def too_much(o, who, one, words, n):
    return o.gave_reason(who, one, f"“{words}”") and n in (None, str(o.round.items[one].minutes))


@reads("It is from N.")
def year(o, n):
    return o.round.items[o.topic].year == int(n)


@reads(
    "I put the case to WHO, who moved to TEXT.",
    "WHO heard the case, and moved to TEXT.",
    "WHO heard an argument about ONE, and moved to TEXT.",
)
def swayed(o, who, one, text):
    return one in o.open[who].swayed and o.open[who].ratings[one] == BUTTONS[text[1:-1].lower()]


@reads(
    "(?:LINK )?WHO said TEXT of (?:ONE|it) WHEN.",
    "I haven't forgotten what WHO said of ONE WHEN: TEXT.",
    "(?:ONE|LINK it) was WORDS for WHO WHEN.",
)
def said_before(o, who, one, when, text=None, words=None):
    return o.round.reasons[o.then(who, when)[1].reasons[one]].text == (words or text[1:-1])


@reads(
    r"ITEM was WORDS for WHO WHEN \(N(?P<unit> minutes)?\), "
    r"and ONE (?:runs to|is from) (?P<now>\d+)."
)
def concern_by_number(o, who, words, item, when, n, unit, one, now):
    facts = [getattr(o.round.items[it], "minutes" if unit else "year") for it in (item, one)]
    return said_before(o, who, item, when, words=words) and facts == [int(n), int(now)]


@reads("WHO said TEXT of ITEM WHEN, and ONE is in the same vein.")
def concern_by_tag(o, who, text, item, when, one):
    return said_before(o, who, item, when, text) and o.shares(item, None, one)


@reads("WHO DID, but has come round to it.")
def came_round(o, who, did):
    item, favours = o.did(who, did)
    return not favours and glad(o.open[who], item)


@reads(
    "WHO has warmed to ONE, after saying no to it WHEN.",
    "LINK WHO, who said no to it WHEN, has come round.",
)
def warmed(o, who, one, when):
    return came_round(o, who, f"said no to {one} {when}")


@reads("WHO DID, but has gone off it.")
def went_off(o, who, did):
    item, favours = o.did(who, did)
    return favours and against(o.open[who], item)


@reads("WHO DID, when it lost.")
def lost_once(o, who, did):
    return backed_once(o, who, o.did(who, did)[0], did[-8:])


@reads(
    "ONE deserves another go: WHO backed it WHEN, and it lost.",
    "LINK WHO backed it WHEN, when it lost.",
)
def backed_once(o, who, one, when):
    earlier, answer = o.then(who, when)
    return glad(answer, one) and one not in earlier.picks


@reads(
    "(?:LINK )?WHO has backed (?:ONE|it) before, and seen it lose TIMES.",
    "Give ONE its chance: WHO has already backed it and lost TIMES.",
)
def backed(o, who, one, times):
    ballots = [it.answers[who] for it in o.round.past if who in it.answers and one not in it.picks]
    return sum(it.named and glad(it, one) for it in ballots) >= number(times)


@reads("WHO DID, so may not mind it.")
def liked_once(o, who, did):
    item, favours = o.did(who, did)
    return favours and o.span(o.open[who], item) == (1, 3)


@reads("ONE isn't (?P<whose>Who\\d+x)'s choice this time, but WHO backed it WHEN.")
def backed_then(o, whose, who, one, when):
    return whose == who and glad(o.then(who, when)[1], one) and not glad(o.open[who], one)


@reads("ONE has grown on WHO, who passed it over TIMES before.")
def passed_over(o, who, one, times):
    ballots = [it.answers[who] for it in o.round.past if who in it.answers and one in it.options]
    blanks = sum(it.named and span(it, one) == (1, 3) for it in ballots)
    return blanks == number(times) and glad(o.open[who], one)


@reads("WHO DID.")
def recalled(o, who, did):
    return o.did(who, did)


@reads(r"(?:ONE again\?|LINK) WHO said no to it WHEN.")
def refused(o, who, one, when):
    return o.did(who, f"said no to {one} {when}")


@reads("WHO knows ONE already, and gave it STARS.", "Last time, WHO gave ONE STARS.")
def seen(o, who, one, stars):
    return o.did(who, f"gave {one} {stars}")


@reads(
    "WHO DID, and ONE is in the same vein.",
    "LINK WHO DID, (?:which is in the same vein|and this is more of the same).",
)
def precedent(o, who, did, one, tag=None, hoping=None):
    item, favours = o.did(who, did)
    if not favours and "week" in did:  # A no for another reason says nothing of the genre.
        assert o.then(who, did[-8:])[1].reasons.get(item) in (None, "genre")
    belied = (against if favours else glad)(o.open[who], one)
    return o.shares(item, tag, one) and hoping in (None, favours) and not belied


@reads(
    "(?:ONE|LINK it) should suit WHO, who DID.",
    "I have a good feeling about ONE. WHO DID, and this is TAG too.",
)
def hope(o, who, did, one, tag=None):
    return precedent(o, who, did, one, tag, hoping=True)


@reads("I doubt that ONE is for WHO, who DID.", "ONE worries me. WHO DID, and this is TAG too.")
def doubt(o, who, did, one, tag=None):
    return precedent(o, who, did, one, tag, hoping=False)


@reads("(?:But|Don't hold that against ONE.) WHO DID, and that's TAG too.")
def defence(o, who, did, one, tag):
    return hope(o, who, did, one, tag) and glad(o.open[who], one)


@reads("WHO saw it differently, and DID.")
def disputed(o, who, did, one):
    return o.did(who, did)[1] and glad(o.open[who], one)


@reads("ONE is N minutes shorter than TWO.")
def shorter(o, one, n, two):
    return o.round.items[two].minutes - o.round.items[one].minutes == int(n)


@reads("ONE won (?:last time|N rounds ago).", "We picked ONE only (?:last time|N rounds ago).")
def won_lately(o, one, n):
    return o.round.items[one].won_ago == number(n or "1")


@reads("Your proxy argued (?:for (?P<pro>[\\w ,]+?))?(?:, and )?(?:against (?P<con>[\\w ,]+))?.")
def argued(o, pro, con):
    sides = [(glad, film) for film in films(pro or "")] + [
        (against, film) for film in films(con or "")
    ]
    return sides and all(side(o.reader, film) and film in o.verdict.ranking for side, film in sides)


@reads("You were fine with LISTED, so your proxy took no side.")
def no_side(o, listed):
    sided = [f for f in o.verdict.ranking if glad(o.reader, f) or against(o.reader, f)]
    return {o.reader.ratings[film] for film in films(listed)} == {3} and not sided


@reads("You left the choice to your proxy.")
def left_it(o):
    return not (
        o.reader.favourite or o.reader.vetoes or set(o.reader.ratings) & set(o.round.options)
    )


@reads("You were (?P<side>glad of|against) LISTED, which (?P<fate>[a-z' ]+).")
def lost_wish(o, side, listed, fate):
    check = rejected if "vote" in fate else late if "late" in fate else ruled_out
    return check(o, listed) and not [
        f for f in films(listed) if not (glad if "glad" in side else against)(o.reader, f)
    ]


@reads("Your veto ruled out LISTED.")
def vetoed(o, listed):
    return films(listed) == list(o.reader.vetoes)


@reads("Your limits ruled out LISTED.")
def limited(o, listed):
    return min(o.round.items[film].minutes for film in films(listed)) > o.reader.max_minutes


@reads("It put forward your (?P<what>case|reason) about ONE: TEXT.")
def put_forward(o, what, one, text):
    if what == "reason":
        return o.round.reasons[o.reader.reasons[one]].text == text[1:-1].lower()
    case, option = o.find_case(text)
    return option == one and o.round.members[case.by] is o.reader


@reads(
    "You gave no answer about ONE this time, so your proxy had to guess.",
    "It had to guess about ONE too.",
)
def unanswered(o, one):
    return o.span(o.reader, one) == (1, 5)


@reads("It knew that you once gave it STARS.")
def knew(o, stars):
    return o.reader.seen[o.topic] == number(stars)


@reads("The last time it came up, you (?:ticked it|(?P<passed>passed it over)|answered TEXT).")
def came_up(o, passed, text):
    me = next(id_ for id_, it in o.round.members.items() if it is o.reader)
    said = [it.answers[me] for it in o.round.past if me in it.answers and o.topic in it.options]
    spans = [span(it, o.topic) for it in said if o.topic not in it.vetoes]
    told = (BUTTONS[text[1:-1].lower()],) * 2 if text else (1, 3) if passed else (4, 5)
    return [it for it in spans if it != (1, 5)][-1] == told


@reads("Going by your ratings, you would [a-z ]+ it.")
def guess(o):
    return o.reader.seen or set(o.reader.ratings) - set(o.round.options)


@reads("You trust WHO, who (?:ticked it|answered TEXT).")
def trusted(o, who, text):
    stars = o.open[who].ratings.get(o.topic)
    said = (
        stars == BUTTONS[text[1:-1].lower()] if text else not stars and glad(o.open[who], o.topic)
    )
    return o.reader.trusts[who] > 0.5 and said


@reads("With this pick, you (?P<how>get your way|meet the others halfway|give way).")
def my_turn(o, how):
    turns = {"ge": "got their way", "me": "met halfway", "gi": "gave way"}
    return o.turn_is_true(o.reader, turns[how[:2]])
