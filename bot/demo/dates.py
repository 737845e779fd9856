"""The club finds a date."""

from collections.abc import Sequence
from itertools import cycle

from bot.chat.messages.dates import MENUS
from bot.demo.cast import SCRIPT
from bot.demo.screen import Screen
from bot.demo.sims import Sim


async def ask_when(sims: Sequence[Sim]) -> None:
    await sims[0].person.command("when", **SCRIPT["when"])


async def say_when(sims: Sequence[Sim], card: Screen) -> None:
    """Each member's diary repeats, so that it fits any number of dates."""
    for sim in sims:
        diary = dict(zip(card.choices, cycle(SCRIPT["members"][sim.name]["diary"])))
        for how, prompt in MENUS.items():
            if dates := [date for date, free in diary.items() if free == how]:
                await sim.person.choose(card, *dates, menu=prompt)
        if diary and set(diary.values()).isdisjoint(MENUS):
            await sim.person.press(card, "None suits me")
