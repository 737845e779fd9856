"""Every command and control, tried by those who must not use it."""

import re

import discord
import pytest
from simcord import _modal, actors
from sqlalchemy import event

from benchmarks.tour import Tour, name_of
from bot.chat.parts import GREY
from bot.chat.requests.routing import CONTROLS
from bot.demo.screen import Screen
from bot.demo.stage import Person

# What takes more than membership, on a server where starting a round takes a role.
NEEDS_A_RIGHT = {
    *("/config set", "/config show", "/config reset"),
    *("/decide", "meant", "retyped", "draft"),
    *(
        "reopen",
        "decide-now",
        "extend",
        "extended",
        "cancel",
        "cancelled",
        "remove-option",
        "lock-in",
    ),
    *("/when", "date-chosen", "decide-what", "decided-what"),
    *("/motion", "amend", "amended", "edit-case", "case-edited"),
    *("block-reasons", "block-reason-removed"),
    *("edit-topic", "topic-edited", "edit-option", "option-edited"),
    *("undo", "undone", "/club undo", "/club record", "withdraw", "vote"),
    *("/club create", "/club edit", "/club delete", "club-deleted", "/club schedule"),
    *("schedule-set", "schedule-skip", "schedule-shift", "schedule-pause", "schedule-remove"),
    *("schedule-events", "server-event"),
    *("backlog-clear", "/backlog remove", "/club merge"),
}
FOR_EVERYONE = {
    *("/help", "/proxy", "/suggest", "/me import", "/me rate", "/me export", "/me forget"),
    *("/club list", "/club join", "/club leave", "/club history", "/club fairness", "join"),
    *("/backlog add", "/backlog list", "/backlog import", "backlog", "backlog-pasted"),
    *("/Make this my case", "/Use as options", "case-about", "in-secret"),
    *("coming", "calendar"),
    *("why", "ask", "answered", "reason", "skip"),
    *("favourite", "rate", "rate-chosen", "rated", "answer-for-me", "veto", "pick", "more"),
    *("leave", "add-option", "option-added", "feedback", "felt", "history", "schedule-form"),
    *("dates", "all-dates", "who-when"),
    *("cast", "revote", "block", "blocked", "judge", "deal", "motion-more", "none-of-these"),
    *("record", "record-chosen", "record-files"),
    *("cases", "case", "case-form", "case-made", "agree", "rebut", "rebutted"),
}
# These name no round or club, and touch only the presser's own data in their own server.
PERSONAL = {
    *("quiz", "quiz-taken", "trust", "trust-set", "limits", "limits-set", "privacy", "privacy-set"),
    *("title-rated", "taste", "tasted", "forget", "clubs"),
}
REFUSAL = re.compile(
    r"Only |can't find|no longer exists|takes a role|belongs to|no longer kept|expired"
)


def is_refusal(screen):
    return (
        screen.message and screen.private and screen.shown.components[0].accent_colour.value == GREY
    )


@pytest.fixture
def writes(stage):
    """The statements that were committed."""
    committed = []
    engine = stage.bot.app.database.engine.sync_engine

    @event.listens_for(engine, "before_cursor_execute")
    def note(connection, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and "INTO servers" not in statement:
            connection.info.setdefault("pending", []).append(statement)

    event.listen(engine, "commit", lambda each: committed.extend(each.info.pop("pending", ())))
    event.listen(engine, "rollback", lambda each: each.info.pop("pending", None))
    return committed


async def test_other_servers_other_members_and_missing_roles_are_refused(
    stage, writes, monkeypatch
):
    tour = await Tour.begin(stage)
    await tour.ana.command("config set", setting="starter-role", value="Admins")
    neighbour = stage.join("Neighbour")
    elsewhere = stage.env.create_guild("Elsewhere")
    boss = elsewhere.create_role("Boss", permissions=discord.Permissions(administrator=True))
    stranger = Person(
        elsewhere.add_member(tour.ana.actor.user, roles=[boss]),
        elsewhere.create_text_channel("general"),
    )
    dispatch, walked, let_in, turned_away = actors._dispatch_actor_interaction, set(), [], []

    async def intrude(who, person, kind, data):
        writes.clear()
        reply = Screen.of(await dispatch(person.actor, kind, person.channel, data))
        if writes or not (is_refusal(reply) and REFUSAL.search(reply.text)):
            let_in.append((who, name_of(kind, data), reply.text, writes.copy()))

    async def after_intruders(actor, kind, channel, data, **rest):
        name, custom_id = name_of(kind, data), data.get("custom_id", "")
        if name not in walked and not name.endswith("…"):
            walked.add(name)
            unmarked = {**data, "custom_id": custom_id.partition("@")[0]} if custom_id else data
            if "@" in custom_id:
                await intrude("another member", neighbour.within(channel), kind, data)
            if custom_id and name not in PERSONAL:
                await intrude("another server", stranger, kind, unmarked)
            if name in NEEDS_A_RIGHT:
                await intrude("without the right", neighbour.within(channel), kind, unmarked)
        result = await dispatch(actor, kind, channel, data, **rest)
        if is_refusal(Screen.of(result)):
            turned_away.append(name)
        return result

    for module in (actors, _modal):
        monkeypatch.setattr(module, "_dispatch_actor_interaction", after_intruders)
    await tour.lap()
    await tour.corners()

    assert not let_in, "\n".join(map(str, let_in))
    assert turned_away == ["schedule-pause", "/decide"]  # A paused panel is grey, as is a typo's.
    commands = {
        f"/{command.qualified_name}"
        for command in stage.bot.tree.walk_commands()
        if isinstance(command, discord.app_commands.Command)
    }
    menus = stage.bot.tree.get_commands(type=discord.AppCommandType.message)
    everything = commands | {f"/{each.name}" for each in menus} | CONTROLS.keys() - {"demo-skip"}
    assert walked == everything == NEEDS_A_RIGHT | FOR_EVERYONE | PERSONAL


async def test_a_right_is_checked_at_the_time_of_the_press(stage, ana, admin):
    card = await ana.command("decide", options="Heat, Alien")
    asked = await admin.press(card, "More", "Cancel the round")
    stage.env.backend.guilds[stage.guild.id].members[admin.id].role_ids.clear()
    assert "Only the member who started" in await admin.press(asked, "Yes, cancel it")
