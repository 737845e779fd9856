"""What the stand-in holds: servers, messages and interactions, under a clock that can jump."""

import asyncio
import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from discord import Permissions
from discord.utils import time_snowflake

from benchmarks.loopback import payloads
from benchmarks.loopback.payloads import BOT_ID, Json
from bot.chat.permissions import WANTED

EPHEMERAL = 1 << 6
COMMAND, COMPONENT, FORM = 2, 3, 5


@dataclass(frozen=True)
class Place:
    """A channel in its server."""

    server_id: int
    channel_id: int

    @property
    def hidden(self) -> "Place":
        """The server's other channel, which members can view and the bot cannot."""
        return Place(self.server_id, self.server_id + 2)


@dataclass
class Message:
    """A message of the bot's, with the votes and reactions on it."""

    body: Json
    votes: dict[int, int] = field(default_factory=dict)
    reactions: dict[str, set[int]] = field(default_factory=dict)
    ended: bool = False

    @property
    def id(self) -> int:
        return int(self.body["id"])

    @property
    def text(self) -> str:
        return "\n".join(part.get("content") or "" for part in parts(self.body))

    def control(self, label: str) -> Json | None:
        """The button with this label, or the menu with this prompt."""
        named = (p for p in parts(self.body) if label in (p.get("label"), p.get("placeholder")))
        return next(named, None)

    def payload(self) -> Json:
        reactions = [
            {"emoji": {"id": None, "name": emoji}, "count": len(users), "me": BOT_ID in users}
            for emoji, users in self.reactions.items()
        ]
        return self.body | {"reactions": reactions}


@dataclass
class Interaction:
    """A command, press or form, and what its member was shown in reply."""

    place: Place
    source: Message | None
    began: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    original: Message | None = None
    form: Json | None = None


