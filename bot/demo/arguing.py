"""How the simulated members make cases in a round, and what they make of anyone else's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.text import STAR_WORDS, listing
from bot.demo.cast import FILMS
from bot.demo.screen import Screen
from bot.demo.sims import Sim

_SHOWN = re.compile(r"\*\*(.+?)\*\*(?:, in reply to “(.+)”)?:\n> (\S+) (.+) — ")
_ENOUGH = 100
"""Characters by which to know a case again, where it is quoted in short."""
_RETORTS = {True: "Give it a chance, and it may surprise you", False: "Nice try, but I'm not sold"}


@dataclass(frozen=True)
class Case:
    """A case or rebuttal, as the list of pros and cons shows it."""

    id: str
    title: str
    text: str
    favours: bool


class Argument:
    """The pros and cons of one round."""

    def __init__(self, sims: Sequence[Sim]) -> None:
        self._sims = sims
        self._read: dict[str, Case] = {}
        self._said: set[str] = set()

    async def open(self, sim: Sim, card: Screen) -> None:
        """A member speaks up for the film that they love, if they are the sort to."""
        loved = [title for title in card.choices if title in FILMS and sim.stars(title) == 5]
        if sim.argues and loved and (text := self._line(loved[0], favours=True)):
            which = await sim.person.press(card, "More", "Make a case")
            form = await sim.person.choose(which, loved[0])
            await sim.person.fill(form, {loved[0]: "For", "Why?": text})

    async def follow(self, card: Screen, *, may_persuade: bool = True) -> list[str]:
        """Everyone takes a view of each new case. Returns what they did, in sentences."""
        news = []
        for case in await self._unread(card):
            news += await self._rebut(card, case)
            if may_persuade:
                news += await self._agree(card, case)
        await self._unread(card)  # Their own rebuttals end it, or they would argue for ever.
        return news

    async def _rebut(self, card: Screen, case: Case) -> list[str]:
        opponent = (min if case.favours else max)(self._sims, key=lambda it: it.stars(case.title))
        if opponent.stars(case.title) not in ((1, 2) if case.favours else (4, 5)):
            return []
        shown, retort = await _look_at(opponent, card, case.id), _RETORTS[not case.favours]
        text = self._line(case.title, favours=not case.favours) or self._once(retort)
        if not text or "Rebut" not in shown.buttons:
            return []
        form = await opponent.person.press(shown, "Rebut")
        reply = await opponent.person.fill(form, dict.fromkeys(form.fields, text))
        return [f"{opponent.name} replied: “{text}”."] if "rebuttal is in" in reply else []

    async def _agree(self, card: Screen, case: Case) -> list[str]:
        news, agreed = [], []
        for sim in self._sims:
            moved, stars = sim.hear(case.title, favours=case.favours), sim.stars(case.title)
            if not moved and stars not in ((4, 5) if case.favours else (1, 2)):
                continue
            reply = await sim.person.press(await _look_at(sim, card, case.id), "Agree")
            if moved:
                form = await sim.person.press(reply, "Rate it again")
                answer = dict.fromkeys(form.fields, STAR_WORDS[stars])
                await sim.talk_to_proxy(await sim.person.fill(form, answer))
                news.append(f"{sim.name} moved to *{STAR_WORDS[stars]}*.")
            else:
                agreed.append(sim.name)
        return news + [f"{listing(agreed)} agreed with you."] * bool(agreed)

    async def _unread(self, card: Screen) -> list[Case]:
        reader, unread = self._sims[0], []
        for id_ in [id_ for page in await _pages(reader, card) for id_ in page.values]:
            if id_ not in self._read:
                title, rebuts, sign, text = _SHOWN.findall(
                    (await _look_at(reader, card, id_)).text
                )[0]
                target = rebuts and {it.text: it for it in self._read.values()}[rebuts[:_ENOUGH]]
                favours = not target.favours if target else sign == "👍"
                self._read[id_] = Case(id_, title, text[:_ENOUGH], favours)
                unread.append(self._read[id_])
        return unread

    def _line(self, title: str, *, favours: bool) -> str | None:
        film = FILMS.get(title)
        return self._once(film.praise if favours else film.gripe) if film else None

    def _once(self, text: str) -> str | None:
        is_new = text not in self._said
        self._said.add(text)
        return text if is_new else None


async def _pages(sim: Sim, card: Screen, until: str | None = None) -> list[Screen]:
    within = card if "Pros and cons" in card.buttons else await sim.person.press(card, "More")
    if "Pros and cons" not in within.buttons:
        return []
    pages = [await sim.person.press(within, "Pros and cons")]
    while "Next" in pages[-1].buttons and until not in pages[-1].values:
        pages.append(await sim.person.press(pages[-1], "Next"))
    return pages


async def _look_at(sim: Sim, card: Screen, case_id: str) -> Screen:
    page = (await _pages(sim, card, until=case_id))[-1]
    return Screen.of(await sim.person.actor.select(page.shown, [case_id]))
