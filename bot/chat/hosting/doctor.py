"""Checking a host's set-up, without migrating the database or opening the gateway."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import discord

from bot.chat import internals, network
from bot.chat.permissions import FOR_EVENTS, NEEDED, OPTIONAL, invite_link
from bot.chat.text import count, listing
from bot.store.database import Database
from bot.store.maintenance import upgrades
from config.host import HostSettings
from config.kinds import read_kinds
from engine import PalaverError


class Grade(StrEnum):
    """How much a finding matters."""

    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


@dataclass(frozen=True)
class Finding:
    """One line of the report."""

    grade: Grade
    text: str


async def examine(host: HostSettings) -> list[Finding]:
    """Run every check, whichever of them fail."""
    findings = []
    for check in (_database, _kinds, _contact, _discord):
        try:
            findings += [finding async for finding in check(host)]
        except PalaverError as error:
            findings.append(Finding(Grade.PROBLEM, str(error)))
    return findings


async def _database(host: HostSettings) -> AsyncIterator[Finding]:
    database = Database(host)
    try:
        is_current = await upgrades.is_current(database)
    finally:
        await database.close()
    state = "up to date" if is_current else "to be brought up to date at the next start"
    yield Finding(Grade.OK, f"Database: {database.file or 'PostgreSQL'}, {state}")
    if database.file and database.file.stat().st_mode & 0o004:
        yield Finding(Grade.NOTE, f"Any user may read the database: chmod 600 {database.file}")


async def _kinds(host: HostSettings) -> AsyncIterator[Finding]:
    yield Finding(Grade.OK, f"Kinds: {', '.join(read_kinds(host.kinds))}")


async def _contact(host: HostSettings) -> AsyncIterator[Finding]:
    if host.is_reachable:
        yield Finding(Grade.OK, f"Contact: {host.contact}")
        return
    slow = ", and Wikidata look-ups are slow without it" if host.look_ups else ""
    advice = "Set PALAVER_CONTACT to your email address or an https:// page."
    yield Finding(Grade.NOTE, f"{advice} /help gives it to members, as Discord requires{slow}.")


async def _discord(host: HostSettings) -> AsyncIterator[Finding]:
    token = network.token(host)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        internals.limit_requests(client)
        with network.explaining_failure():
            await client.login(token)
            application = await client.application_info()
            servers = await internals.servers(client)
    yield Finding(Grade.OK, f"Token: signed in as {client.user}")
    if application.interactions_endpoint_url:
        yield Finding(
            Grade.PROBLEM,
            "Commands go to a web address. Clear the application's Interactions Endpoint URL.",
        )
    if application.bot_require_code_grant:
        yield Finding(Grade.PROBLEM, "Invites will fail. Turn off Requires OAuth2 Code Grant.")
    if application.privacy_policy_url:
        yield Finding(Grade.OK, f"Privacy policy: {application.privacy_policy_url}")
    else:
        yield Finding(
            Grade.NOTE,
            "Discord requires a privacy policy. Publish docs/privacy.md, and enter its address as "
            "the application's Privacy Policy URL. /help links to it from the next start.",
        )
    lacking = list(filter(None, map(_permissions, servers)))
    if complete := len(servers) - len(lacking):
        yield Finding(Grade.OK, f"Permissions: complete in {count(complete, 'server')}")
    for finding in lacking:
        yield finding
    if not servers:
        yield Finding(Grade.NOTE, "The bot is in no server yet.")
    yield Finding(Grade.OK, f"Invite link: {invite_link(application.id)}")


def _permissions(server: Mapping[str, Any]) -> Finding | None:
    granted = discord.Permissions(int(server["permissions"]))
    wanted = NEEDED | OPTIONAL | FOR_EVENTS
    missing = [label for name, label in wanted.items() if not getattr(granted, name)]
    if granted.administrator or not missing:
        return None
    effect = (
        "Rounds start only in channels that let the bot view and send."
        if set(missing) & set(NEEDED.values())
        else "All works but putting a night among the server's events."
        if missing == [*FOR_EVENTS.values()]
        else "Rounds will finish another way."
    )
    return Finding(Grade.NOTE, f"“{server['name']}” does not grant {listing(missing)}. {effect}")
