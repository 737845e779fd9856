"""What all tables share."""

from datetime import UTC, datetime
from typing import Annotated, Any

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    ForeignKeyConstraint,
    MetaData,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, mapped_column

Snowflake = Annotated[int, mapped_column(BigInteger)]
ServerId = Annotated[
    int, mapped_column(BigInteger, ForeignKey("servers.id", ondelete="CASCADE"), index=True)
]
Json = dict[str, Any]

# An id that stands in a button or a nonce must never be given out twice.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class Moment(TypeDecorator[datetime]):
    """A time in UTC, which SQLite would hand back without its zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    """The root of every model."""

    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        datetime: Moment,
        Json: JSON(none_as_null=True),
        dict[str, float]: JSON,
        list[int]: JSON,
        list[str]: JSON,
    }


def goes_with_member(column: str = "member_id") -> ForeignKeyConstraint:
    """The row is deleted when the member in this column is forgotten."""
    return ForeignKeyConstraint(
        ["server_id", column], ["members.server_id", "members.id"], ondelete="CASCADE"
    )


def goes_with(table: str) -> ForeignKey:
    """The row is deleted with the row of `table` that it points to."""
    return ForeignKey(f"{table}.id", ondelete="CASCADE")
