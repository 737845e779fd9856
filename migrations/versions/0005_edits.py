"""Keep what a topic or an option said before it was edited."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in ("rounds", "options"):
        op.add_column(table, sa.Column("edited_from", sa.String()))
