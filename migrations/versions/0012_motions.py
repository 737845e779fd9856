"""Keep a motion's terms, each member's vote, and how cases were judged."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, name in (("rounds", "amendments"), ("cases", "disagreed"), ("cases", "passed")):
        op.add_column(table, sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    for name in ("position", "first_position", "objection"):
        op.add_column("participants", sa.Column(name, sa.String()))
    op.add_column("rounds", sa.Column("details", sa.String()))
    op.add_column("rounds", sa.Column("voting_rule", sa.String()))
    op.add_column("rounds", sa.Column("quorum", sa.Integer()))
    op.add_column("rounds", sa.Column("voters_id", sa.BigInteger()))
    op.add_column("rounds", sa.Column("carried", sa.Boolean()))
    op.add_column(
        "cases", sa.Column("edited", sa.Boolean(), nullable=False, server_default=sa.false())
    )
