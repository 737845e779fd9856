"""Keep the rule of each poll, a round's quiet time, and each member's visible sacrifice."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_LOSSES = {"gave way": 0.5, "met halfway": 0.25}


def upgrade() -> None:
    for table, column in (
        ("rounds", sa.Column("quiet_at", sa.DateTime())),
        (
            "rounds",
            sa.Column("unanswered", sa.Boolean(), nullable=False, server_default=sa.false()),
        ),
        ("proposals", sa.Column("rule", sa.String(16), nullable=False, server_default="SILENCE")),
        ("proposals", sa.Column("lapsed", sa.Boolean(), nullable=False, server_default=sa.false())),
        ("proposals", sa.Column("turn_of", sa.JSON(), nullable=False, server_default="[]")),
        ("participants", sa.Column("gave", sa.Double())),
        ("participants", sa.Column("pinged_for", sa.Integer())),
    ):
        op.add_column(table, column)
    _note_sacrifices()


def _note_sacrifices() -> None:
    """From how each settled round went for those who answered it openly."""
    connection = op.get_bind()
    by_round: dict[int, list[Any]] = defaultdict(list)
    for row in connection.execute(sa.text("SELECT round_id, member_id, turn FROM participants")):
        by_round[row.round_id].append(row)
    changes = []
    for rows in by_round.values():
        mean = sum(_LOSSES.get(row.turn, 0) for row in rows) / len(rows)
        changes += [
            {"gave": _LOSSES.get(turn, 0) - mean, "round": round_id, "member": member_id}
            for round_id, member_id, turn in rows
            if turn
        ]
    if changes:
        update = (
            "UPDATE participants SET gave = :gave WHERE round_id = :round AND member_id = :member"
        )
        connection.execute(sa.text(update), changes)
