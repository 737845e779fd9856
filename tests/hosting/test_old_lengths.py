"""Lengths that the first release took, and could not cope with."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from bot.services import settings, startup
from bot.services.app import App
from bot.services.members import proxies
from tests.hosting.test_formats import ANA, CY, DUMPS, SERVER


async def test_absurd_stays_and_retention_are_put_right_by_the_upgrade(host, tmp_path):
    file = tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old, old:
        old.executescript(DUMPS[0].read_text(encoding="utf-8"))
        old.execute("""UPDATE servers SET settings = '{"retention": "P5000Y", "quorum": 2}'""")
        for actor, minutes in ((ANA, 2), (CY, 10**9)):
            old.execute("UPDATE members SET max_minutes = ? WHERE id = ?", (minutes, actor.id))
    app = App(host.model_copy(update={"database": str(file)}), lambda: datetime.now(UTC))
    await startup.prepare(app)
    now = await settings.current(app, SERVER)
    stays = [(await proxies.profile(app, actor)).member.max_minutes for actor in (ANA, CY)]
    await app.close()
    assert (now.retention, now.quorum, stays) == (None, 2, [120, None])
