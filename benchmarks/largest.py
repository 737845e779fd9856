"""A round at the limits: as many members and options as are allowed."""

from random import Random

from benchmarks.stopwatch import Stall, Stopwatch, Timing, stalls
from bot.chat.parts import MENU_SIZE
from bot.demo.screen import Screen
from bot.demo.stage import Person, Stage
from bot.store import members, round_queries
from bot.store.rounds import Participant
from config import limits

FIRST_ID = 10**18
_ACTING = 5


async def open_round(stage: Stage, starter: Person, answers: int, *, rated: bool) -> Screen:
    """Start it, and store so many members' answers: stars for all options, or three ticks."""
    titles = "; ".join(f"Film number {number}" for number in range(limits.OPTIONS))
    card = await starter.command("decide", options=titles, kind="film")
    chance, server = Random(0), stage.guild.id
    async with stage.bot.app.write(server) as work:
        (live,) = await round_queries.live(work.session, server)
        round_ = await work.round(live.id)
        ids = [option.item_id for option in round_.options]
        for id_ in range(FIRST_ID, FIRST_ID + answers):
            mine = Participant.new(await members.enrol(work.session, server, id_, f"Member {id_}"))
            if rated:
                mine.answers = {str(each): chance.randint(1, 5) for each in ids}
                mine.reasons = {key: "too-long" for key, it in mine.answers.items() if it == 1}
            else:
                mine.shown = ids[: MENU_SIZE - 1]
                mine.ticks = sorted(chance.sample(mine.shown, 3))
            round_.participants.append(mine)
    return card


async def play(stage: Stage, watch: Stopwatch) -> tuple[list[Timing], dict[str, Stall]]:
    """Three such rounds, each of which remembers those before it, and each phase's stalls."""
    people = [stage.join(f"Late {number}") for number in range(_ACTING)]
    found = {phase: Stall() for phase in ("answering", "closing", "Why?", "settling")}
    for rated in (False, True, False):
        card = await open_round(stage, people[0], limits.PARTICIPANTS - _ACTING, rated=rated)
        with stalls(found["answering"]):
            for person, title in zip(people, card.choices, strict=False):
                reply = await person.choose(card, title)
                await person.press(reply, *{"Fine"}.intersection(reply.buttons))
                form = await person.press(card, "Rate")
                await person.fill(form, dict.fromkeys(form.fields, "Like it"))
        with stalls(found["closing"]):
            await stage.wait(hours=1)
        proposal = next(each for each in reversed(stage.messages()) if "Why?" in each.buttons)
        with stalls(found["Why?"]):
            await people[0].press(proposal, "Why?")
        with stalls(found["settling"]):
            await stage.wait(days=3)
    return watch.take(), found
