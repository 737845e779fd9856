"""The club votes on a motion, and judges the cases about it."""

import re
from collections.abc import Sequence

from bot.demo.cast import SCRIPT
from bot.demo.screen import Screen
from bot.demo.sims import Sim

_MOTION = SCRIPT["motion"]
_DEALT = re.compile(r"^> (\S+) (.+) — ", re.MULTILINE)
_FAIR_TO = {case["text"]: case["fair_to"] for case in _MOTION["cases"]}
_VOTES = {True: "Agree", False: "Disagree"}


async def put_motion(sims: Sequence[Sim]) -> None:
    mover = next(sim for sim in sims if sim.name == _MOTION["by"])
    await mover.person.command("motion", question=_MOTION["question"], details=_MOTION["details"])


class Vote:
    """One motion. Whatever it says, the members are two against two until a guest argues."""

    def __init__(self, sims: Sequence[Sim]) -> None:
        self._sims = {sim.name: sim for sim in sims}
        self._agree = {name: name == _MOTION["by"] for name in self._sims}
        self._listed: str | None = None

    async def open(self, card: Screen) -> None:
        for case in _MOTION["cases"] if _MOTION["question"] in card else ():
            person = self._sims[case["by"]].person
            if "rebuts" in case:
                shown = await person.choose(await person.press(card, "All cases"), case["rebuts"])
                form = await person.press(shown, "Rebut")
                await person.fill(form, dict.fromkeys(form.fields, case["text"]))
            else:
                form = await person.press(card, "Make a case")
                await person.fill(form, {"For or against?": case["side"], "Why?": case["text"]})
            card = Screen(await card.shown.fetch())
        await self.follow(card)
        self._agree[_MOTION["comes_round"]] = True
        await self._sims[_MOTION["comes_round"]].person.press(card, "Agree")

    async def follow(self, card: Screen) -> list[str]:
        """Everyone votes, and judges each case that is new. Returns what came of it."""
        reader = next(iter(self._sims.values())).person
        listed = (await reader.press(card, "All cases")).text if "All cases" in card.buttons else ""
        if listed == self._listed and " answered:" in card:  # An amendment clears the votes.
            return []
        self._listed = listed
        return [it for sim in self._sims.values() if (it := await self._take_part(sim, card))]

    async def _take_part(self, sim: Sim, card: Screen) -> str | None:
        agreed, news = self._agree[sim.name], None
        hand = await sim.person.press(card, _VOTES[agreed])
        while (dealt := _DEALT.search(hand.text)) or "Another case" in hand.buttons:
            if not dealt:
                hand = await sim.person.press(hand, "Another case")
                continue
            sign, text = dealt.groups()
            if text in _FAIR_TO:
                is_fair = sim.name in _FAIR_TO[text]
            else:
                is_fair = sim.listens or sign == ("👍" if agreed else "👎")
                news = f"{sim.name} found your point fair." if is_fair else None
                if sim.listens and sign in "👍👎":
                    self._agree[sim.name] = sign == "👍"
            hand = await sim.person.press(hand, "Fair point" if is_fair else "I don't think so")
        if self._agree[sim.name] == agreed:
            return news
        await sim.person.press(card, _VOTES[not agreed])
        return f"{sim.name} was persuaded, and now votes *{_VOTES[not agreed]}*."
