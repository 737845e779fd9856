"""Finding out who has left a server, which Discord tells only bots with a privileged intent."""

from datetime import datetime, timedelta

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
_FEW = 3
_LOOKS_A_ROUND = 12
_SHORTEST_PAUSE = timedelta(minutes=10)


class RollCall:
    """Looks up each member whom a round waits for: once it has opened, and before reminding.

    The last few, who alone keep it open, are looked up after each answer and now and then.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._present: dict[tuple[int, bool, int, int], set[int]] = {}

    async def take(self, guild: discord.Guild, round_: Round) -> datetime | None:
        """Drop those who have left, and return when to look again."""
        if round_.state is not State.OPEN or not round_.club.name or not round_.post("card"):
            return None
        remind_at = timetable.reminder_time(round_)
        reminds = bool(remind_at and remind_at <= self._app.clock() and not round_.post("reminder"))
        awaited = await timetable.yet_to_answer(self._app, round_)
        last_few = len(awaited) if round_.participants and len(awaited) <= _FEW else 0
        pause = max((round_.closes_at - round_.opened_at) / _LOOKS_A_ROUND, _SHORTEST_PAUSE)
        look = (self._app.clock() - round_.opened_at) // pause if last_few else 0
        present = self._present.setdefault((round_.id, reminds, last_few, look), set())
        if len(self._present) > _ROUNDS_REMEMBERED:
            del self._present[next(iter(self._present))]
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
        return round_.opened_at + (look + 1) * pause if last_few else None
