"""Noting a server that is new to the bot."""

from bot.services.app import App
from bot.store import due, servers
from bot.store.due import JobKind


async def arrived(app: App, server_id: int, channel_id: int | None) -> None:
    """The greeting falls due as the server's row is made, which happens only once."""
    async with app.database.write(server_id) as session:
        if await servers.add(session, server_id) and channel_id:
            await due.ask(session, JobKind.GREETING, [(server_id, channel_id)], app.clock())
    app.on_due()
