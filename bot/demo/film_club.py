"""A weekly film club of simulated members. They use the bot as anyone would."""

import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from pathlib import Path

import discord
import simcord

from bot.demo.arguing import Argument
from bot.demo.cast import FILMS, SCRIPT, ZONE
from bot.demo.dates import say_when
from bot.demo.moments import Moment, is_listed, moment_of
from bot.demo.motion import Vote
from bot.demo.screen import Screen
from bot.demo.sims import Sim
from bot.demo.stage import Person, Stage, open_stage
from config.host import HostSettings

_LONGEST_WAIT = timedelta(days=7)
_ASKED_ABOUT = re.compile(r"(?:Go with|How was) (.+)\?")


class FilmClub:
    """Three members who like thrillers and science fiction, and one who doesn't."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.sims = [
            Sim(name, stage.join(name) if place else stage.join_as_admin(name), character)
            for place, (name, character) in enumerate(SCRIPT["members"].items())
        ]
        self.organiser = self.sims[0].person
        self.guest: Person | None = None
        self._week = 0
        self._handled: set[int] = set()
        self._arguments: dict[int, Argument | Vote] = {}

    async def found(self) -> None:
        await self.organiser.command("club create", name="Film Club", kind="film", time_zone=ZONE)
        for title, film in FILMS.items():
            fan = max(reversed(self.sims), key=lambda sim: sim.stars(title)).person
            await fan.command("backlog add", title=title, minutes=film.minutes, tags=film.genre)
        for sim in self.sims:
            member, seen = sim.person, SCRIPT["members"][sim.name]["seen"]
            await member.command("club join")
            rows = [f"{title},{stars}" for title, stars in seen.items()]
            history = "\n".join(["title,rating", *rows]).encode()
            await member.command("me import", file=("ratings.csv", history), kind="film")
            privacy = await member.press(await member.command("proxy"), "Privacy")
            await member.fill(privacy, {"Tick what you want": ["Cite my history"]})

    async def next_week(self) -> None:
        """Open the next round, and answer it."""
        self._week += 1
        programme, now = SCRIPT["programme"], self.stage.env.now()
        if self._week <= len(programme):
            await self.stage.wait(days=(3 - now.weekday()) % 7, hours=18 - now.hour)
            options = "; ".join(programme[self._week - 1])
            await self.organiser.command(
                "decide", options=options, when="friday 21:00", closes="friday 13:00"
            )
            await self.respond()
            return
        if is_first := self._week == len(programme) + 1:
            await self.organiser.command("club schedule", when="every Friday 21:00", opens="1 day")
        await self.wait_for_news()
        if is_first and moment_of(card := self.stage.messages()[-1]) is Moment.ANSWERING:
            await self._add_afterthought(card)

    async def play_week(self) -> None:
        await self.next_week()
        while self._moment not in (Moment.DAY_AFTER, Moment.ENDED):
            await self.wait_for_news()

    async def wait_for_news(self) -> None:
        """Let time pass until there is something else to do."""
        before, until = self._moments(), self.stage.env.now() + _LONGEST_WAIT
        while self._moments() == before and self.stage.env.now() < until:
            await self.stage.wait_for_work(hours=1)
        await self.respond()

    async def respond(self) -> list[str]:
        """Take up all that is new, whoever began it. Returns what they made of new cases."""
        while new := [it for it in self.stage.messages() if it.shown.id not in self._handled]:
            self._handled.add(new[0].shown.id)
            with self.giving_up():
                await self._respond_to(new[0])
        news = []
        for screen in self.stage.messages() if self.guest else ():
            if moment_of(screen) in (Moment.ANSWERING, Moment.VOTING):
                with self.giving_up():
                    news += await self._arguments[screen.shown.id].follow(screen)
        return news

    def giving_up(self) -> suppress:
        """A guest may change any setting, and a member who is then refused leaves it at that."""
        return suppress(*((LookupError, simcord.SetupError) if self.guest else ()))

    @property
    def _moment(self) -> Moment:
        return list(self._moments().values())[-1]

    def _moments(self) -> dict[int, Moment]:
        return {it.shown.id: moment for it in self.stage.messages() if (moment := moment_of(it))}

    async def _respond_to(self, screen: Screen) -> None:
        moment, about = moment_of(screen), _ASKED_ABOUT.search(screen.text)
        if moment is Moment.ANSWERING:
            await self._answer(screen)
        elif moment is Moment.VOTING:
            vote = self._arguments[screen.shown.id] = Vote(self.sims)
            await vote.open(screen)
        elif moment is Moment.FINDING_A_DATE:
            await say_when(self.sims, screen)
        elif "Have your say" in screen.buttons:
            for sim in self.sims:
                if f"<@{sim.person.id}>" in screen:
                    await sim.talk_to_proxy(await sim.person.press(screen, "Have your say"))
        elif about and screen.shown.poll and not screen.shown.poll.is_finalised():
            await self._vote(screen, about[1])
        elif about and moment is Moment.DAY_AFTER:
            for sim in self.sims:
                await sim.react(screen, about[1])

    async def _answer(self, card: Screen) -> None:
        coming = [sim for sim in self.sims if not is_listed(sim.name, card, "Can't come")]
        argument = self._arguments[card.shown.id] = Argument(coming)
        for sim in coming:
            await sim.answer(Screen(await card.shown.fetch()))
            await argument.open(sim, card)
        await argument.follow(Screen(await card.shown.fetch()), may_persuade=False)

    async def _add_afterthought(self, card: Screen) -> None:
        late = SCRIPT["afterthought"]
        if any(late["title"] in screen for screen in self.stage.messages()):
            return  # The guest thought of it first.
        sim = next(sim for sim in self.sims if sim.name == late["by"])
        form = await sim.person.press(card, "Add option")
        added = await sim.person.fill(form, dict.fromkeys(form.fields, late["title"]))
        form = await sim.person.press(added, "Rate it")
        await sim.talk_to_proxy(await sim.person.fill(form, dict.fromkeys(form.fields, "Love it")))
        await self.respond()

    async def _vote(self, poll: Screen, title: str) -> None:
        """Two a side at most. If a guest has a vote, the lukewarm say no, so that it decides."""
        has_say = self.guest and f"<@{self.guest.id}>" in self.stage.latest("Proposal:")
        ranked = sorted(self.sims, key=lambda sim: sim.stars(title))
        noes = [sim for sim in ranked[:2] if sim.stars(title) <= (3 if has_say else 2)]
        for sim in ranked[2:]:
            await sim.person.vote(poll, yes=True)
        for sim in noes:
            await sim.person.vote(poll, yes=False)


@asynccontextmanager
async def open_film_club() -> AsyncIterator[FilmClub]:
    """The club, on a database that is thrown away afterwards. No host setting applies."""
    with tempfile.TemporaryDirectory(prefix="palaver-demo-") as folder:
        # The simulated clock stands still between steps, so nothing may wait on it.
        host = HostSettings.model_construct(
            database=str(Path(folder) / "demo.db"),
            look_ups=False,
            edit_seconds=0,
            actions_per_minute=10_000,
        )
        async with open_stage(host, "Palaver demo", "general") as stage:
            # The preview cannot open a thread, so here the debate comes as a reply.
            no_threads = discord.PermissionOverwrite(create_public_threads=False)
            stage.channel = stage.guild.create_text_channel(
                "film-night", overwrites={stage.guild.default_role: no_threads}
            )
            club = FilmClub(stage)
            await club.found()
            yield club
