"""The proposal, its debate and its poll, built from the verdict's public view alone."""

import io
import math
from datetime import timedelta

import discord
from discord import ButtonStyle

from bot.chat.parts import BLURPLE, GREEN, GREY, Panel, Part, action, button, picture
from bot.chat.pictures import describe_map
from bot.chat.text import bold, clip, fit, listing, plain
from bot.store.rounds import Proposal, Round, Rule, State
from engine import PublicView

MOST_PINGS = 90
_RULES = {
    Rule.SILENCE: "It stands unless half of those who answered vote no.",
    Rule.PROTECTED: (
        "A turn like this was voted down last time, so it stands unless more than two thirds of "
        "those who answered vote no."
    ),
    Rule.MAJORITY: "It stands only if more than half of those who answered vote yes.",
}


def proposal(round_: Round, put: Proposal, *, by_button: bool) -> Panel:
    view = PublicView.model_validate(put.view)
    topic = f"-# {plain(round_.topic, 100)}"
    if not put.winners:
        return Panel(f"{topic}\n### No pick this time\n{plain(view.headline)}", colour=GREY)
    winners = listing(plain(label, 200 // len(put.winners)) for label in round_.labels(put.winners))
    verb, colour, controls = _stage(round_, put, by_button=by_button)
    seconds = round_.labels([int(view.runner_up)]) if view.runner_up else []
    return Panel(
        "\n".join(
            [topic, f"## {verb}: {winners}", *(f"Runner-up: {bold(each)}" for each in seconds)]
        ),
        fit([f"- {plain(reason, 400)}" for reason in view.reasons], 900),
        *controls,
        colour=colour,
    )


def debate(view: PublicView, argument_map: bytes | None) -> Panel:
    lines = [f"**{plain(line.speaker, 50)}:** {plain(line.text, 500)}" for line in view.debate]
    files = []
    if argument_map:
        alt = clip(describe_map(view), 1024)
        files = [discord.File(io.BytesIO(argument_map), "argument-map.png", description=alt)]
    return Panel("### How the proxies argued", fit(lines, 3800), *map(picture, files), files=files)


def account(lines: list[str]) -> Panel:
    """The private answer to *Why?*."""
    return Panel("### Why?", fit([f"- {plain(line, 600)}" for line in lines], 3800))


def thread_name(round_: Round) -> str:
    return clip(f"The debate: {round_.topic}", 100)


def poll_question(round_: Round, put: Proposal) -> str:
    return f"Go with {clip(listing(round_.labels(put.winners)), 280)}?"


def poll(question: str, length: timedelta) -> discord.Poll:
    """Discord counts in whole hours, so the bot ends a shorter poll itself."""
    hours = math.ceil(length / timedelta(hours=1))
    asked = discord.Poll(question, timedelta(hours=hours))
    return asked.add_answer(text="Yes", emoji="👍").add_answer(text="No, think again", emoji="👎")


def _stage(round_: Round, put: Proposal, *, by_button: bool) -> tuple[str, int, list[Part]]:
    why = button("Why?", action("why", round_.id, put.number))
    if put.rejected:
        return "Not passed" if put.lapsed else "Voted down", GREY, [[why]]
    if round_.state is State.SETTLED:
        return "Decided", GREEN, [[why, button("We didn't do it", action("undo", round_.id))]]
    if round_.state is not State.PROPOSED:
        return "Called off", GREY, []
    mentions = " ".join(f"<@{each.member_id}>" for each in round_.participants[:MOST_PINGS])
    rule = _RULES[put.rule]
    if len(put.winners) > 1:
        rule += " The vote is on these together: if it fails, all of them are out."
    if round_.poll_ends_at:
        rule += f" The vote ends {discord.utils.format_dt(round_.poll_ends_at, 'R')}."
    votes = [
        button("Yes", action("vote", round_.id, put.number, True), ButtonStyle.success),
        button("No, think again", action("vote", round_.id, put.number, False)),
    ]
    lock_in = button("Lock in", action("lock-in", round_.id, put.number))
    return (
        "Proposal",
        BLURPLE,
        [f"{mentions}\n-# {rule}", [*(votes if by_button else []), why, lock_in]],
    )
