"""All that is held on a member, as JSON that `/me import` can read again."""

import gzip
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.drafts import Attempt
from bot.services.members import importing
from bot.services.members.readable import Glossary
from bot.services.rounds import ledgers
from bot.services.runtime.workers import compute
from bot.sources.unpack import MAX_BYTES, MAX_UNPACKED
from bot.store.base import Json
from bot.store.maintenance import personal, traces

Names = Callable[[Collection[int]], Awaitable[Mapping[int, str]]]
"""What the members and channels with some ids are called."""

_ABOUT = (
    "Everything that Palaver holds on you in this server, by table. Stars and answers run from 1 "
    "(Really not) to 5 (Love it), and trust from 0 (Not at all) to 1 (Completely). Left out is "
    "only what would give others away: their trust in you, who judged your cases, and the "
    "estimates and ledger figures that are worked out from everyone's answers."
)
_IN_OTHERS_ROWS = {"trusts.other_id"}
_JUDGED = {
    "agreed": "cases_agreed_with",
    "disagreed": "cases_disagreed_with",
    "passed": "cases_passed",
}
_LEFT_OUT = {
    *(f"cases.{how}" for how in _JUDGED),
    "server_id",
    "holder_id",
    "pinged_for",
    "drafts.id",
}
_MOST_FILES = 10


async def export(app: App, actor: Actor, most_bytes: int, names: Names) -> dict[str, bytes]:
    """Files by name. There is one, unless it would be too large to send even when compressed."""
    with importing.alone(app, actor):
        async with app.read(actor.server_id) as work:
            whose = work.session, actor.server_id, actor.id
            found = await traces.rows_naming(*whose, _is_exported)
            tables = await compute(lambda: _tables(found))
            if not tables:
                raise Refusal("I hold nothing of yours in this server.")
            tables |= await _inside_other_rows(work, actor)
            rated = await personal.rated_items(*whose)
            ratings = tables.pop("ratings", [])
            rows = [row for table in tables.values() for row in table]
            feedback = [row for row in ratings if row["round_id"]]
            glossary = await Glossary.read(work, actor.id, [*rows, *feedback])
        glossary.names = await names(glossary.nameless(rows))

        def write() -> dict[str, bytes]:
            for started in tables.get("rounds", ()):
                started["options"] = list(glossary.options[started["round_id"]].values())
            worded = {name: list(map(glossary.reword, table)) for name, table in tables.items()}
            titled = _ratings(ratings, rated, glossary)
            return _files(titled, {"about": _ABOUT, **worded}, min(most_bytes, MAX_BYTES))

        return await compute(write)


def _is_exported(column: Any) -> bool:
    return str(column) not in _IN_OTHERS_ROWS and column.name != "holder_id"  # See `_ratings`.


def _tables(found: Mapping[Any, Sequence[Any]]) -> dict[str, list[Json]]:
    """A member's own rows whole; of a shared row that they started or added, its key and words."""
    by_key: dict[str, dict[tuple[Any, ...], Json]] = {}
    for column, rows in found.items():
        table = column.table
        kept = {
            "round_id" if str(each) == "rounds.id" else each.name: each.name
            for each in table.columns
            if not {each.name, str(each)} & _LEFT_OUT
            and (not column.nullable or each is column or _is_key_or_words(each))
        }
        for row in rows:  # One row may name them in several columns.
            key = tuple(row[each.name] for each in table.primary_key)
            entry = by_key.setdefault(table.name, {}).setdefault(key, {})
            entry.update({shown: row[name] for shown, name in kept.items()})
    tables = {name: list(entries.values()) for name, entries in by_key.items()}
    if drafts := tables.pop("drafts", None):
        typed = ({**draft, "request": _typed(draft["request"])} for draft in drafts)
        tables["drafts"] = [draft for draft in typed if draft["request"]]
    return tables


def _is_key_or_words(column: Any) -> bool:
    return bool(column.primary_key or column.type.python_type is str or column.name == "slots")


def _typed(request: Json) -> Json:
    """A draft without the layout of its form."""
    attempt = Attempt.model_validate(request)
    return {each["name"]: each["value"] for each in attempt.options} | attempt.fields


async def _inside_other_rows(work: Work, actor: Actor) -> dict[str, list[Json]]:
    whose, me = (work.session, actor.server_id, actor.id), str(actor.id)
    lines = [
        {
            "club_id": line.club_id,
            "kind": line.kind,
            "round_id": line.round_id,
            "felt": line.entry["shares"][me].get("felt"),
        }
        async for line in personal.ledger_lines(*whose)
        if me in line.entry["shares"]
    ]
    judged = {
        name: [
            {"round_id": case.round_id, "item_id": case.item_id, "text": case.text}
            for case in await personal.cases_judged(*whose, how)
        ]
        for how, name in _JUDGED.items()
    }
    return judged | {
        "proposals": [
            {
                "round_id": proposal.round_id,
                "winners": proposal.winners,
                "rejected": proposal.rejected,
            }
            async for proposal in personal.proposals(*whose)
        ],
        "needed_in": [{"round_id": id_} for id_ in await personal.rounds_needing(*whose)],
        "cleared_blocks": await personal.cleared_blocks(*whose),
        "ledger_lines": lines,
        "standings": [
            {
                "club_id": id_,
                "kind": kind,
                "standing": await ledgers.standing(work, id_, kind, actor.id),
            }
            for id_, kind in dict.fromkeys((line["club_id"], line["kind"]) for line in lines)
        ],
    }


def _ratings(rows: Sequence[Json], rated: Sequence[Any], glossary: Glossary) -> list[Json]:
    """Oldest first, since the last rating of an item is the one that counts."""
    titles = {item.id: item._asdict() for item in rated}

    def order(row: Json) -> tuple[Any, ...]:
        return row["at"], row["round_id"], titles[row["item_id"]]["title"]

    return [
        titles[row["item_id"]]
        | glossary.reword({name: row[name] for name in ("stars", "at", "round_id", "by_reaction")})
        for row in sorted(rows, key=order)
    ]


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
    lines = b",".join(b"\n    " + to_json(each, exclude={"id"}) for each in ratings)
    return b'%s,\n  "ratings": [%s\n  ]\n}\n' % (head, lines)
