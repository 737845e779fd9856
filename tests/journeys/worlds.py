"""A server in which one member, Zed, has secrets, and a record of all that the others are shown."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

import discord
from simcord import ChannelHandle, _modal, actors

from benchmarks.tour import Tour, name_of
from bot.demo.stage import Person

FILMS = ["Heat", "Alien", "Dune", "Ronin", "Solaris", "Babe", "Brazil"]
STAFF_BUSINESS = ["Ban Bo", "Ban Cy", "Warn Ana", "Feature 1-3", "Heat", "Dune (1984)", "Game 1"]
TAGS = ["Horror", "Comedy", "Drama", "War"]
# What a control sends back is never shown. Ids count all that was ever stored, in any channel.
_UNSEEN = {"custom_id", "id", "nonce"}
_CONTENT = ("content", "components", "poll", "choices", "title", "name", "attachments")
_SNOWFLAKE = re.compile(r"\d{17,20}")


def private_channel(stage, name, *people):
    overwrites = {stage.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for each in (stage.env.bot.user, *(person.actor for person in people)):
        overwrites[each] = discord.PermissionOverwrite(view_channel=True)
    return stage.guild.create_text_channel(name, overwrites=overwrites)


async def private_thread(stage, owner):
    thread = stage.env.backend.create_thread(owner.channel.id, "quiet word", owner.id, type=12)
    await stage.env.settle()
    return ChannelHandle(stage.env, stage.guild, thread)


class Diary:
    """All that the bot sends to the others, by the step that it follows."""

    def __init__(self, stage, monkeypatch):
        self.stage, self.steps, self.hidden = stage, [], set()
        self.walked, self._read, self._is_aside = set(), 0, False
        dispatch = actors._dispatch_actor_interaction

        async def noting(actor, kind, channel, data, **rest):
            if not self._is_aside:
                self.walked.add(name_of(kind, data))
                self.turn(name_of(kind, data))
            return await dispatch(actor, kind, channel, data, **rest)

        for module in (actors, _modal):
            monkeypatch.setattr(module, "_dispatch_actor_interaction", noting)

    def turn(self, name):
        requests = self.stage.env.http_requests
        if self.steps:
            self.steps[-1][1].extend(
                _shown(content)
                for each in requests[self._read :]
                if not any(str(id_) in each.path for id_ in self.hidden)
                and (content := _content(each.json))
            )
        self._read = len(requests)
        self.steps.append((name, []))

    def note(self, what):
        self.steps[-1][1].append(what)

    @contextmanager
    def aside(self):
        """Zed's own doings. Of what follows, the others see only the channel as it is left."""
        self.turn("Zed acts")
        self._is_aside = True
        yield
        self._is_aside, self._read = False, len(self.stage.env.http_requests)
        self.note(_shown([[each.text, each.buttons] for each in self.stage.messages()[-3:]]))


def _content(body):
    """The same whether a reply was sent at once or, on a busy machine, put on hold first."""
    body = body.get("data", body) if isinstance(body, dict) else {}
    return {key: body[key] for key in _CONTENT if body.get(key)}


def _shown(sent):
    def strip(value):
        if isinstance(value, dict):
            unseen = _UNSEEN | ({"value"} if "label" in value else set())
            return {key: strip(each) for key, each in value.items() if key not in unseen}
        return list(map(strip, value)) if isinstance(value, list) else value

    return _SNOWFLAKE.sub("#", json.dumps(strip(sent), ensure_ascii=False))


