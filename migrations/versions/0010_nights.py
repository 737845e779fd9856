"""Keep who is coming, who owns what, a night's event, and what is shown with a pick."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _flag(name: str, *, on: bool = False) -> sa.Column[Any]:
    default = sa.true() if on else sa.false()
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=default)


def upgrade() -> None:
    added: dict[str, list[sa.Column[Any]]] = {
        "participants": [_flag("answered", on=True), _flag("away")],
        "options": [
            sa.Column("suggested_by", sa.BigInteger()),
            _flag("topped_up"),
            sa.Column("owners", sa.JSON(), nullable=False, server_default="[]"),
        ],
        "rounds": [
            sa.Column("event_day", sa.Date()),
            sa.Column("follows_id", sa.Integer()),
            _flag("drawn"),
            _flag("top_up_due"),
        ],
        "schedules": [_flag("makes_events")],
        "known_items": [
            sa.Column("blurb", sa.JSON(none_as_null=True)),
            sa.Column("blurb_expires_at", sa.DateTime()),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index("ix_rounds_follows_id", "rounds", ["follows_id"])

    op.create_table(
        "copies",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("club_id", "item_id", "member_id", name="pk_copies"),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_copies_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["club_id", "item_id"],
            ["backlog_entries.club_id", "backlog_entries.item_id"],
            name="fk_copies_club_id_item_id",
            ondelete="CASCADE",
            onupdate="CASCADE",
        ),
    )
    op.create_index("ix_copies_server_id_member_id", "copies", ["server_id", "member_id"])
    op.create_table(
        "server_events",
        sa.Column("round_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("wanted", sa.Boolean(), nullable=False),
        sa.Column("event_id", sa.BigInteger()),
        sa.Column("digest", sa.String()),
        sa.PrimaryKeyConstraint("round_id", name="pk_server_events"),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_server_events_server_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_server_events_server_id", "server_events", ["server_id"])
