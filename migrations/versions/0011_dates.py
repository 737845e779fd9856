"""Keep a round's dates, who is needed, and when each member can come."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table, column in (
        ("rounds", sa.Column("slots", sa.JSON(), nullable=False, server_default="[]")),
        ("rounds", sa.Column("needed", sa.JSON(), nullable=False, server_default="[]")),
        ("rounds", sa.Column("time_zone", sa.String())),
        ("participants", sa.Column("dates", sa.JSON(), nullable=False, server_default="{}")),
    ):
        op.add_column(table, column)
