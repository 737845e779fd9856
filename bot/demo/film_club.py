"""A weekly film club of simulated members. They use the bot as anyone would."""

import tempfile
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from importlib.resources import files
from pathlib import Path
from random import Random

import discord

from bot.chat.messages.feedback import FACES
from bot.chat.text import STAR_WORDS
from bot.demo.screen import Screen
from bot.demo.stage import Person, Stage, open_stage
from config.host import HostSettings

_CAST = tomllib.loads((files(__package__) / "film_club.toml").read_text(encoding="utf-8"))
_GENRES = {title: genre for genre, films in _CAST["films"].items() for title in films}
_FACE = {stars: face for face, stars in FACES.items()}
_HOURS_IN_A_WEEK = 7 * 24


class Phase(Enum):
    """What the club is waiting for."""

    ANSWERS = auto()
    VOTES = auto()
    FILM_NIGHT = auto()
    NEXT_WEEK = auto()


class FilmClub:
    """Three members who like thrillers and science fiction, and one who doesn't."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.members = {name: stage.join(name) for name in _CAST["members"]}
        self.organiser = next(iter(self.members.values()))
        self._handled: set[int] = set()

    async def found(self) -> None:
        await self.organiser.command(
            "club create", name="Film Club", kind="film", time_zone="London"
        )
        for genre, films in _CAST["films"].items():
            for title, minutes in films.items():
                await self.organiser.command(
                    "backlog add", title=title, minutes=minutes, tags=genre
                )
        for name, member in self.members.items():
            await member.command("club join")
            rows = [f"{title},{stars}" for title, stars in _CAST["members"][name]["seen"].items()]
            history = "\n".join(["title,rating", *rows]).encode()
            await member.command("me import", file=("ratings.csv", history), kind="film")
            privacy = await member.press(await member.command("proxy"), "Privacy")
            await member.fill(privacy, {"Tick what you want": ["Cite my history"]})
        await self.organiser.command("club schedule", when="every Friday 19:00", opens="1 day")

    @property
    def phase(self) -> Phase:
        for screen in reversed(self.stage.messages()):
            if "Rate" in screen.buttons:
                return Phase.ANSWERS
            if "Lock in" in screen.buttons:
                return Phase.VOTES
            if "We didn't do it" in screen.buttons:
                return Phase.FILM_NIGHT if "Why?" in screen.buttons else Phase.NEXT_WEEK
        return Phase.NEXT_WEEK

    async def move_on(self) -> None:
        """Let time pass until the club is waiting for something else."""
        waiting_for = self.phase
        for _ in range(_HOURS_IN_A_WEEK):
            asked = len(self.stage.env.http_requests)
            await self.stage.wait(hours=1)
            if len(self.stage.env.http_requests) > asked and self.phase is not waiting_for:
                break
        await self.respond()

    async def play_week(self) -> None:
        await self.move_on()
        while self.phase is not Phase.NEXT_WEEK:
            await self.move_on()

    def has_news(self) -> bool:
        return any(screen.shown.id not in self._handled for screen in self.stage.messages())

    async def respond(self) -> None:
        """Answer each new card, poll and request for feedback, whoever started the round."""
        while self.has_news():
            for screen in self.stage.messages():
                if screen.shown.id not in self._handled:
                    self._handled.add(screen.shown.id)
                    await self._respond_to(screen)

    async def _respond_to(self, screen: Screen) -> None:
        if "Rate" in screen.buttons:
            for name, member in self.members.items():
                await _rate(name, member, screen)
        elif screen.shown.poll and not screen.shown.poll.is_finalised():
            # Too few to settle it, so that a visitor's vote is the one that does.
            for member in list(self.members.values())[:2]:
                await member.vote(screen, yes=True)
        elif "Answer in private" in screen.buttons:
            title = next((title for title in _GENRES if f"How was {title}?" in screen), screen.text)
            for name, member in self.members.items():
                await member.react(screen, _FACE[_stars(name, title)])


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


async def _rate(name: str, member: Person, card: Screen) -> None:
    form = await member.press(card, "Rate")
    if form.fields:
        await member.fill(form, {title: STAR_WORDS[_stars(name, title)] for title in form.fields})


def _stars(name: str, title: str) -> int:
    """A member's taste for the genre, give or take. Of other titles they have a fixed whim."""
    whim = Random(f"{name} {title}")
    if title not in _GENRES:
        return whim.randint(1, 5)
    taste: int = _CAST["members"][name]["taste"][_GENRES[title]]
    return min(5, max(1, taste + whim.choice([-1, 0, 0, 0])))
