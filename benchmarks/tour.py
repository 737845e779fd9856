"""Every command, button, menu and form, used once. It is timed, and tried by intruders."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.demo.screen import Screen
from bot.demo.stage import Person, Stage

_COMMAND, _AUTOCOMPLETE = 2, 4


def name_of(kind: int, data: Mapping[str, Any]) -> str:
    """Such as "/club join" for a command, "/decide …" for its autocomplete, or a control's name."""
    if kind not in (_COMMAND, _AUTOCOMPLETE):
        return str(data["custom_id"]).partition("@")[0].partition(":")[0]
    words = [data["name"], *(each["name"] for each in data.get("options", ()) if each["type"] == 1)]
    return f"/{' '.join(words)}{' …' * (kind == _AUTOCOMPLETE)}"


@dataclass
class Tour:
    """An admin and two members of a film club."""

    stage: Stage
    ana: Person
    bo: Person
    cy: Person
    laps: int = 0

    @classmethod
    async def begin(cls, stage: Stage) -> "Tour":
        tour = cls(stage, stage.join_as_admin("Ana"), stage.join("Bo"), stage.join("Cy"))
        await tour.ana.command("club create", name="Film Club", kind="film", time_zone="Lisbon")
        await tour.ana.command("config set", setting="confirm", value="always")
        return tour

    async def lap(self) -> None:
        await self.look_around()
        await self.side_club()
        await self.stage.wait(days=3)  # A club that meets more often is asked for no feedback.
        card = await self.open_round()
        await self.answer(card)
        await self.amend(card)
        await self.finish(card)
        await self.night()
        await self.find_a_date()
        await self.motion()

    def title(self, number: int) -> str:
        return f"Feature {self.laps}-{number}"

    async def look_around(self) -> None:
        """All that needs no round."""
        ana, bo = self.ana, self.bo
        self.laps += 1
        await bo.command("help")
        panel = await bo.command("proxy")
        forms: dict[str, dict[str, Any]] = {
            "Style quiz": {"Two films, one evening": "That's me"},
            "Trust": {"Who?": [ana.actor], "How far?": "Mostly"},
            "Limits": {"The longest you can stay": "4 hours", "Tags to avoid": "gore"},
            "Privacy": {"Tick what you want": ["Cite my history"]},
        }
        for label, answers in forms.items():
            panel = await bo.fill(await bo.press(panel, label), answers)

        rows = "".join(f"{self.title(100 + number)},{1 + number % 5}\n" for number in range(20))
        await ana.command("me import", file=("ratings.csv", f"title,rating\n{rows}".encode()))
        for number in (101, 102):
            await ana.command("backlog add", title=self.title(number))
        await bo.complete("me rate", "title", "featre")
        form = await bo.command("me rate", title=self.title(100))
        await bo.fill(form, {"How did you find it?": "Liked it"})
        form = await bo.press(await bo.command("me rate"), "Start")
        await bo.fill(form, {next(iter(form.fields)): "Liked it"})
        await bo.command("suggest")
        await bo.command("me export")

        await ana.complete("config set", "value", "ber", setting="time-zone")
        await ana.command("config set", setting="quorum", value="2")
        await ana.command("config show")
        await ana.command("config reset", setting="quorum")

        await bo.complete("decide", "club", "fil")
        await bo.command("club list")
        await bo.command("club join")
        await bo.command("suggest", **{"for": "club"})
        await bo.command("club history")
        await bo.command("club fairness")
        await bo.command("backlog add", title=self.title(200), minutes=90)
        await bo.command("backlog list")
        await bo.complete("backlog remove", "title", "fea")
        await bo.command("backlog remove", title=self.title(200))
        await bo.command("club leave")

    async def side_club(self) -> None:
        """A second club's whole life, and a passing guest's."""
        channel = self.stage.guild.create_text_channel(f"games-{self.laps}")
        ana, guest = self.ana.within(channel), self.stage.join("Guest").within(channel)
        await guest.press(await ana.command("club create", name="Games", kind="board-game"), "Join")
        await ana.command("club edit", time_zone="Lisbon")
        plan = await ana.command("club schedule", when="every other Tuesday 7pm", opens="1 hour")
        plan = await ana.choose(plan, list(plan.choices)[-1])
        plan = await ana.fill(await ana.press(plan, "Change"), {"When?": "every other Monday 7pm"})
        await ana.press(plan, "Shift by a week", "Make server events", "Pause", "Remove")
        titles = "\n".join(f"Game {number}" for number in range(30))
        await ana.press(
            await ana.fill(await ana.command("backlog import"), {"Titles": titles}),
            "Show the backlog",
        )
        await ana.press(await ana.command("backlog remove"), "Remove everything")
        merge = await ana.command("club merge", title=f"Game {30 - self.laps}", into="Game 2")
        await ana.press(merge, "Yes, merge them")
        await ana.command("club record", title="Game 1")
        await ana.complete("club undo", "title", "")
        await ana.command("club undo")
        await guest.press(await guest.command("me forget"), "Yes, forget me")
        await ana.press(await ana.command("club delete"), "Yes, delete it")
        card = await ana.press(await ana.command("decide", options="Chess or Go"), "Two options")
        await ana.press(card, "More", "Cancel the round", "Yes, cancel it")

    async def open_round(self) -> Screen:
        titles = "\n".join(self.title(number) for number in range(8))
        refusal = await self.ana.command("decide", options="A, B", closes="soonish")
        form = await self.ana.press(refusal, "Edit and try again")
        return await self.ana.fill(form, {"Options": titles, "When do answers close?": "1 hour"})

    async def answer(self, card: Screen) -> None:
        """Every way to answer and argue in an open round, which stays open."""
        ana, bo, cy = self.ana, self.bo, self.cy
        first, second = list(card.choices)[:2]
        await ana.choose(card, first)
        form = await bo.press(card, "Rate")
        receipt = await bo.fill(form, dict(zip(form.fields, ["Love it", "Fine"], strict=False)))
        await bo.choose(await bo.press(receipt, "Change my answer"), first)
        await cy.press(card, "Answer for me")
        await cy.choose(await cy.press(card, "More", "Veto"), second)
        await cy.press(card, "More", "Leave")
        await cy.rate(card, {first: 4}, secret=True)

        form = await bo.choose(await bo.press(card, "More", "Make a case"), first)
        mine = await bo.fill(form, {first: "For", "Why?": "A classic"})
        listed = await cy.press(await cy.choose(card, first), "Pros and cons")
        case = await cy.press(await cy.choose(listed, "A classic"), "Agree")
        rebuttal = await cy.fill(await cy.press(case, "Rebut"), {"Your reply to Bo": "Too long"})
        await cy.press(rebuttal, "All cases")
        await bo.press(mine, "Withdraw")
        said = await bo.actor.send(bo.channel, f"{second} is a treat")
        await bo.fill(await bo.right_click(said, "Make this my case"), {"For or against?": "For"})
        await bo.right_click(said, "Use as options")

    async def amend(self, card: Screen) -> None:
        """Change an open round, which takes a message from its job."""
        ana, bo, first = self.ana, self.bo, next(iter(card.choices))
        await bo.fill(await bo.press(card, "Add option"), {"What else could we pick?": "Extra"})
        await ana.press(self.stage.latest("after you answered"), "Have your say", "Love it", "Skip")
        await ana.press(await ana.rate(card, {first: 5}), "Great with a crowd")
        await ana.fill(await ana.press(card, "More", "Edit the topic"), {})
        await ana.fill(
            await ana.choose(await ana.press(card, "More", "Edit an option"), "Extra"), {}
        )
        await ana.choose(await ana.press(card, "More", "Remove an option"), "Extra")
        await ana.fill(
            await ana.press(card, "More", "Extend"), {"By how long, or until when?": "1m"}
        )

    async def finish(self, card: Screen) -> None:
        ana, bo = self.ana, self.bo
        await ana.decide_now(card)
        proposal = self.stage.latest("Proposal:")
        await bo.press(proposal, "Why?")
        await ana.press(proposal, "Lock in")
        await self.stage.wait(days=1)
        asking = self.stage.latest("How was")
        await bo.press(asking, "Answer in private", "🙂 Liked it")
        await ana.press(asking, "We didn't do it", "Yes, undo it")

    async def find_a_date(self) -> None:
        """Cy is needed and stays silent, so Ana chooses."""
        channel = self.stage.guild.create_text_channel(f"plans-{self.laps}")
        ana, bo = self.ana.within(channel), self.bo.within(channel)
        card = await ana.command("when", dates="next 3 days 7pm UTC", needed=f"<@{self.cy.id}>")
        await ana.press(card, "Any suits me")
        await bo.choose(card, next(iter(card.choices)), menu="If need be…")
        await ana.decide_now(card)
        asked = self.stage.latest("No word from", channel)
        await ana.choose(asked, next(iter(asked.choices)))
        result = self.stage.latest("It's a date", channel)
        await bo.press(result, "Who can come when")
        pick = await ana.fill(await ana.press(result, "Decide what"), {"Options": "Walk\nSwim"})
        await ana.press(pick, "More", "Cancel the round", "Yes, cancel it")
        await ana.press(result, "Call it off", "Yes, call it off")

    async def motion(self) -> None:
        """A motion that is blocked, amended and carried, and proposals that nobody wants."""
        channel = self.stage.guild.create_text_channel(f"council-{self.laps}")
        ana, bo = self.ana.within(channel), self.bo.within(channel)
        card = await ana.command("motion", question="Raise the dues", rule="consent", quorum=1)
        for side, why in (("For", "The hall costs more"), ("Against", "We have savings")):
            form = await ana.press(card, "Make a case")
            mine = await ana.fill(form, {"For or against?": side, "Why?": why})
        await ana.fill(await ana.press(mine, "Edit"), {"Your case": "We have some savings"})
        await bo.fill(await bo.press(card, "Block"), {"Why can't you live with it?": "Too much"})
        reasons = await ana.press(card, "More", "Read it all", "Remove a block's reason")
        await ana.choose(reasons, "Too much")
        await ana.fill(await ana.press(card, "More", "Amend"), {"Details": "By a little"})
        card = self.stage.latest("By a little", channel)
        await bo.press(card, "Agree", "Fair point", "Pass", "Change my vote")
        await ana.decide_now(card)
        await bo.press(self.stage.latest("## Carried", channel), "The record", "Export")
        await bo.complete("club history", "motion", "due")
        await bo.choose(await bo.command("club history"), "Raise the dues")
        card = await ana.command("decide", options="Hall; Park", kind="proposal")
        await bo.press(card, "None of these")
        await ana.press(card, "More", "Cancel the round", "Yes, cancel it")

    async def night(self) -> None:
        """A pick for a time, which one member misses."""
        channel = self.stage.guild.create_text_channel(f"night-{self.laps}")
        ana, bo = self.ana.within(channel), self.bo.within(channel)
        card = await ana.command("decide", options="Azul", when="in 2 days")
        await ana.choose(card, "Azul")
        await bo.press(card, "Can't come")
        await ana.decide_now(card)
        result = self.stage.latest("Decided:", channel)
        await ana.press(result, "Add to calendar", "Make a server event")

    async def corners(self) -> None:
        """Controls that only a strict channel, a long history or many clubs bring out."""
        guild = self.stage.guild
        no_polls = {guild.default_role: discord.PermissionOverwrite(send_polls=False)}
        channel = guild.create_text_channel("strict", overwrites=no_polls)  # type: ignore[arg-type]
        ana, bo = self.ana.within(channel), self.bo.within(channel)
        card = await ana.command("decide", options="Tea, Coffee")
        for member in (ana, bo):
            await member.choose(card, "Tea")
        await ana.decide_now(card)
        await bo.press(self.stage.latest("Proposal:", channel), "Yes")
        await ana.command("decide", options="Juice, Milk", closes="1m")
        await self.stage.wait(minutes=1)
        await ana.press(self.stage.latest("Undecided", channel), "Reopen")
        card = await ana.command("motion", question="Meet at noon")
        for why in ("Sun", "Lunch", "Buses", "Kids", "Quiet", "Cheap"):
            form = await ana.press(card, "Make a case")
            await ana.fill(form, {"For or against?": "For", "Why?": why})
        await bo.press(card, "Abstain", *["Pass"] * 5, "Another case")
        for number in range(11):
            await ana.command("club record", title=f"Old pick {number}")
        await bo.press(await bo.command("club history"), "Next")
        for number in range(10):
            await ana.command("club create", name=f"Club {number}")
        await bo.press(await bo.command("club list"), "Next")
