"""Steps for sending the bot a file, and for reading the one that it sends back."""

import json

from bot.services.app import Actor


def upload(person, content, name="ratings.csv", **arguments):
    data = content.encode() if isinstance(content, str) else content
    return person.command("me import", file=(name, data), **arguments)


async def exported(person):
    [file] = (await person.command("me export")).shown.attachments
    return json.loads(await file.read())


async def ratings_of(person):
    return {each["title"]: each["stars"] for each in (await exported(person))["ratings"]}


def actor(stage, person):
    return Actor(stage.guild.id, person.id, person.actor.name, stage.channel.id, stage.channel.id)


async def allow_citing(person):
    form = await person.press(await person.command("proxy"), "Privacy")
    await person.fill(form, {"Tick what you want": ["Cite my history"]})
