"""Give each round a shape. Until now, all were picks."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "rounds", sa.Column("shape", sa.String(16), nullable=False, server_default="PICK")
    )
