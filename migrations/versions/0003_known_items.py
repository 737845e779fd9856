"""Give each member and channel their own copy of the titles that they know."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_COPIED = (
    "server_id, kind, key, catalogue_id, looked_up_at, title, year, aliases, other_names, tags, "
    "minutes, min_players, max_players, link"
)
_FIRST_OFFERED = """
    SELECT options.holder_id FROM options
    JOIN rounds ON rounds.id = options.round_id JOIN items ON items.id = options.item_id
    WHERE options.item_id = ratings.item_id AND rounds.opened_at <= ratings.at
        AND CAST(items.aliases AS TEXT) = '[]'
    ORDER BY rounds.id LIMIT 1
"""
_STEPS = (
    "UPDATE options SET holder_id = (SELECT channel_id FROM rounds WHERE id = round_id)",
    # Feedback belongs to its round's channel. So does a rating of what only a round had named.
    f"""UPDATE ratings SET imported = stars, holder_id = COALESCE(({_FIRST_OFFERED}), member_id)
    WHERE round_id = 0""",
    """UPDATE ratings SET holder_id = COALESCE(
        (SELECT channel_id FROM rounds WHERE rounds.id = ratings.round_id),
        (SELECT channel_id FROM outings JOIN clubs ON clubs.id = club_id
            WHERE outings.round_id = ratings.round_id AND outings.item_id = ratings.item_id),
        member_id
    ) WHERE round_id <> 0""",
    f"""INSERT INTO known_items (id, holder_id, look_ups_left, {_COPIED})
    SELECT id, holder_id, CASE WHEN holder_id IN (SELECT id FROM members) THEN 0
        ELSE look_ups_left END, {_COPIED}
    FROM items JOIN (
        SELECT item_id, holder_id FROM options
        UNION SELECT item_id, holder_id FROM ratings
        UNION SELECT item_id, channel_id FROM backlog_entries JOIN clubs ON clubs.id = club_id
        UNION SELECT item_id, channel_id FROM outings JOIN clubs ON clubs.id = club_id
            WHERE round_id NOT IN (SELECT id FROM rounds)
    ) AS held ON held.item_id = items.id""",
)


def upgrade() -> None:
    op.create_table(
        "known_items",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("holder_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("catalogue_id", sa.String()),
        sa.Column("look_ups_left", sa.Integer(), nullable=False),
        sa.Column("looked_up_at", sa.DateTime()),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("year", sa.Integer()),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("other_names", sa.JSON(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("minutes", sa.Integer()),
        sa.Column("min_players", sa.Integer()),
        sa.Column("max_players", sa.Integer()),
        sa.Column("link", sa.String()),
        sa.ForeignKeyConstraint(["id"], ["items.id"], "fk_known_items_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", "holder_id", name="pk_known_items"),
    )
    for columns in (["server_id", "holder_id", "kind"], ["server_id", "look_ups_left"]):
        op.create_index(f"ix_known_items_{'_'.join(columns)}", "known_items", columns)
    for table in ("options", "ratings"):
        holder = sa.Column("holder_id", sa.BigInteger(), nullable=False, server_default="0")
        op.add_column(table, holder)
    op.add_column("ratings", sa.Column("imported", sa.Double()))
    op.add_column("items", sa.Column("merged_into", sa.Integer()))
    for step in _STEPS:
        op.execute(step)
    op.drop_index("ix_items_server_id_look_ups_left", "items")
    for column in ("key", "look_ups_left", "looked_up_at"):
        op.drop_column("items", column)
    op.drop_column("servers", "title_version")
    op.drop_column("rounds", "has_history")