@dataclass
class World(Tour):
    """The tour, and more, beside a member whose secrets follow from a seed."""

    zed: Person = None
    diary: Diary = None
    seed: int = 0
    chance: Random = field(default_factory=Random)

    async def live(self):
        with self.diary.aside():
            await self.confide()
            await self.meet_in_private()
        await self.peer_around()
        await self.lap()
        await self.large_round()
        await self.small_round()
        await self.games_night()
        await self.round_of_dates()
        await self.secret_motion()
        await self.peer_around()
        await self.corners()
        self.diary.turn("the end")

    async def confide(self):
        """Ratings with their facts and spellings, limits, style and trust."""
        zed, chance = self.zed, self.chance
        titles = [*FILMS, "Zed's wedding", *(f"Feature 1-{n}" for n in (*range(8), 100, 101, 102))]
        rows = [
            f"tt{number},{chance.randint(1, 10)},{chance.choice([title, title.upper()])},"
            f"{chance.choice(['', 1984, 2021])},{chance.randint(80, 200)},{chance.choice(TAGS)}"
            for number, title in enumerate(chance.sample(titles, 14))
        ]
        header = "Const,Your Rating,Title,Year,Runtime (mins),Genres"
        await zed.command("me import", file=("ratings.csv", "\n".join([header, *rows]).encode()))
        await zed.command("me rate", title="Mort", stars=4, kind=chance.choice(["book", "anime"]))
        await self.set_limits(chance.choice(["90 minutes", "3 hours"]), chance.choice(TAGS))
        forms = {
            "Style quiz": {"Two films, one evening": "That's me"} if chance.random() < 0.5 else {},
            "Trust": {"Who?": [chance.choice([self.ana, self.bo]).actor], "How far?": "Mostly"},
            "Privacy": {"Tick what you want": ["Keep all my answers secret"]},
        }
        for label, answers in forms.items():
            await zed.fill(await zed.press(await zed.command("proxy"), label), answers)
        await zed.command("club join")

    async def set_limits(self, longest, tags):
        form = await self.zed.press(await self.zed.command("proxy"), "Limits")
        await self.zed.fill(form, {"The longest you can stay": longest, "Tags to avoid": tags})

    async def meet_in_private(self):
        """A club, a backlog, a round and feedback, in a hidden channel and in a private thread."""
        stage, chance = self.stage, self.chance
        staff = [self.zed, *(stage.join(f"Staff {number}") for number in range(3))]
        places = private_channel(stage, "staff", *staff), await private_thread(stage, self.zed)
        self.diary.hidden |= {place.id for place in places}
        for place in places:
            zed, *others = (person.within(place) for person in staff)
            kind = chance.choice(["film", "film", "board-game"])
            if place is places[0]:
                name = chance.choice(["Games", "Staff night", "Club 3"])
                await zed.command("club create", name=name, kind=kind)
                title, minutes = chance.choice(STAFF_BUSINESS), chance.randint(10, 300)
                await zed.command("backlog add", title=title, minutes=minutes, tags="secret")
            options = chance.sample(STAFF_BUSINESS, 3)
            card = await zed.command("decide", options="; ".join(options), kind=kind)
            await zed.choose(card, options[0])
            await zed.decide_now(card)
            for each in others if place is places[0] else ():
                await each.command("me rate", title=options[0], stars=chance.randint(1, 5))

    async def finish(self, card):
        """The pick and the runner-up may follow from secrets, unless the answers settle both."""
        first, _, third, *_ = card.choices
        for member in (self.ana, self.bo):
            await member.choose(card, first, third)
        await super().finish(card)

    async def peer_around(self):
        """All that is offered unasked, here and in a channel that has never been used."""
        new = self.bo.within(self.stage.guild.create_text_channel("new"))
        for member in (self.bo, new):
            await member.command("suggest")
            await member.command("suggest", **{"for": "club"})
            await member.command("proxy")
            await member.command("club list")
            await member.command("club history")
            if "Start" in (quiz := await member.command("me rate")).buttons:
                await member.press(quiz, "Start")
        for kind in ("board-game", "book"):
            await new.command("suggest", kind=kind)
        await new.command("backlog list", club="Staff night")
        for typed in ("Solaros", "Ban Bo", "dune", "Mort"):
            reply = await new.command("me rate", title=typed, stars=4)
            if "Keep it as typed" in reply.buttons:
                await new.press(reply, "Keep it as typed")
            await new.command("me rate", title=typed, stars=0)
        tried = set()
        for command in commands(self.stage):
            for option in (each for each in command.parameters if each.autocomplete):
                offer = command._params[option.name].autocomplete
                for typed in ("e",) if offer in tried else ("", "e", "a", "du"):
                    await self.ana.complete(command.qualified_name, option.display_name, typed)
                tried.add(offer)

    async def large_round(self):
        """A shortlist, and more options than a form holds. It is called off before any outcome."""
        ana, bo, zed, chance = self.ana, self.bo, self.zed, self.chance
        await ana.fill(await ana.command("backlog import"), {"Titles": "\n".join(FILMS)})
        for title, minutes, tag in zip(FILMS, (100, 170, 120, 200), TAGS, strict=False):
            await ana.command("backlog add", title=title, minutes=minutes, tags=tag)
        await bo.command("backlog list")
        await ana.press(await ana.command("decide"), "More", "Cancel the round", "Yes, cancel it")
        card = await ana.command("decide", options="; ".join(FILMS))
        with self.diary.aside():
            await zed.rate(card, {title: chance.randint(1, 5) for title in FILMS})
            await zed.choose(await zed.press(card, "More", "Veto"), chance.choice(FILMS))
        for member in (bo, self.cy):
            await member.press(card, "Rate")
            await member.press(card, "Answer for me")
            await member.choose(card, "Heat")
        await ana.press(card, "More", "Cancel the round", "Yes, cancel it")

    async def round_of_dates(self):
        """Zed can make the date that wins, as all then see. The rest of his answer is secret."""
        ana, zed, chance = self.ana, self.zed, self.chance
        card = await ana.command("when", dates="next 7 days", needed=f"<@{zed.id}>")
        first, *others = card.choices
        await ana.choose(card, first, *others[:3], menu="Yes, I can come…")
        await self.bo.choose(card, first, menu="If need be…")
        with self.diary.aside():
            await zed.choose(
                card, first, *chance.sample(others, 3), menu=chance.choice([*card.menus])
            )
        await ana.decide_now(card)
        result = self.stage.latest("It's a date")
        self.diary.note(repr(await result.shown.attachments[0].read()))
        await self.bo.choose(await self.bo.press(result, "Who can come when"), others[0])

    async def secret_motion(self):
        """Zed and Yan vote opposite ways, so the totals are the same whichever is which."""
        ana, zed, chance = self.ana, self.zed, self.chance
        card = await ana.command("motion", question="Ban popcorn", secret=True)
        for person, why in ((ana, "Noise"), (ana, "Crumbs"), (zed, "Smell")):
            form = await person.press(card, "Make a case")
            await person.fill(form, {"For or against?": "For", "Why?": why})
        with self.diary.aside():
            votes = ["Agree", "Disagree"][:: 1 if self.seed % 2 else -1]
            for person, vote in zip((zed, self.stage.join("Yan")), votes, strict=True):
                judged = chance.choices(["Fair point", "I don't think so", "Pass"], k=2)
                await person.press(card, chance.choice(votes), *judged)
                await person.press(card, vote)
        await self.bo.press(card, "Agree", "Fair point", "Pass", "Fair point", "All cases")
        await ana.decide_now(card)
        result = self.stage.latest("## Carried")
        files = (await self.bo.press(result, "The record", "Export")).shown.attachments
        for file in (*result.shown.attachments, *files):
            self.diary.note(repr(await file.read()))

    async def small_round(self):
        """The outcome may follow from secrets, so here the others leave no doubt about it."""
        ana, bo, zed, chance = self.ana, self.bo, self.zed, self.chance
        card = await ana.command("decide", options="Solaris; Brazil")
        for member in (ana, bo, self.cy):
            await member.rate(card, {"Solaris": 5, "Brazil": 1})
        with self.diary.aside():
            await zed.rate(card, {"Solaris": chance.randint(3, 5), "Brazil": chance.randint(1, 5)})
        await ana.decide_now(card)
        await ana.press(self.stage.latest("Proposal:"), "Lock in")
        await self.stage.wait(days=1)
        with self.diary.aside():
            asking = await zed.press(self.stage.latest("How was"), "Answer in private")
            await zed.press(asking, chance.choice(asking.buttons))
        await bo.press(self.stage.latest("## Decided:"), "Why?")
        await bo.command("club fairness")
        [file] = (await bo.command("me export")).shown.attachments
        self.diary.note(repr(_words(json.loads(await file.read()))))

    async def games_night(self):
        """A shortlist is topped up, and what the absent said, or ruled out, tells nothing."""
        channel = self.stage.guild.create_text_channel("games")
        ana, bo, zed = (each.within(channel) for each in (self.ana, self.bo, self.zed))
        rows = "".join(f"Duel {n},{n},1,2,{2 if n < 6 else 4},{40 * n}\n" for n in range(1, 8))
        header = "objectname,objectid,own,minplayers,maxplayers,playingtime\n"
        await ana.command("backlog import", file=("bgg.csv", (header + rows).encode()))
        card = await ana.command("decide", when="in 2 days")
        first, second, *_ = card.choices
        await ana.choose(card, first, second)
        await bo.choose(card, first)
        with self.diary.aside():
            await zed.choose(card, self.chance.choice(list(card.choices)))
            await zed.choose(
                await zed.press(card, "More", "Veto"), self.chance.choice(list(card.choices))
            )
            await zed.press(card, "Can't come")
        await self.stage.wait(seconds=3)
        await ana.decide_now(card)
        self.diary.note(_shown([each.text for each in self.stage.messages(channel)]))


def commands(stage):
    every = stage.bot.tree.walk_commands()
    return [each for each in every if isinstance(each, discord.app_commands.Command)]


def _words(value):
    """The words and stars of an export, without the ids that order it."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return sorted(word for part in parts for word in _words(part))
    is_id = isinstance(value, int) or str(value).isdecimal()
    return [] if is_id else [_SNOWFLAKE.sub("#", str(value))]
