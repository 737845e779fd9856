"""`palaver doctor --rehearse`, against the stand-in and the stub."""

import json
import signal

import discord
import pytest
from aiohttp import web

from benchmarks.loopback.payloads import TOKEN
from benchmarks.loopback.rest import Refused
from benchmarks.loopback.server import Fault, open_stand_in
from bot.chat.hosting import leftovers, rehearsal
from bot.errors import SetupError
from config.host import HostSettings
from tests.hosting.steps import SEND
from tests.sources.stub import TMDB_TOKEN, serving

MESSAGE = "/channels/{channel}/messages/{message}"
POLL = "/channels/{channel}/polls/{message}"
# Each step's request, which of that kind it is, and the permission that a refusal is put down to.
STEPS = {
    "Card": (SEND, 1, "View Channel and Send Messages"),
    "Resend": (SEND, 2, None),
    "Edit": (f"PATCH {MESSAGE}", 1, None),
    "History": ("GET /channels/{channel}/messages", 1, "Read Message History"),
    "Picture": (SEND, 3, "Attach Files"),
    "Thread": (f"POST {MESSAGE}/threads", 1, "Create Public Threads and Send Messages in Threads"),
    "Reactions": (f"PUT {MESSAGE}/reactions/{{emoji}}/@me", 1, "Add Reactions"),
    "Poll": (SEND, 5, "Create Polls"),
    "Voters": (f"GET {POLL}/answers/{{answer}}", 1, None),
    "End of poll": (f"POST {POLL}/expire", 1, None),
    "Event": ("POST /guilds/{guild}/scheduled-events", 1, "Create Events"),
}


class Trial:
    """A channel that holds a message of the running bot's, in which to rehearse."""

    def __init__(self, stand_in):
        self.discord, self.world = stand_in, stand_in.world
        self.place = self.world.places[0]
        self.real = self.world.post(self.place.channel_id, {"content": "A real round"})

    def fail(self, route, nth, how):
        def fault(asked, _call):
            if asked == route and self.discord.requests[route] == nth:
                if isinstance(how, Refused):
                    raise how
                return how
            return None

        self.discord.requests.clear()
        self.discord.fault = fault

    async def rehearse(self, channel_id=None, **settings):
        settings = {"token": TOKEN, "look_ups": False} | settings
        self.lines = []
        host = HostSettings(_env_file=None, **settings)
        await rehearsal.rehearse(host, channel_id or self.place.channel_id, self.lines.append)
        return [line.text for line in self.lines if line.grade == "PROBLEM"]

    @property
    def left(self):
        messages = [each for channel in self.world.channels.values() for each in channel.values()]
        threads = [
            it for it in self.world.threads.values() if not it["thread_metadata"]["archived"]
        ]
        events = list(self.world.events[self.place.server_id].values())
        assert self.real in messages
        return [each for each in messages if each is not self.real] + threads + events


@pytest.fixture
async def trial(monkeypatch):
    async with open_stand_in() as stand_in:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{stand_in.port}")
        monkeypatch.setattr(leftovers, "_NOTICE_SECONDS", 0)
        yield Trial(stand_in)


def mirrors(stub):
    return dict.fromkeys(["wikidata", "open-library", "tmdb"], stub.url)


async def test_the_command_reports_each_step_and_leaves_nothing(rig, place):
    rig.world.permissions[place.server_id] |= discord.Permissions(manage_threads=True).value
    link = f"https://discord.com/channels/{place.server_id}/{place.channel_id}"
    async with serving() as stub:
        services = {"look_up_urls": json.dumps(mirrors(stub)), "tmdb_token": TMDB_TOKEN}
        doctor = rig.start(["doctor", "--rehearse", link], look_ups=True, **services)
        assert await doctor.end() == 0, doctor.log
    for step in [*STEPS, "Clearing up"]:
        assert f"\nok      {step}: " in doctor.log
    assert "wikidata knows Heat (1995)" in doctor.log
    assert "open-library knows Mort (1987)" in doctor.log
    assert not any(rig.world.channels.values())
    assert "tmdb knows Heat" in doctor.log
    assert not rig.world.threads
    assert not any(rig.world.events.values())


async def test_an_interrupted_rehearsal_clears_up(rig, place):
    def interrupt(route, _call):
        if "answers" in route:
            doctor.send(signal.SIGINT)
            return Fault.HANGS
        return None

    rig.discord.fault = interrupt
    doctor = rig.start(["doctor", "--rehearse", str(place.channel_id)])
    assert await doctor.end() != 0
    assert "ok      Poll" in doctor.log
    assert "Traceback" not in doctor.log
    assert not any(rig.world.channels.values())


@pytest.mark.parametrize("step", STEPS)
async def test_a_step_that_fails_gets_its_remedy_and_the_rest_is_still_removed(trial, step):
    route, nth, permission = STEPS[step]
    refusal = f"Give the bot {permission} in" if permission else "error 50013"
    failures = [(Refused(403, 50013, "Missing Permissions"), refusal), (Fault.DOWN, "try again")]
    if route.startswith("POST"):
        failures.append((Fault.DONE_BUT_DROPPED, "try again"))
    for how, remedy in failures:
        trial.fail(route, nth, how)
        (problem,) = await trial.rehearse()
        assert problem.startswith(f"{step}: ")
        assert remedy in problem
        assert {line.text.partition(":")[0] for line in trial.lines} >= STEPS.keys()
        assert trial.left == []


async def test_without_history_nothing_is_made_that_could_not_be_found_again(trial):
    history = discord.Permissions(read_message_history=True).value
    trial.world.permissions[trial.place.server_id] &= ~history
    assert await trial.rehearse() == [
        "History: not allowed. Give the bot Read Message History in this channel."
    ]
    assert "Poll: not tried, as it needs History." in [line.text for line in trial.lines]
    assert trial.left == []


async def test_a_discord_that_ignores_nonces_is_found_out(trial):
    trial.discord.fault = lambda _route, call: call.body.update(enforce_nonce=False)
    (problem,) = await trial.rehearse()
    assert "was posted twice" in problem
    assert trial.left == []


async def test_what_cannot_be_removed_is_linked_to(trial):
    trial.fail(f"DELETE {MESSAGE}", 1, Fault.DOWN)
    (problem,) = await trial.rehearse()
    (message,) = trial.left
    assert problem.endswith(f"/{trial.place.server_id}/{trial.place.channel_id}/{message.id}")


async def test_a_wrong_channel_or_token_and_a_failing_service_each_get_a_line(trial):
    assert "View Channel" in (await trial.rehearse(trial.place.hidden.channel_id))[0]
    assert "no channel 12" in (await trial.rehearse(12))[0]
    assert "rejected the token" in (await trial.rehearse(token="hunter2"))[0]
    async with serving() as stub:
        stub.replies = [*(web.Response(status=it) for it in (503, 401))]
        stub.replies.append(web.json_response({"docs": []}))
        services = {"look_up_urls": mirrors(stub), "tmdb_token": "hunter2"}
        down, refused, empty = await trial.rehearse(look_ups=True, **services)
    assert "Check PALAVER_TMDB_TOKEN" in refused
    assert "wikidata answered with status 503" in down
    assert "open-library did not find Mort" in empty


def test_a_channel_is_named_by_link_mention_or_id():
    for typed in ["42", " <#42>", "https://discord.com/channels/7/42", "https://x/channels/7/42/9"]:
        assert rehearsal.channel_id(typed) == 42
    for typed in ["#general", "", "4 2", "9" * 30]:
        with pytest.raises(SetupError, match="Copy Link"):
            rehearsal.channel_id(typed)
