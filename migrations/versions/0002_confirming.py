"""Keep the rule of each poll, a round's quiet time, and each member's visible sacrifice."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_LOSSES = {"gave way": 0.5, "met halfway": 0.25}
_KEPT = 0.75
_LINES = sa.table(
    "ledger_lines",
    *map(sa.column, ("id", "club_id", "kind", "round_id")),
    sa.column("entry", sa.JSON),
    sa.column("ledger", sa.JSON),
)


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
        ("participants", sa.Column("pinged_for", sa.Integer())),
    ):
        op.add_column(table, column)
    _note_sacrifices()


def _note_sacrifices() -> None:
    """From how each settled round went for those who answered it openly."""
    connection = op.get_bind()
    turns: dict[int, dict[str, str | None]] = defaultdict(dict)
    for row in connection.execute(sa.text("SELECT round_id, member_id, turn FROM participants")):
        turns[row.round_id][str(row.member_id)] = row.turn
    balances: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
    for id_ in connection.scalars(sa.select(_LINES.c.id).order_by(_LINES.c.id)).all():
        line = connection.execute(sa.select(_LINES).where(_LINES.c.id == id_)).one()
        went = turns.pop(line.round_id, {}) if line.entry.get("shares") else {}
        mean = sum(_LOSSES.get(turn or "", 0) for turn in went.values()) / max(len(went), 1)
        gave = {member: _LOSSES.get(turn, 0) - mean for member, turn in went.items() if turn}
        balance = balances[line.club_id, line.kind]
        balance |= {member: loss + _KEPT * balance.get(member, 0) for member, loss in gave.items()}
        connection.execute(
            sa.update(_LINES)
            .where(_LINES.c.id == id_)
            .values(
                entry=line.entry | {"apparent": gave}, ledger=line.ledger | {"apparent": balance}
            )
        )
