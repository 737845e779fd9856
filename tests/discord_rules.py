"""Discord's rules for requests, including those that the simulator does not check."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from benchmarks.data import DATA
from bot.chat.text import length

OPENAPI = DATA / "discord-api" / "openapi.json"
SNOWFLAKES = ("users", "roles", "message_id", "channel_id", "guild_id")


def parts(node):
    if isinstance(node, dict):
        yield node
    for child in (
        node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    ):
        yield from parts(child)


def check_limits(request):
    assert request.path != "/users/@me/channels", "members may have closed their direct messages"
    body = request.json if isinstance(request.json, dict) else {}
    message = body.get("data", body)
    components = list(parts(message.get("components")))
    assert sum(length(part.get("content") or "") for part in components) <= 4000
    assert len(message.get("choices", ())) <= 25
    assert all(length(part.get("custom_id", "")) <= 100 for part in components)
    if poll := message.get("poll"):
        assert length(poll["question"]["text"]) <= 300
        assert poll["duration"] in range(1, 769)
    if "custom_id" not in message and (components or message.get("content")):
        assert message["allowed_mentions"]["parse"] == []


@cache
def description():
    return json.loads(OPENAPI.read_text())


@cache
def validator(method, template):
    body = description()["paths"][template][method].get("requestBody")
    if body is None:
        return None
    schema = body["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": description()["components"]})


@cache
def routes():
    templates = sorted(description()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", each)), each) for each in templates]


def with_string_ids(node, holds_ids=False):
    """discord.py sends ids as numbers, which Discord takes; the description has only strings."""
    if isinstance(node, dict):
        return {
            key: with_string_ids(value, key in SNOWFLAKES or (key == "id" and "filename" in node))
            for key, value in node.items()
        }
    if isinstance(node, list):
        return [with_string_ids(each, holds_ids) for each in node]
    return str(node) if holds_ids and isinstance(node, int) else node


def check_against_description(request):
    method = request.method.lower()
    template = next(each for pattern, each in routes() if pattern.fullmatch(request.path))
    assert method in description()["paths"][template], request
    if (check := validator(method, template)) and request.json is not None:
        check.validate(with_string_ids(request.json))
