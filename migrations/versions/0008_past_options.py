"""Name the table of options in settled rounds after what it holds."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.rename_table("outings", "past_options")
    for columns in (["club_id", "item_id"], ["club_id", "round_id"], ["item_id"]):
        op.drop_index(f"ix_outings_{'_'.join(columns)}", "past_options")
        op.create_index(f"ix_past_options_{'_'.join(columns)}", "past_options", columns)
