"""The part of Discord's REST interface that the bot uses."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from discord import Permissions
from discord.utils import snowflake_time

from benchmarks.loopback import payloads
from benchmarks.loopback.payloads import BOT_ID, Json
from benchmarks.loopback.world import Interaction, Message, World

NONCE_LIFE = timedelta(minutes=2)
_REPLY_SECONDS = 3
_MESSAGE, _THINKING, _UPDATE, _FORM = 4, 5, 7, 9


class Refused(Exception):
    """An HTTP status, one of Discord's error codes, and its text."""


@dataclass(frozen=True)
class Call:
    """One request: the named parts of its path and query, and its JSON."""

    named: Mapping[str, str]
    body: Json

    def number(self, name: str, default: int = 0) -> int:
        return int(self.named.get(name, default))

    def page(self, ids: Iterable[int]) -> list[int]:
        later = sorted(id_ for id_ in ids if id_ > self.number("after"))
        return later[: self.number("limit", 25)]


class Rest:
    """A handler for each route."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._nonces: dict[str, Message] = {}
        self.application = payloads.application()

    def routes(self) -> dict[str, Callable[[Call], object]]:
        message = "/channels/{channel}/messages/{message}"
        poll = "/channels/{channel}/polls/{message}"
        events = "/guilds/{guild}/scheduled-events"
        return {
            "GET /users/@me": lambda _: payloads.user(BOT_ID),
            "GET /users/@me/guilds": self._servers,
            "GET /oauth2/applications/@me": lambda _: self.application,
            "PUT /applications/{application}/commands": lambda _: [],
            "POST /interactions/{interaction}/{token}/callback": self._respond,
            "PATCH /webhooks/{application}/{token}/messages/@original": self._edit_original,
            "DELETE /webhooks/{application}/{token}/messages/@original": self._delete_original,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "GET /guilds/{guild}/members/{member}": lambda c: payloads.member(c.number("member")),
            "GET /channels/{channel}": self._channel,
            "PATCH /channels/{channel}": self._edit_thread,
            "DELETE /channels/{channel}": self._delete_thread,
            "PUT /channels/{channel}/thread-members/@me": self._private_thread,
            "GET /channels/{channel}/messages": self._history,
            "POST /channels/{channel}/messages": self._send,
            f"GET {message}": lambda call: self._message(call).payload(),
            f"PATCH {message}": self._edit,
            f"DELETE {message}": lambda call: self._world.delete(self._message(call)),
            f"POST {message}/threads": self._start_thread,
            f"PUT {message}/reactions/{{emoji}}/@me": self._react,
            f"GET {message}/reactions/{{emoji}}": self._reactors,
            f"GET {poll}/answers/{{answer}}": self._voters,
            f"POST {poll}/expire": self._end_poll,
            f"GET {events}": lambda call: list(self._world.events[call.number("guild")].values()),
            f"POST {events}": self._schedule,
            f"PATCH {events}/{{event}}": self._reschedule,
            f"DELETE {events}/{{event}}": self._unschedule,
        }

    def _servers(self, call: Call) -> list[Json]:
        servers = {int(server["id"]): server for server in self._world.servers()}
        return [servers[id_] for id_ in call.page(servers)]

    def _respond(self, call: Call) -> Json:
        interaction = self._interaction(call)
        if interaction.acknowledged.is_set():
            raise Refused(400, 40060, "Interaction has already been acknowledged")
        if time.monotonic() > interaction.began + _REPLY_SECONDS:
            raise Refused(404, 10062, "Unknown interaction")
        interaction.acknowledged.set()
        kind, data = call.body["type"], call.body.get("data", {})
        if kind == _FORM:
            interaction.form = data
        elif kind in (_MESSAGE, _THINKING):
            interaction.original = self._world.post(interaction.place.channel_id, data)
            interaction.original.body |= payloads.reply_to(call.number("interaction"))
        elif interaction.source:
            interaction.original = interaction.source
            self._world.edit(interaction.source, data if kind == _UPDATE else {})
        shown = interaction.original and str(interaction.original.id)
        return {"interaction": {"id": call.named["interaction"], "response_message_id": shown}}

    def _edit_original(self, call: Call) -> Json:
        if (original := self._interaction(call).original) is None:
            raise Refused(404, 10015, "Unknown Webhook")
        self._world.edit(original, call.body)
        return original.payload()

    def _delete_original(self, call: Call) -> None:
        self._interaction(call).original = None

    def _follow_up(self, call: Call) -> Json:
        return self._world.post(self._interaction(call).place.channel_id, call.body).payload()

    def _private_thread(self, call: Call) -> Json | None:
        if call.number("channel") in self._world.uninvited:
            raise Refused(403, 50001, "Missing Access")
        return self._world.private_threads.get(call.number("channel"))

    def _channel(self, call: Call) -> Json:
        id_ = call.number("channel")
        if thread := self._private_thread(call) or self._world.threads.get(id_):
            return thread
        for place in self._world.places:
            if id_ == place.channel_id:
                return payloads.channel(id_) | {"guild_id": str(place.server_id)}
            if id_ == place.hidden.channel_id:
                raise Refused(403, 50001, "Missing Access")
        raise Refused(404, 10003, "Unknown Channel")

    def _edit_thread(self, call: Call) -> Json:
        (thread := self._channel(call))["thread_metadata"] |= call.body
        return thread

    def _delete_thread(self, call: Call) -> Json:
        """Even its creator needs the permission."""
        if not self._world.granted(call.number("channel")).manage_threads:
            raise Refused(403, 50013, "Missing Permissions")
        self._world.channels.pop(call.number("channel"), None)
        return self._world.threads.pop(call.number("channel"))

    def _history(self, call: Call) -> list[Json]:
        if not self._world.granted(call.number("channel")).read_message_history:
            return []
        messages = self._world.channels[call.number("channel")]
        return [messages[id_].payload() for id_ in reversed(call.page(messages))]

    def _send(self, call: Call) -> Json:
        self._private_thread(call)
        if "poll" in call.body and call.number("channel") in self._world.without_polls:
            raise Refused(400, 520002, "Invalid channel type for poll creation")
        nonce = call.body["nonce"] if call.body.get("enforce_nonce") else None
        message = self._nonces.get(nonce or "")
        if message is None or snowflake_time(message.id) < self._world.now() - NONCE_LIFE:
            message = self._world.post(call.number("channel"), call.body)
        if nonce:
            self._nonces[nonce] = message
        return message.payload()

    def _edit(self, call: Call) -> Json:
        message = self._message(call)
        if "interaction_metadata" in message.body:  # Only its own token may edit a reply.
            raise Refused(403, 50005, "Cannot edit a message authored by another user")
        self._world.edit(message, call.body)
        return message.payload()

    def _start_thread(self, call: Call) -> Json:
        if (id_ := self._message(call).id) in self._world.threads:
            raise Refused(400, 160004, "A thread has already been created for this message")
        server = {"guild_id": self._channel(call)["guild_id"]}
        self._world.threads[id_] = payloads.thread(id_, call.number("channel")) | server
        return self._world.threads[id_]

    def _react(self, call: Call) -> None:
        self._message(call).reactions.setdefault(call.named["emoji"], set()).add(BOT_ID)

    def _reactors(self, call: Call) -> list[Json]:
        users = self._message(call).reactions.get(call.named["emoji"], ())
        return [payloads.user(id_) for id_ in call.page(users)]

    def _voters(self, call: Call) -> Json:
        votes = self._message(call).votes
        voters = [id_ for id_, answer in votes.items() if answer == call.number("answer")]
        return {"users": [payloads.user(id_) for id_ in call.page(voters)]}

    def _end_poll(self, call: Call) -> Json:
        if (message := self._message(call)).ended:
            raise Refused(400, 520001, "Poll expired")
        self._world.end_poll(message, self._world.now())
        return message.payload()

    def _schedule(self, call: Call) -> Json:
        """There is no nonce here, so each request that arrives makes an event."""
        if not Permissions(self._world.permissions[call.number("guild")]).create_events:
            raise Refused(403, 50013, "Missing Permissions")
        if datetime.fromisoformat(call.body["scheduled_start_time"]) <= self._world.now():
            raise Refused(400, 50035, "Cannot schedule event in the past")
        return self._world.schedule(call.number("guild"), call.body)

    def _reschedule(self, call: Call) -> Json:
        (event := self._event(call)).update(call.body)
        return event

    def _unschedule(self, call: Call) -> None:
        del self._world.events[call.number("guild")][int(self._event(call)["id"])]

    def _event(self, call: Call) -> Json:
        if event := self._world.events[call.number("guild")].get(call.number("event")):
            return event
        raise Refused(404, 10070, "Unknown Guild Scheduled Event")

    def _message(self, call: Call) -> Message:
        if message := self._world.channels[call.number("channel")].get(call.number("message")):
            return message
        raise Refused(404, 10008, "Unknown Message")

    def _interaction(self, call: Call) -> Interaction:
        return self._world.interactions[int(call.named["token"].rpartition("-")[2])]
