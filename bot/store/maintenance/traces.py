"""Finding a member in any table, by reading the schema, so that no new table can be missed.

Discord never gives one id to two things. So any cell that holds a member's id names that member,
whatever its column is called.
"""

from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ColumnElement,
    Enum,
    RowMapping,
    String,
    Table,
    Text,
    cast,
    delete,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import schema
from bot.store.titles.items import in_turns


async def rows_naming(
    session: AsyncSession, server_id: int, member_id: int, wanted: Callable[[Column[Any]], bool]
) -> dict[Column[Any], list[RowMapping]]:
    """The rows that hold the member's id in one of the wanted columns, by that column."""
    found = {}
    for column, in_server in _id_columns(server_id):
        if not wanted(column):
            continue
        query = select(column.table).where(in_server, column == member_id)
        query = query.order_by(*column.table.primary_key)
        if rows := [row._mapping async for some in in_turns(session, query) for row in some]:
            found[column] = rows
    return found


async def erase(session: AsyncSession, server_id: int, member_id: int) -> None:
    """Delete the rows that cannot be without the member, and take their id out of the rest."""
    for column, in_server in _id_columns(server_id):
        table = column.table
        change = update(table).values({column: None}) if column.nullable else delete(table)
        await session.execute(change.where(in_server, column == member_id))
    for table, in_server in _tables(server_id):
        if texts := list(filter(_is_text, table.columns)):
            keys = list(table.primary_key)
            query = select(*keys).where(in_server, or_(*(holds(each, member_id) for each in texts)))
            for key in (await session.execute(query)).all():
                row = [part == value for part, value in zip(keys, key, strict=True)]
                values = (await session.execute(select(*texts).where(*row))).one()
                cleaned = {
                    column: without
                    for column, value in zip(texts, values, strict=True)
                    # With None, it is a title that merely looks like the id.
                    if (without := _without(value, member_id)) not in (None, value)
                }
                if cleaned:
                    await session.execute(update(table).where(*row).values(cleaned))


def holds(column: Any, member_id: int) -> ColumnElement[bool]:
    """Whether the id stands anywhere in a text or a JSON document."""
    return cast(column, Text).contains(str(member_id))


def _tables(server_id: int) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """Each table that has rows of servers, and the test for this one's."""
    for table in reversed(schema().sorted_tables):
        if (in_server := _in_server(table, server_id)) is not None:
            yield table, in_server


def _id_columns(server_id: int) -> Iterator[tuple[Column[Any], ColumnElement[bool]]]:
    for table, in_server in _tables(server_id):
        for column in table.columns:
            if isinstance(column.type, BigInteger) and column.name != "server_id":
                yield column, in_server


def _is_text(column: Column[Any]) -> bool:
    is_free = not (column.primary_key or isinstance(column.type, Enum))
    return is_free and isinstance(column.type, JSON | String)


def _in_server(table: Table, server_id: int) -> ColumnElement[bool] | None:
    if "server_id" in table.columns:
        return table.c.server_id == server_id
    for key in sorted(table.foreign_keys, key=lambda key: key.parent.name, reverse=True):
        if (
            not key.parent.nullable
            and (owned := _in_server(key.column.table, server_id)) is not None
        ):
            return key.parent.in_(select(key.column).where(owned))
    return None


def _without(value: Any, member_id: int) -> Any:
    """A document without the member as a key, an entry, a value or a mention."""
    ids = (member_id, str(member_id))
    match value:
        case dict():
            return {key: _without(each, member_id) for key, each in value.items() if key not in ids}
        case list():
            return [_without(each, member_id) for each in value if each not in ids]
        case _ if value in ids:
            return None
        case str():
            return value.replace(f"<@{member_id}>", "someone")
        case _:
            return value
