"""Note leaps of the clock and lost channels, and bring stored lengths within their new bounds."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op
from pydantic import TypeAdapter

revision = "0006"
down_revision = "0005"

_LONGEST_RETENTION = timedelta(days=3650)


def upgrade() -> None:
    for name in ("leapt_from", "leapt_to", "deletes_after"):
        op.add_column("servers", sa.Column(name, sa.DateTime()))
    op.add_column("due", sa.Column("seen_at", sa.DateTime()))
    op.create_index("ix_due_seen_at", "due", ["seen_at"])
    op.add_column(
        "schedules",
        sa.Column("channel_lost", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute("UPDATE members SET max_minutes = NULL WHERE max_minutes > 1440")
    # Whoever typed 2 for their longest stay meant hours.
    op.execute("UPDATE members SET max_minutes = max_minutes * 60 WHERE max_minutes <= 12")
    _drop_endless_retention()


def _drop_endless_retention() -> None:
    connection = op.get_bind()
    servers = sa.table("servers", sa.column("id", sa.BigInteger), sa.column("settings", sa.JSON))
    length = TypeAdapter(timedelta)
    for server_id, settings in connection.execute(sa.select(servers)).all():
        if length.validate_python(settings.get("retention") or 0) > _LONGEST_RETENTION:
            del settings["retention"]
            connection.execute(
                servers.update().where(servers.c.id == server_id).values(settings=settings)
            )
