"""A simulated member: what they think of a title, and how they say so. They see only screens."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any

from bot.chat.messages.feedback import FACES
from bot.chat.text import STAR_WORDS
from bot.demo.cast import FILMS
from bot.demo.screen import Screen
from bot.demo.stage import Person

_FACE = {stars: face for face, stars in FACES.items()}
_ARGUMENT = re.compile(r"makes a case (for|against) (.+?):\*\*")
_QUESTION = re.compile(r"(?:How do you feel about|How was) \*\*(.+?)\*\*")
_WHY = re.compile(r"What (?:do you love about|puts you off) \*\*(.+?)\*\*")
_LONG_MINUTES = 140


class Sim:
    """One member of the club."""

    def __init__(self, name: str, person: Person, character: Mapping[str, Any]) -> None:
        self.name = name
        self.person = person
        self.argues: bool = character.get("argues", False)
        self.listens: bool = character.get("listens", False)
        self._character = character
        self._persuaded: dict[str, int] = {}

    def stars(self, title: str) -> int:
        """Their taste for its genre. Of a title that they don't know they have a fixed whim."""
        if known := self._persuaded.get(title) or self._character.get("except", {}).get(title):
            return known
        if film := FILMS.get(title):
            return int(self._character["taste"][film.genre])
        return Random(f"{self.name} {title}").choice([2, 3, 4, 4, 5])

    def hear(self, title: str, *, favours: bool) -> bool:
        """Consider an argument, and say whether it moved them. Strong feelings don't move."""
        stars = self.stars(title)
        moves = self.listens and stars in ((2, 3) if favours else (4,))
        if moves:
            self._persuaded[title] = stars + (1 if favours else -1)
        return moves

    async def answer(self, card: Screen) -> None:
        """Tick or rate, and then take up whatever their proxy comes back with."""
        stars = {title: self.stars(title) for title in card.choices}
        if self._character.get("ticks"):
            best = min(4, max(stars.values()))
            reply = await self.person.choose(card, *(it for it in stars if stars[it] >= best))
        else:
            reply = await self.person.rate(card, stars)
        await self.talk_to_proxy(reply)

    async def talk_to_proxy(self, reply: Screen) -> None:
        while label := self._reply_to(reply):
            reply = await self.person.press(reply, label)

    async def react(self, asking: Screen, title: str) -> None:
        await self.person.react(asking, _FACE[self.stars(title)])

    def _reply_to(self, prompt: Screen) -> str | None:
        """The button that answers the proxy's prompt, if it has one."""
        if heard := _ARGUMENT.search(prompt.text):
            if heard[2] not in self._persuaded:
                self.hear(heard[2], favours=heard[1] == "for")
            return STAR_WORDS[self.stars(heard[2])]
        if asked := _QUESTION.search(prompt.text):
            stars = self.stars(asked[1])
            return next(
                it for it in prompt.buttons if it == STAR_WORDS[stars] or _FACE[stars] in it
            )
        if asked := _WHY.search(prompt.text):
            return next(it for it in [*self._reasons(asked[1]), "Skip"] if it in prompt.buttons)
        is_curious = self.listens and "Ask me more" in prompt.buttons
        return "Ask me more" if is_curious else None

    def _reasons(self, title: str) -> list[str]:
        if (film := FILMS.get(title)) is None:
            return ["Heard it's great", "Not in the mood"]
        if self.stars(title) > 3:
            return [self._character["reason"]]
        return ["Too long" if film.minutes > _LONG_MINUTES else "Not my genre"]
