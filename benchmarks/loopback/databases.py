"""Empty databases for tests and benchmarks."""

import os
import shutil
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

POSTGRES = os.environ.get("PALAVER_TEST_POSTGRES")


@asynccontextmanager
async def empty_database(server: str | None, like: str | None = None) -> AsyncIterator[str]:
    """A database on a PostgreSQL server or, without one, a SQLite file. It may be a copy."""
    if not server:
        with TemporaryDirectory() as folder:
            file = f"{folder}/palaver.db"
            yield shutil.copy(like, file) if like else file
        return
    import asyncpg  # type: ignore[import-untyped]

    name = f"test_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(f"{server}/postgres")
    template = like.rpartition("/")[2] if like else "template1"
    await admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield f"{server}/{name}"
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
