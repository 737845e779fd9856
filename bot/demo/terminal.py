"""The demo in a terminal: the club plays by itself, and its channel is printed."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from rich.console import Console
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from bot.demo.cast import ZONE
from bot.demo.dates import ask_when
from bot.demo.film_club import FilmClub, open_film_club
from bot.demo.moments import Moment, moment_of
from bot.demo.motion import put_motion
from bot.demo.screen import Screen


async def play(weeks: int) -> None:
    console = Console(width=min(Console().width, 100))
    async with open_film_club() as club:
        console.print("The real bot in a simulated Discord. Every member is simulated.")
        printed = len(club.stage.messages())

        def print_news(heading: str) -> None:
            nonlocal printed
            console.rule(heading)
            messages = club.stage.messages()
            for screen in messages[printed:]:
                console.print(Panel(Markdown(_as_markdown(club, screen))))
            printed = len(messages)

        for week in range(1, weeks + 1):
            await club.play_week()
            print_news(f"Week {week}")
        chart = await club.organiser.command("club fairness")
        console.rule("/club fairness")
        console.print(Text(chart.shown.attachments[0].description or ""))
        for heading, start in {"A motion": put_motion, "A date": ask_when}.items():
            await start(club.sims)
            await club.respond()
            await club.organiser.decide_now(club.stage.latest(" answered:"))
            print_news(heading)


def _as_markdown(club: FilmClub, screen: Screen) -> str:
    message = screen.shown
    lines = screen.text.splitlines()
    if message.poll:
        lines += [" · ".join(f"{each.text}: {each.vote_count}" for each in message.poll.answers)]
    lines += ["  ".join(f"{each.emoji} {each.count - 1}" for each in message.reactions)]
    if moment_of(screen) is Moment.DATE_SET:  # Other pictures repeat what is said beside them.
        lines += [f"*{each.description}*" for each in message.attachments if each.description]
    text = "  \n".join(re.sub(r"^#+ (.*)", r"**\1**", line.removeprefix("-# ")) for line in lines)
    names = {str(sim.person.id): sim.name for sim in club.sims}
    text = re.sub(r"<@(\d+)>", lambda match: f"@{names[match[1]]}", text)
    return re.sub(r"<t:(\d+):\w>", _as_time, text).replace("\u200b", "")


def _as_time(match: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(match[1]), ZoneInfo(ZONE)):%a %d %b %H:%M}"
