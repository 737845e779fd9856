"""All that is held on a member, as JSON that `/me import` can read again."""

import gzip
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_json

import engine
from bot.errors import Refusal
from bot.services import importing
from bot.services.app import Actor, App, Work
from bot.services.threads import compute
from bot.sources.unpack import MAX_BYTES, MAX_UNPACKED
from bot.store import personal, traces
from bot.store.base import Json

_ABOUT = (
    "Everything that Palaver holds on you in this server, by table. Left out is only what would "
    "give others away: their trust in you, who agreed with your cases, and the estimates and "
    "ledger figures that are worked out from everyone's answers."
)
_OTHERS_OWN = {"trusts.other_id", "cases.agreed"}
_MOST_FILES = 10


async def export(app: App, actor: Actor, most_bytes: int) -> dict[str, bytes]:
    """Files by name. There is one, unless it would be too large to send even when compressed."""
    with importing.alone(app, actor):
        async with app.read(actor.server_id) as work:
            whose = work.session, actor.server_id, actor.id
            tables = _tables(await traces.rows_naming(*whose))
            if not tables:
                raise Refusal("I hold nothing of yours in this server.")
            tables |= await _inside_other_rows(work, actor)
            rated = await personal.rated_items(*whose)
            asked = await personal.answered_rounds(*whose)

        def write() -> dict[str, bytes]:
            ratings = _ratings(tables.pop("ratings", []), rated)
            rest = {"about": _ABOUT, **tables, "round_titles": _titles(asked)}
            return _files(ratings, rest, min(most_bytes, MAX_BYTES))

        return await compute(write)


def _tables(found: Mapping[Any, Sequence[Any]]) -> dict[str, Any]:
    """A member's own rows whole; of a shared row that they started or added, its key and words."""
    tables: dict[str, Any] = {}
    for column, rows in found.items():
        table = column.table
        if str(column) in _OTHERS_OWN or column.name == "holder_id":  # Titles come with ratings.
            continue
        names = [each.name for each in table.columns if str(each) not in _OTHERS_OWN]
        if column.nullable:
            words = [each.name for each in table.columns if each.type.python_type is str]
            names = [*table.primary_key.columns.keys(), column.name, *words]
        if table.name == "ratings":
            tables["ratings"] = rows
        else:
            tables.setdefault(table.name, []).extend({n: row[n] for n in names} for row in rows)
    return tables


async def _inside_other_rows(work: Work, actor: Actor) -> Json:
    whose, me = (work.session, actor.server_id, actor.id), str(actor.id)
    return {
        "cases_agreed_with": [
            {"id": case.id, "round_id": case.round_id, "text": case.text}
            for case in await personal.cases_agreed(*whose)
        ],
        "proposals": [
            {
                "round_id": put.round_id,
                "number": put.number,
                "turn": put.view["turns"].get(me),
                "proxy_knew": put.record and put.record["round"]["members"].get(me),
            }
            async for put in personal.proposals(*whose)
        ],
        "ledger_lines": [
            {
                "club_id": line.club_id,
                "kind": line.kind,
                "round_id": line.round_id,
                "felt": line.entry["shares"].get(me, {}).get("felt"),
                "standing": engine.Ledger.model_validate(line.ledger).standing(me),
            }
            async for line in personal.ledger_lines(*whose)
        ],
    }


def _ratings(rows: Sequence[Any], rated: Sequence[Any]) -> list[Json]:
    """Oldest first, since the last rating of an item is the one that counts."""
    titles = {item.id: item._asdict() for item in rated}
    return [
        titles[row["item_id"]]
        | {name: row[name] for name in ("stars", "at", "round_id", "by_reaction")}
        for row in sorted(rows, key=lambda row: (row["at"], row["round_id"]))
    ]


def _titles(asked: Sequence[Any]) -> dict[int, Json]:
    rounds: dict[int, Json] = {}
    for round_id, topic, item_id, label in asked:
        rounds.setdefault(round_id, {"topic": topic, "options": {}})["options"][item_id] = label
    return rounds


def _files(ratings: Sequence[Json], rest: Json, most_bytes: int) -> dict[str, bytes]:
    for count in range(1, _MOST_FILES + 1):
        # All ratings of one item stay together, so the parts can be imported in any order.
        parts = [
            _json([each for each in ratings if each["id"] % count == part], {} if part else rest)
            for part in range(count)
        ]
        if count == 1 and len(parts[0]) <= most_bytes:
            return {"palaver.json": parts[0]}
        packed = [gzip.compress(part, 6) for part in parts]
        if max(map(len, packed)) <= most_bytes and max(map(len, parts)) <= MAX_UNPACKED:
            return {f"palaver-{number}.json.gz": data for number, data in enumerate(packed, 1)}
    raise Refusal("Your data is too large to send through Discord. Please ask this bot's host.")


def _json(ratings: Sequence[Json], rest: Json) -> bytes:
    """Indented for reading, but with one line a rating."""
    head = to_json({"palaver": 1, **rest}, indent=2).removesuffix(b"\n}")
    lines = b",".join(b"\n    " + to_json(each) for each in ratings)
    return b'%s,\n  "ratings": [%s\n  ]\n}\n' % (head, lines)
