"""Every sentence of the private reply is true of what the member did, whatever they did."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random

from discord import ui

from bot.chat.messages.receipt import receipt
from bot.chat.text import STAR_WORDS
from bot.services import startup
from bot.services.app import Actor, App
from bot.services.rounds import answering, opening

TITLES = ["Heat", "Alien", "Up", "Jaws"]
NAMES = ["Ana", "Bo", "Cy"]


@dataclass
class Member:
    """What one member has done, kept by the plainest means."""

    actor: Actor
    secret: bool = False
    ticks: set = field(default_factory=set)
    stars: dict = field(default_factory=dict)
    reasons: dict = field(default_factory=dict)
    veto: str | None = None

    def rate(self, title, stars):
        if self.stars.get(title) != stars:
            self.reasons.pop(title, None)
        self.stars = {key: value for key, value in (self.stars | {title: stars}).items() if value}

    @property
    def glad(self):
        return [t for t in TITLES if t in self.ticks - {self.veto} and self.stars.get(t, 5) >= 4]


async def act(app, round_, me, chance):
    ids = {option.label: option.item_id for option in round_.options}
    title, secret = chance.choice(TITLES), chance.random() < 0.05
    where, kind = (app, me.actor, round_.id), app.kind(round_.kind)
    match chance.choice(["tick", "tick", "rate", "rate", "reason", "reason", "veto", "proxy"]):
        case "tick":
            me.ticks, me.secret = (
                set(chance.sample(TITLES, chance.randint(1, 3))),
                me.secret | secret,
            )
            for each in me.ticks:
                me.rate(each, None if me.stars.get(each, 5) < 4 else me.stars.get(each))
            me.veto = None if me.veto in me.ticks else me.veto
            ticked = [ids[each] for each in me.ticks]
            return await answering.tick(*where, ticked, list(ids.values()), secret=secret)
        case "rate":
            me.rate(title, stars := chance.choice([None, 1, 1, 2, 3, 4, 5, 5]))
            me.secret |= secret
            return await answering.rate(*where, {ids[title]: stars}, secret=secret)
        case "reason" if strong := [t for t, stars in me.stars.items() if stars in (1, 2, 5)]:
            title = chance.choice(strong)
            reason = "crowd" if me.stars[title] == 5 else "too-long"
            me.reasons[title] = kind.reasons[reason].text
            return await answering.give_reason(*where, ids[title], reason)
        case "veto":
            me.veto = None if me.veto == title else title
            return await answering.veto(*where, ids[title])
    return await answering.leave_to_proxy(*where)


def check(line, me, vetoed_before, others):
    """The kind of sentence that it is, if it is true."""
    titles = re.findall(r"\*\*(\w+)\*\*", line)
    if line.startswith("### Got it"):
        return ("secret" in line) == me.secret and "heading"
    if line.startswith("You'd be glad of"):
        return titles == me.glad and "ticks"
    if line.endswith(": Vetoed"):
        return titles == [me.veto] and "veto"
    if found := re.fullmatch(r"- \*\*(\w+)\*\*: ([\w ]+?)(?: \((.*)\))?", line):
        said = STAR_WORDS[me.stars[found[1]]], me.reasons.get(found[1])
        return found.groups()[1:] == said and "rating"
    if line.startswith("You no longer veto"):
        return titles == [vetoed_before] != [me.veto] and "lifted"
    if line.startswith("I don't know your taste yet"):
        return not (me.ticks or me.stars or me.veto) and "stranger"
    if line.startswith(("What do you love about", "What puts you off")):
        return me.stars[titles[0]] in ((5,) if "love" in line else (1, 2)) and "why"
    if line.startswith(("How keen", "How do you feel about **")):
        is_open = titles[0] not in me.stars and titles[0] != me.veto
        return is_open and ("keen" in line) == (titles[0] in me.glad) and "question"
    if found := re.match(r"\*\*(\w+)'s proxy makes a case (for|against) (\w+):\*\* (.*)", line):
        speaker, side, title, said = others[found[1]], *found.groups()[1:]
        agrees = (speaker.stars[title] == 5) == (side == "for")
        words = speaker.reasons[title].split()[-1]
        return (
            speaker is not me
            and not speaker.secret
            and agrees
            and words in said.lower()
            and "argument"
        )
    return line == "How do you feel about it?" and "follow-up"


async def test_every_sentence_of_a_receipt_is_true(host):
    app, met = App(host, lambda: datetime(2030, 1, 1, tzinfo=UTC)), set()
    await startup.prepare(app)
    try:
        for seed in range(1, 5):
            chance = Random(seed)
            group = {
                name: Member(Actor(seed, n, name, seed, seed)) for n, name in enumerate(NAMES, 1)
            }
            typed = opening.Arguments(options=", ".join(TITLES), kind="film")
            round_ = await opening.start(app, group["Ana"].actor, typed)
            for _ in range(25):
                me = group[chance.choice(NAMES)]
                before, reply = me.veto, await act(app, round_, me, chance)
                text = "\n".join(
                    piece.content
                    for piece in receipt(reply, app.kind("film")).walk_children()
                    if isinstance(piece, ui.TextDisplay)
                )
                for line in text.splitlines():
                    sort = check(line, me, before, group)
                    assert sort, (line, me)
                    met.add(sort)
                assert all(f"**{title}**" in text for title in {*me.glad, *me.stars})
    finally:
        await app.close()
    assert met >= {"ticks", "veto", "rating", "lifted", "why", "question", "argument"}
