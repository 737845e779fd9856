"""Keep each proposal as facts by member id, in place of its sentences and its whole verdict."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Json = dict[str, Any]

_LEVELS = {"5": "love", "4": "like", "3": "fine", "2": "dislike", "1": "hate", "t": "tick"}
_LEVELS["-"] = "blank"
_PROPOSALS = sa.table(
    "proposals",
    sa.column("round_id"),
    sa.column("number"),
    sa.column("facts", sa.JSON()),
    sa.column("briefs", sa.JSON()),
)


def upgrade() -> None:
    op.execute("ALTER TABLE proposals RENAME COLUMN view TO facts")
    op.execute("ALTER TABLE proposals RENAME COLUMN record TO briefs")
    connection, columns = op.get_bind(), _PROPOSALS.c
    # One at a time, since a single record may be tens of megabytes.
    for round_id, number in connection.execute(sa.select(columns.round_id, columns.number)).all():
        this = (columns.round_id == round_id) & (columns.number == number)
        view, record = connection.execute(
            sa.select(columns.facts, columns.briefs).where(this)
        ).one()
        record = record or _record_of_nobody(connection, round_id)
        briefs = {
            id_: _brief(member, record["round"], view)
            for id_, member in record["round"]["members"].items()
        }
        facts = _facts(view, record, briefs)
        connection.execute(_PROPOSALS.update().where(this).values(facts=facts, briefs=briefs))
        _correct_turns(connection, round_id, facts)
    with op.batch_alter_table("proposals") as table:
        table.alter_column("briefs", existing_type=sa.JSON(), nullable=False)


def _record_of_nobody(connection: sa.Connection, round_id: int) -> Json:
    """In place of a record that was dropped when a member was forgotten."""
    labels = sa.text("SELECT item_id, label FROM options WHERE round_id = :id ORDER BY position")
    items = {str(id_): {"name": name} for id_, name in connection.execute(labels, {"id": round_id})}
    given = "SELECT member_id, ticks, answers, vetoes FROM participants WHERE round_id = :id"
    typed = sa.text(given).columns(ticks=sa.JSON, answers=sa.JSON, vetoes=sa.JSON)
    members = {
        str(id_): {
            "favourite": next(map(str, ticks), None),
            "ratings": answers,
            "vetoes": list(map(str, vetoes)),
        }
        for id_, ticks, answers, vetoes in connection.execute(typed, {"id": round_id})
    }
    return {"round": {"options": list(items), "items": items, "members": members}, "verdict": {}}


def _letter(member: Json, round_: Json, option: str) -> str:
    if stars := member.get("ratings", {}).get(option):
        return str(round(stars))
    if not member.get("favourite"):
        return " "
    is_late = round_["items"][option].get("added_by")
    return "t" if member["favourite"] == option else " " if is_late else "-"


def _brief(member: Json, round_: Json, view: Json) -> Json:
    letters = {option: _letter(member, round_, option) for option in round_["options"]}
    vetoed = dict.fromkeys(letters.keys() & member.get("vetoes", ()), "v")
    brief = {"answers": "".join((letters | vetoed).values()), "seen": member.get("seen", {})}
    return brief | {"turn": _turn(letters, view["winners"])}


def _turn(letters: dict[str, str], winners: list[str]) -> str | None:
    stars = {
        option: 4 if it == "t" else int(it) for option, it in letters.items() if it not in " -"
    }
    best, got = max(stars.values(), default=0), max((stars.get(it, 0) for it in winners), default=0)
    if not got:
        return "gave way" if best >= 4 and winners else None
    if got <= 2 or best - got > 1:
        return "gave way"
    return "met halfway" if best > got else "got their way"


def _facts(view: Json, record: Json, briefs: Json) -> Json:
    round_ = record["round"]
    causes = dict.fromkeys(record["verdict"].get("ruled_out", ()), "ruled_out")
    causes |= dict.fromkeys(round_.get("rejected", ()), "rejected")
    tallied = [*view["winners"][:3], *filter(None, [view["runner_up"]])]
    voices: Json = {
        id_: {
            "name": member.get("name"),
            "levels": {
                option: _LEVELS[letter]
                for option in tallied
                if (letter := _letter(member, round_, option)) != " "
            },
            "turn": briefs[id_]["turn"],
        }
        for id_, member in round_["members"].items()
        if member.get("named")
    }
    open_answers = len(voices)
    for author, point in _cases(round_, causes):
        voices.setdefault(author, {}).setdefault("points", []).append(point)
    was_tipped = any(reason.startswith("Taking turns tipped") for reason in view["reasons"])
    return {
        "seed": round_.get("seed", 0),
        "options": [
            {"id": id_, "name": item.get("name", id_), "minutes": item.get("minutes")}
            | {"cause": causes.get(id_)}
            for id_ in round_["options"]
            for item in [round_["items"][id_]]
        ],
        "winners": view["winners"],
        "runner_up": view["runner_up"],
        "tallied": tallied,
        "participants": len(briefs),
        "open_answers": open_answers,
        "voices": voices,
        "factors": ["turns"] * was_tipped,
        "debated": bool(view["debate"]),
    }


def _cases(round_: Json, causes: Json) -> list[tuple[str, Json]]:
    """Each case with its author. They were stored oldest first, so a reply follows its target."""
    points: dict[str, tuple[str, Json]] = {}
    for case in round_.get("cases", ()):
        target, supports = case.get("for") or case["against"], bool(case.get("for"))
        parent = points[target][1] if target in points else {"option": target, "favours": True}
        if parent["option"] in round_["options"] and parent["option"] not in causes:
            points[case["id"]] = (
                case["by"],
                {
                    "claim": "case",
                    "option": parent["option"],
                    "favours": supports == parent["favours"],
                    "number": len(points),
                    "answers": parent.get("number"),
                    "text": " ".join(case["text"].split()),
                    "count": len(case.get("agreed", ())),
                },
            )
    return list(points.values())


def _correct_turns(connection: sa.Connection, round_id: int, facts: Json) -> None:
    """For the fairness chart, where this is the proposal that was settled."""
    picked = sa.text("SELECT item_id FROM options WHERE round_id = :id AND pick IS NOT NULL")
    settled = sa.text("SELECT settled_at FROM rounds WHERE id = :id")
    winners = {str(each) for each in connection.scalars(picked, {"id": round_id})}
    if winners != set(facts["winners"]) or not connection.scalar(settled, {"id": round_id}):
        return
    update = sa.text(
        "UPDATE participants SET turn = :turn WHERE round_id = :id AND member_id = :who"
    )
    for id_, voice in facts["voices"].items():
        if "turn" in voice:
            connection.execute(update, {"turn": voice["turn"], "id": round_id, "who": int(id_)})
