"""Getting the database ready, and remembering which commands Discord knows."""

from bot.services.app import App
from bot.store import servers
from bot.store.maintenance import upgrades
from bot.store.servers import CommandSync


async def prepare(app: App) -> None:
    await upgrades.upgrade(app.database)


async def commands_are_synced(app: App, application_id: int, digest: str) -> bool:
    async with app.database.read() as session:
        last = await session.get(CommandSync, application_id)
    return last is not None and last.digest == digest


async def note_commands_synced(app: App, application_id: int, digest: str) -> None:
    async with app.database.write() as session:
        await servers.note_sync(session, application_id, digest)