class World:
    """Members act through the methods here, and the bot through `rest`."""

    def __init__(self, servers: int) -> None:
        self.ahead = multiprocessing.get_context("spawn").RawValue("d", 0)
        """Seconds by which the clock has jumped. The bot's processes share it."""
        self.places = [Place(n << 22, (n << 22) + 1) for n in range(1000, 1000 + servers)]
        self.rights: dict[int, int] = {}
        """The permissions of those members who have any."""
        self.permissions = {place.server_id: WANTED.value for place in self.places}
        self.joined: dict[int, datetime] = {}
        """When the bot joined those servers that it has not been in for years."""
        self.channels: dict[int, dict[int, Message]] = defaultdict(dict)
        self.without_polls: set[int] = set()
        """Channels of a type that takes none."""
        self.threads: dict[int, Json] = {}
        self.private_threads: dict[int, Json] = {}
        self.uninvited: set[int] = set()
        """Private threads that the bot is not in. Their commands reach it all the same."""
        self.events: dict[int, dict[int, Json]] = defaultdict(dict)
        """Each server's list of events."""
        self.interactions: dict[int, Interaction] = {}
        self.on_event: Callable[[int, str, Json], None] = lambda *_: None
        self.on_message: Callable[[Message], None] = lambda _: None
        self._last_id = 0

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self.ahead.value)

    def jump(self, seconds: float) -> None:
        self.ahead.value += seconds
        for message in [each for channel in self.channels.values() for each in channel.values()]:
            poll = None if message.ended else message.body.get("poll")
            if poll and (expiry := datetime.fromisoformat(poll["expiry"])) <= self.now():
                self.end_poll(message, expiry)

    def servers(self) -> list[Json]:
        return [
            payloads.server(
                *(place.server_id, place.channel_id, self.permissions[place.server_id]),
                self.joined.get(place.server_id),
            )
            for place in self.places
            if place.server_id in self.permissions
        ]

    def granted(self, channel_id: int) -> Permissions:
        """The bot's permissions in a channel or a thread."""
        thread = self.threads.get(channel_id) or self.private_threads.get(channel_id, {})
        return Permissions(self.permissions.get(int(thread.get("parent_id", channel_id)) - 1, 0))

    def private_thread(self, parent: Place) -> Place:
        id_ = self._new_id()
        thread = payloads.thread(id_, parent.channel_id, private=True)
        self.private_threads[id_] = thread | {"guild_id": str(parent.server_id)}
        self.uninvited.add(id_)
        return Place(parent.server_id, id_)

    def messages(self, place: Place) -> list[Message]:
        return list(self.channels[place.channel_id].values())

    def post(self, channel_id: int, sent: Json) -> Message:
        message = Message(payloads.message(self._new_id(), channel_id))
        self.edit(message, sent)
        if asked := sent.get("poll"):
            expiry = self.now() + timedelta(hours=asked["duration"])
            message.body["poll"] = payloads.poll(asked, expiry.isoformat())
        if not message.body["flags"] & EPHEMERAL:
            self.channels[channel_id][message.id] = message
            self.on_message(message)
        return message

    def edit(self, message: Message, sent: Json) -> None:
        kept = ("content", "components", "message_reference")
        message.body |= {key: sent[key] for key in kept if sent.get(key)}
        message.body["flags"] |= sent.get("flags", 0)

    def schedule(self, server_id: int, sent: Json) -> Json:
        id_ = self._new_id()
        ids = {"id": str(id_), "guild_id": str(server_id), "creator_id": str(BOT_ID)}
        self.events[server_id][id_] = sent | ids | {"status": 1, "entity_id": None}
        return self.events[server_id][id_]

    def end_poll(self, poll: Message, at: datetime) -> None:
        """Discord follows a poll with a message of its own, in the name of the poll's author."""
        poll.ended = True
        channel_id = int(poll.body["channel_id"])
        id_ = time_snowflake(at, high=True) - len(self.channels[channel_id])
        notice = Message(payloads.poll_result(id_, channel_id, poll.id))
        self.channels[channel_id][id_] = notice
        home_id = int(self.private_threads.get(channel_id, {}).get("parent_id", channel_id))
        place = Place(home_id - 1, channel_id)
        self.on_event(place.server_id, "MESSAGE_CREATE", notice.payload() | _where(place))

    def delete(self, message: Message) -> None:
        del self.channels[int(message.body["channel_id"])][message.id]

    def command(self, place: Place, member_id: int, name: str, /, **options: str) -> Interaction:
        typed: list[Json] = [
            {"name": key, "type": 3, "value": value} for key, value in options.items()
        ]
        group, _, below = name.partition(" ")
        given = [{"name": below, "type": 1, "options": typed}] if below else typed
        data = {"id": "1", "type": 1, "name": group, "options": given}
        return self._interact(place, member_id, COMMAND, data)

    def press(
        self, place: Place, member_id: int, message: Message, control: Json, *values: str
    ) -> Interaction:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        return self._interact(place, member_id, COMPONENT, data | {"values": values}, message)

    def submit(self, place: Place, member_id: int, form: Json, values: Json) -> Interaction:
        fields = [
            {"type": 18, "component": {"type": 21, "custom_id": name, "value": value}}
            for name, value in values.items()
        ]
        data = {"custom_id": form["custom_id"], "components": fields}
        return self._interact(place, member_id, FORM, data)

    def vote(self, place: Place, member_id: int, poll: Message, answer: int) -> None:
        poll.votes[member_id] = answer
        self._touch("MESSAGE_POLL_VOTE_ADD", place, member_id, poll, answer_id=answer)

    def react(self, place: Place, member_id: int, message: Message, emoji: str) -> None:
        message.reactions.setdefault(emoji, set()).add(member_id)
        details = {"emoji": {"id": None, "name": emoji}, "member": payloads.member(member_id)}
        self._touch("MESSAGE_REACTION_ADD", place, member_id, message, type=0, **details)

    def _touch(
        self, event: str, place: Place, member_id: int, message: Message, **details: Any
    ) -> None:
        ids = {"user_id": str(member_id), "message_id": str(message.id)}
        self.on_event(place.server_id, event, _where(place) | ids | details)

    def _interact(
        self, place: Place, member_id: int, kind: int, data: Json, source: Message | None = None
    ) -> Interaction:
        id_ = self._new_id()
        self.interactions[id_] = interaction = Interaction(place, source)
        event = _where(place) | {
            "id": str(id_),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": f"reply-token-{id_}",
            "version": 1,
            "attachment_size_limit": 1 << 23,
            "channel": self.private_threads.get(
                place.channel_id, payloads.channel(place.channel_id)
            ),
            "member": payloads.member(member_id)
            | {"permissions": str(self.rights.get(member_id, 0))},
            "app_permissions": str(
                0 if place == place.hidden else self.permissions[place.server_id]
            ),
            "data": data,
        }
        shown = {"message": source.payload()} if source else {}
        self.on_event(place.server_id, "INTERACTION_CREATE", event | shown)
        return interaction

    def _new_id(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(self.now()))
        return self._last_id


def parts(node: Json) -> Iterator[Json]:
    """Every component of a message or a form, however deep."""
    for part in [*node.get("components", ()), *filter(None, [node.get("component")])]:
        yield part
        yield from parts(part)


def _where(place: Place) -> Json:
    return {"guild_id": str(place.server_id), "channel_id": str(place.channel_id)}
