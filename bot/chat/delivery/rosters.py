"""Finding out who has left a server, which Discord tells only bots with a privileged intent."""

import discord

from bot.chat.messages.proposal import MOST_PINGS
from bot.chat.network import TROUBLE
from bot.services.app import App
from bot.services.clubs import rosters
from bot.services.jobs import timetable
from bot.store.rounds import Round, State

_UNKNOWN_MEMBER = 10007
_LOOKS_AT_ONCE = 10  # The card's next edit waits for these.
_ROUNDS_REMEMBERED = 2000


class RollCall:
    """Looks up each member whom a round waits for: once it has opened, and before reminding."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._present: dict[tuple[int, bool], set[int]] = {}

    async def take(self, guild: discord.Guild, round_: Round) -> None:
        if round_.state is not State.OPEN or not round_.club.name or not round_.post("card"):
            return
        remind_at = timetable.reminder_time(round_)
        reminds = bool(remind_at and remind_at <= self._app.clock() and not round_.post("reminder"))
        present = self._present.setdefault((round_.id, reminds), set())
        if len(self._present) > _ROUNDS_REMEMBERED:
            del self._present[next(iter(self._present))]
        awaited = await timetable.yet_to_answer(self._app, round_)
        unseen = [member_id for member_id in awaited if member_id not in present]
        departed = []
        for member_id in unseen[: MOST_PINGS if reminds else _LOOKS_AT_ONCE]:
            try:
                await guild.fetch_member(member_id)
            except TROUBLE as error:
                if getattr(error, "code", None) != _UNKNOWN_MEMBER:
                    break  # In doubt, a member keeps their place.
                departed.append(member_id)
            else:
                present.add(member_id)
        if departed:
            await rosters.drop_departed(self._app, round_.server_id, departed)
