"""Turn each favourite into a list of ticks, and keep reasons and what a proxy has asked."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name, empty in (("ticks", "[]"), ("shown", "[]"), ("reasons", "{}"), ("swayed", "{}")):
        op.add_column(
            "participants", sa.Column(name, sa.JSON(), nullable=False, server_default=empty)
        )
    for name in ("questions", "prompts"):
        op.add_column(
            "participants", sa.Column(name, sa.Integer(), nullable=False, server_default="0")
        )
    for name in ("may_be_cited", "feedback_in_reply"):
        op.add_column(
            "rounds", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    _tick_favourites()
    op.drop_column("participants", "favourite")


def _tick_favourites() -> None:
    connection = op.get_bind()
    shown = defaultdict(list)
    early = "SELECT round_id, item_id FROM options WHERE added_by IS NULL ORDER BY item_id"
    for round_id, item_id in connection.execute(sa.text(early)):
        shown[round_id].append(item_id)
    tapped = "SELECT round_id, member_id, favourite FROM participants WHERE favourite IS NOT NULL"
    changes = [
        {"ticks": [item_id], "shown": shown[round_id], "round": round_id, "member": member_id}
        for round_id, member_id, item_id in connection.execute(sa.text(tapped))
    ]
    update = sa.text(
        "UPDATE participants SET ticks = :ticks, shown = :shown "
        "WHERE round_id = :round AND member_id = :member"
    ).bindparams(
        sa.bindparam("ticks", type_=sa.JSON()),
        sa.bindparam("shown", type_=sa.JSON()),
        sa.bindparam("member", type_=sa.BigInteger()),
    )
    if changes:
        connection.execute(update, changes)
