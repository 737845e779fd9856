"""Empty databases for tests and benchmarks."""

import os
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

POSTGRES = os.environ.get("PALAVER_TEST_POSTGRES")


@asynccontextmanager
async def empty_database(server: str | None) -> AsyncIterator[str]:
    """A database on a PostgreSQL server or, without one, a SQLite file."""
    if not server:
        with TemporaryDirectory() as folder:
            yield f"{folder}/palaver.db"
        return
    import asyncpg  # type: ignore[import-untyped]

    name = f"test_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(f"{server}/postgres")
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{server}/{name}"
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
