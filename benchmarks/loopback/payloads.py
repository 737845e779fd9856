"""Discord's objects, with only the fields that discord.py needs."""

from datetime import datetime
from typing import Any

Json = dict[str, Any]

BOT_ID = 1 << 40
YES, NO = 7, 3
"""The ids of a poll's two answers. Discord does not promise 1 and 2."""
POLL_RESULT = 46
TOKEN = "a-token-for-the-stand-in"
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(id_: int) -> Json:
    name = "Palaver" if id_ == BOT_ID else f"Member {id_}"
    named = {"id": str(id_), "username": name, "discriminator": "0", "avatar": None}
    return named | {"bot": id_ == BOT_ID}


def member(id_: int) -> Json:
    return {"user": user(id_), "roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": "0"}


def application() -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Palaver",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(id_: int) -> Json:
    return {"id": str(id_), "type": 0, "name": "rounds", "position": 0}


def hidden_channel(id_: int, server_id: int) -> Json:
    """All that Discord tells a bot of a channel that it cannot view."""
    denied = {"id": str(server_id), "type": 0, "allow": "0", "deny": str(1 << 10)}
    disguise = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [denied]}
    return channel(id_) | disguise


def thread(id_: int, parent_id: int, *, private: bool = False) -> Json:
    about = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
    return channel(id_) | {
        "type": 12 if private else 11,
        "parent_id": str(parent_id),
        "owner_id": str(BOT_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": about,
    }


def server(id_: int, channel_id: int, permissions: int, joined: datetime | None) -> Json:
    everyone = {"id": str(id_), "name": "@everyone", "permissions": str(permissions)}
    return {
        "id": str(id_),
        "name": f"Server {id_}",
        "owner_id": "1",
        "unavailable": False,
        "permissions": str(permissions),
        "roles": [everyone],
        "channels": [channel(channel_id), hidden_channel(channel_id + 1, id_)],
        "members": [member(BOT_ID) | ({"joined_at": joined.isoformat()} if joined else {})],
    }


def message(id_: int, channel_id: int) -> Json:
    return {
        "id": str(id_),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(BOT_ID),
        "content": "",
        "flags": 0,
        "components": [],
    }


def poll_result(id_: int, channel_id: int, poll_id: int) -> Json:
    about = {"message_id": str(poll_id), "channel_id": str(channel_id)}
    return message(id_, channel_id) | {"type": POLL_RESULT, "message_reference": about}


def reply_to(interaction_id: int) -> Json:
    about = {"id": str(interaction_id), "type": 2, "user": user(1)}
    return {"interaction_metadata": about | {"authorizing_integration_owners": {}}}


def poll(asked: Json, expiry: str) -> Json:
    answers = [
        each | {"answer_id": id_} for id_, each in zip((YES, NO), asked["answers"], strict=True)
    ]
    return {"question": asked["question"], "answers": answers, "expiry": expiry}
