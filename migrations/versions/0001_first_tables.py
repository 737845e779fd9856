"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "command_syncs",
        sa.Column("application_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("application_id", name="pk_command_syncs"),
    )
    op.create_table(
        "packs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("title_count", sa.Integer(), nullable=False),
        sa.Column("rating_count", sa.Integer(), nullable=False),
        sa.Column("ratings", sa.LargeBinary(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_packs"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("taste_version", sa.Integer(), nullable=False),
        sa.Column("title_version", sa.Integer(), nullable=False),
        sa.Column("removed_at", sa.DateTime(), nullable=True),
        sa.Column("served", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    op.create_table(
        "clubs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("key", sa.String(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("role_id", sa.BigInteger(), nullable=True),
        sa.Column("pings_any_role", sa.Boolean(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=True),
        sa.Column("inherited", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_clubs_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
        sa.UniqueConstraint("server_id", "key", name="uq_clubs_server_id_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_clubs_server_id", "clubs", ["server_id"])
    op.create_table(
        "due",
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_due_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("task", "subject_id", name="pk_due"),
    )
    op.create_index("ix_due_at", "due", ["at"])
    op.create_index("ix_due_server_id", "due", ["server_id"])
    op.create_table(
        "items",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("catalogue_id", sa.String(), nullable=True),
        sa.Column("look_ups_left", sa.Integer(), nullable=False),
        sa.Column("looked_up_at", sa.DateTime(), nullable=True),
        sa.Column("batch_place", sa.Integer(), nullable=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("other_names", sa.JSON(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("min_players", sa.Integer(), nullable=True),
        sa.Column("max_players", sa.Integer(), nullable=True),
        sa.Column("link", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_items_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_items"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_items_server_id_kind_id", "items", ["server_id", "kind", "id"])
    op.create_index("ix_items_server_id_look_ups_left", "items", ["server_id", "look_ups_left"])
    op.create_table(
        "members",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("style", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("cites", sa.Boolean(), nullable=False),
        sa.Column("learns_trust", sa.Boolean(), nullable=False),
        sa.Column("avoids", sa.JSON(), nullable=False),
        sa.Column("max_minutes", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_members_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "id", name="pk_members"),
    )
    op.create_index("ix_members_server_id", "members", ["server_id"])
    op.create_table(
        "pack_marks",
        sa.Column("pack_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("mark", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["pack_id"], ["packs.id"], name="fk_pack_marks_pack_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pack_id", "place", "mark", name="pk_pack_marks"),
    )
    op.create_index("ix_pack_marks_mark", "pack_marks", ["mark"])
    op.create_table(
        "pack_titles",
        sa.Column("pack_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("raters", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("other_names", sa.JSON(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("min_players", sa.Integer(), nullable=True),
        sa.Column("max_players", sa.Integer(), nullable=True),
        sa.Column("link", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["pack_id"], ["packs.id"], name="fk_pack_titles_pack_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pack_id", "place", name="pk_pack_titles"),
    )
    op.create_table(
        "backlog_entries",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("added_after", sa.Integer(), nullable=False),
        sa.Column("requested_after", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_backlog_entries_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name="fk_backlog_entries_item_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("club_id", "item_id", name="pk_backlog_entries"),
    )
    op.create_index("ix_backlog_entries_item_id", "backlog_entries", ["item_id"])
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("named_missing", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_channels_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_channels_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
    )
    op.create_index("ix_channels_club_id", "channels", ["club_id"])
    op.create_index("ix_channels_server_id", "channels", ["server_id"])
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("request", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_drafts_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_drafts_server_id_member_id", "drafts", ["server_id", "member_id"])
    op.create_table(
        "founders",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_founders_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_founders_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("club_id", name="pk_founders"),
    )
    op.create_index("ix_founders_server_id_member_id", "founders", ["server_id", "member_id"])
    op.create_table(
        "item_marks",
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("mark", sa.String(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name="fk_item_marks_item_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("item_id", "mark", name="pk_item_marks"),
    )
    op.create_index("ix_item_marks_server_id_mark", "item_marks", ["server_id", "mark"])
    op.create_table(
        "outings",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("turned_down", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_outings_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name="fk_outings_item_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("round_id", "item_id", name="pk_outings"),
    )
    op.create_index("ix_outings_club_id_item_id", "outings", ["club_id", "item_id"])
    op.create_index("ix_outings_club_id_round_id", "outings", ["club_id", "round_id"])
    op.create_index("ix_outings_item_id", "outings", ["item_id"])
    op.create_table(
        "ratings",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("stars", sa.Double(), nullable=False),
        sa.Column("by_reaction", sa.Boolean(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name="fk_ratings_item_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_ratings_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("server_id", "member_id", "item_id", "round_id", name="pk_ratings"),
    )
    op.create_index("ix_ratings_item_id", "ratings", ["item_id"])
    op.create_index("ix_ratings_round_id", "ratings", ["round_id"])
    op.create_table(
        "rounds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("starter_id", sa.BigInteger(), nullable=True),
        sa.Column(
            "origin",
            sa.Enum("ASKED", "SCHEDULED", "RECORDED", name="origin", native_enum=False, length=16),
            nullable=False,
        ),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("picks", sa.Integer(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("has_history", sa.Boolean(), nullable=False),
        sa.Column("missing", sa.JSON(), nullable=False),
        sa.Column(
            "state",
            sa.Enum(
                "OPEN",
                "DECIDING",
                "PROPOSED",
                "SETTLED",
                "UNDECIDED",
                "UNDONE",
                name="state",
                native_enum=False,
                length=16,
            ),
            nullable=False,
        ),
        sa.Column("ending", sa.String(), nullable=True),
        sa.Column("paused_schedule", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.Column("event_at", sa.DateTime(), nullable=True),
        sa.Column("poll_ends_at", sa.DateTime(), nullable=True),
        sa.Column("settled_at", sa.DateTime(), nullable=True),
        sa.Column("feedback_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_rounds_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_rounds_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_rounds"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_rounds_club_id_kind_settled_at", "rounds", ["club_id", "kind", "settled_at"]
    )
    op.create_index("ix_rounds_server_id_state", "rounds", ["server_id", "state"])
    op.create_table(
        "schedules",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("home_id", sa.BigInteger(), nullable=False),
        sa.Column("words", sa.String(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("lead_minutes", sa.Integer(), nullable=False),
        sa.Column("skipped", sa.JSON(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("unanswered", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_schedules_club_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("club_id", name="pk_schedules"),
    )
    op.create_table(
        "seats",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_seats_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_seats_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("club_id", "member_id", name="pk_seats"),
    )
    op.create_index("ix_seats_server_id_member_id", "seats", ["server_id", "member_id"])
    op.create_table(
        "trusts",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("other_id", sa.BigInteger(), nullable=False),
        sa.Column("level", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_trusts_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("server_id", "member_id", "other_id", name="pk_trusts"),
    )
    op.create_table(
        "cases",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("parent_id", sa.Integer(), nullable=True),
        sa.Column("supports", sa.Boolean(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("agreed", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["parent_id"], ["cases.id"], name="fk_cases_parent_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_cases_round_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_cases_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_cases"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_cases_parent_id", "cases", ["parent_id"])
    op.create_index("ix_cases_round_id", "cases", ["round_id"])
    op.create_index("ix_cases_server_id_member_id", "cases", ["server_id", "member_id"])
    op.create_table(
        "ledger_lines",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=True),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("entry", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("ledger", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id"], ["clubs.id"], name="fk_ledger_lines_club_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_ledger_lines_round_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_ledger_lines"),
        sa.UniqueConstraint("round_id", "item_id", name="uq_ledger_lines_round_id_item_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_ledger_lines_club_id_kind_id", "ledger_lines", ["club_id", "kind", "id"])
    op.create_table(
        "nominations",
        sa.Column("club_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["club_id", "item_id"],
            ["backlog_entries.club_id", "backlog_entries.item_id"],
            name="fk_nominations_club_id_item_id",
            onupdate="CASCADE",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_nominations_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("club_id", "item_id", name="pk_nominations"),
    )
    op.create_index("ix_nominations_server_id_member_id", "nominations", ["server_id", "member_id"])
    op.create_table(
        "options",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=True),
        sa.Column("link", sa.String(), nullable=True),
        sa.Column("added_by", sa.BigInteger(), nullable=True),
        sa.Column("won_ago", sa.Integer(), nullable=True),
        sa.Column("pick", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name="fk_options_item_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_options_round_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("round_id", "item_id", name="pk_options"),
    )
    op.create_index("ix_options_item_id", "options", ["item_id"])
    op.create_table(
        "participants",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("favourite", sa.Integer(), nullable=True),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("vetoes", sa.JSON(), nullable=False),
        sa.Column("vote", sa.Boolean(), nullable=True),
        sa.Column("turn", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_participants_round_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["server_id", "member_id"],
            ["members.server_id", "members.id"],
            name="fk_participants_server_id_member_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("round_id", "member_id", name="pk_participants"),
    )
    op.create_index(
        "ix_participants_server_id_member_id", "participants", ["server_id", "member_id"]
    )
    op.create_table(
        "posts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("slot", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("digest", sa.String(), nullable=True),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("edited_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_posts_round_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_posts"),
        sa.UniqueConstraint("round_id", "slot", name="uq_posts_round_id_slot"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_posts_message_id", "posts", ["message_id"])
    op.create_table(
        "proposals",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("winners", sa.JSON(), nullable=False),
        sa.Column("rejected", sa.Boolean(), nullable=False),
        sa.Column("view", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("entries", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("record", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_proposals_round_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("round_id", "number", name="pk_proposals"),
    )
