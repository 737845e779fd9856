"""A weekly film club of eight, which its organiser sets up once, over a year."""

import random
import re
from collections import Counter
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tests.journeys.story import channel_without, saying, winner

LONDON = ZoneInfo("Europe/London")
FIRST_FRIDAY = datetime(2040, 1, 6, 19, tzinfo=LONDON)
FILMS = [f"{genre} {number}" for genre in ("Crime", "Comedy") for number in range(1, 41)]
MAJORITY, MINORITY = ["Ana", "Bo", "Cy", "Di", "Ed"], ["Flo", "Gus", "Hal"]
NEWCOMER_JOINS, FELL_THROUGH, HOLIDAY = 20, 30, 33


class Club:
    def __init__(self, stage):
        self.stage = stage
        self.channel = channel_without(stage, "attach_files")
        self.people = {}
        self.roster = []

    def person(self, name):
        if name not in self.people:
            self.people[name] = self.stage.join(name).within(self.channel)
        return self.people[name]

    async def enrol(self, *names):
        for name in names:
            await self.person(name).command("club join")
        self.roster += names

    async def until(self, moment):
        seconds = (moment.astimezone(UTC) - self.stage.env.now()).total_seconds()
        await self.stage.wait(seconds=seconds)

    def latest(self, words):
        return self.stage.latest(words, self.channel)

    async def answer(self, card, name):
        genre = "Comedy" if name in MINORITY else "Crime"
        favourite = max(card.choices, key=lambda title: title.startswith(genre))
        await self.person(name).choose(card, favourite)

    async def read_all(self, command):
        ana = self.person("Ana")
        pages = [await ana.command(command)]
        while "Next" in pages[-1].buttons:
            pages.append(await ana.press(pages[-1], "Next"))
        return re.findall(r"\*\*(C\w+ \d+)\*\*", "\n".join(page.text for page in pages))


async def test_a_club_runs_itself_for_a_year(stage):
    club, luck = Club(stage), random.Random(1)
    ana, role = club.person("Ana"), stage.guild.create_role("Film fans", mentionable=True)
    await club.until(FIRST_FRIDAY - timedelta(days=4))
    await ana.command("club create", name="Fridays", kind="film", role=role, time_zone="London")
    club.roster.append("Ana")
    await club.enrol(*MAJORITY[1:], *MINORITY)
    await ana.fill(await ana.command("backlog import"), {"Titles": "\n".join(FILMS)})
    await ana.command("club schedule", when="every Friday 7pm")

    watched, offered, came = [], set(), Counter()
    for week in range(52):
        friday = FIRST_FRIDAY + timedelta(weeks=week)
        if week == HOLIDAY:
            await ana.choose(await ana.command("club schedule"), f"Skip {friday:%A %d %B}")
            continue
        if week == NEWCOMER_JOINS:
            await club.enrol("Ivy")
        await club.until(friday - timedelta(days=2) + timedelta(hours=1))
        card = club.latest("It's time to pick")
        assert f"<t:{friday.timestamp():.0f}:F>" in card
        assert len(card.choices) == 5
        assert not card.choices.keys() & set(watched)
        offered |= card.choices.keys()

        guests = ["Guest"] if week % 10 == 3 else []
        coming = guests + [name for name in club.roster if luck.random() < 0.7]
        for name in coming:
            await club.answer(card, name)
        if week % 13 == 5:
            await stage.restart()
        await club.until(datetime.combine(friday, time(8), LONDON))
        await club.until(friday)
        pick = winner(club.latest("## Decided:"))
        assert pick in card.choices

        if week == FELL_THROUGH:
            await ana.press(await ana.command("club undo"), "Yes, undo it")
            assert pick in await club.read_all("backlog list")
            continue
        watched.append(pick)
        came.update(coming)
        if week % 17 == 0:
            await club.until(friday + timedelta(days=1))
            for name in coming[:2]:
                await club.person(name).react(club.latest(f"How was {pick}?"), "😍")
    await stage.wait(days=1)

    assert await club.read_all("club history") == watched[::-1]
    assert "a hit" in await ana.command("club history")
    assert set(await club.read_all("backlog list")) == set(FILMS) - set(watched)
    assert offered == set(FILMS)
    assert len(saying(stage, "Fridays: What shall we watch?\nDecided", club.channel)) == 50
    assert len(saying(stage, "How was", club.channel)) == 50
    assert sum(title.startswith("Comedy") for title in watched) >= 13

    chart = (await ana.command("club fairness")).text
    for name, rounds in came.items():
        (line,) = re.findall(rf"\*\*{name}\*\*: (.*)", chart)
        assert sum(map(int, re.findall(r"\d+", line))) == rounds
        assert name == "Guest" or int(re.search(r"got their way (\d+)", line)[1]) >= rounds / 4
