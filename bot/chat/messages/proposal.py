"""The proposal, its debate and its poll, built from the verdict's public view alone."""

import io
import math
from collections import Counter
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise

import discord
from discord import ButtonStyle

from bot.chat.messages import blurbs, night
from bot.chat.parts import BLURPLE, GREEN, GREY, Panel, Part, action, beside, button, picture
from bot.chat.pictures import describe_map
from bot.chat.text import bold, clip, fit, length, listing, plain
from bot.store.rounds import Proposal, Round, Rule, State
from config.kinds import Kind
from engine import PublicView
from engine.public.facts import AGAINST, GLAD, Level
from engine.public.view import Tally

MOST_PINGS = 90
_ROOM = 3900
_WIDEST_BAR, _MOST_KINDS = 8, 3
_SQUARES: dict[Level, str] = {
    **dict.fromkeys(GLAD, "🟩"),
    "fine": "🟨",
    "blank": "⬜",
    **dict.fromkeys(AGAINST, "🟥"),
}
_RULES = {
    Rule.SILENCE: "It stands unless half of those who answered vote no.",
    Rule.PROTECTED: (
        "This is the turn of someone whose last one was voted down, so it stands unless more than "
        "two thirds of those who answered vote no."
    ),
    Rule.MAJORITY: "It stands only if more than half of those who answered vote yes.",
}


def proposal_panel(
    round_: Round,
    proposal: Proposal,
    view: PublicView,
    kind: Kind,
    ends_at: datetime,
    *,
    by_button: bool,
) -> Panel:
    topic = f"-# {plain(round_.topic, 100)}"
    notes = [f"-# {plain(note, 300)}" for note in view.notes]
    if not proposal.winners:
        said = f"{topic}\n### No pick this time\n{plain(view.headline)}"
        return Panel(said, fit(notes, _ROOM - length(said)), colour=GREY)
    winners = listing(
        plain(label, 200 // len(proposal.winners)) for label in round_.labels(proposal.winners)
    )
    verb, colour, controls = _stage(round_, proposal, ends_at, by_button=by_button)
    heading = f"{topic}\n## {verb}: {winners}"
    picks = [] if proposal.rejected else list(filter(None, map(round_.option, proposal.winners)))
    is_crowded = round_.state is State.PROPOSED and len(round_.participants) > MOST_PINGS // 2
    about, cover = blurbs.about(picks, 300 if is_crowded else 900)
    heading = f"{heading}\n{about}".strip()
    plans = [night.bringing(round_, picks, kind), *(night.announcement(round_) if picks else ())]
    # The mentions of a large round take over half of the message.
    texts = (heading, *plans, *controls)
    room = _ROOM - sum(length(part) for part in texts if isinstance(part, str))
    standings = fit(_standings(round_, proposal.winners, view), room // 3)
    reasons = fit(
        [f"> {plain(reason, 450)}" for reason in view.reasons], room * 3 // 4 - length(standings)
    )
    return Panel(
        beside(heading, cover) if about else f"{heading}\n{standings}".strip(),
        standings if about else None,
        f"{reasons}\n{fit(notes, room - length(standings + reasons))}".strip(),
        *plans,
        *controls,
        colour=colour,
    )


def debate(view: PublicView, argument_map: bytes | None) -> Panel:
    lines = [
        "\n" * (line.option != before.option)
        + f"**{plain(line.speaker, 100)}:** {plain(line.text, 700)}"
        for before, line in pairwise([*view.debate[:1], *view.debate])
    ]
    files = []
    if argument_map:
        alt = clip(describe_map(view), 1024)
        files = [discord.File(io.BytesIO(argument_map), "argument-map.png", description=alt)]
    *argued, result = lines or ["What was said here has been withdrawn."]
    said = f"{fit(argued, _ROOM - length(result))}\n{result}".strip()
    return Panel("### How the proxies argued", said, *map(picture, files), files=files)


def account(lines: list[str]) -> Panel:
    """The private answer to *Why?*: what decided it, and then the rest."""
    pick, *mine = (plain(line, 1200) for line in lines)
    return Panel(f"### Why?\n{pick}", fit([f"- {line}" for line in mine], _ROOM - length(pick)))


def thread_name(round_: Round) -> str:
    return clip(f"The debate: {round_.topic}", 100)


def poll_question(round_: Round, proposal: Proposal) -> str:
    return f"Go with {clip(listing(round_.labels(proposal.winners)), 280)}?"


def poll(question: str, length: timedelta) -> discord.Poll:
    """Discord counts in whole hours, so the bot ends a shorter poll itself."""
    hours = math.ceil(length / timedelta(hours=1))
    asked = discord.Poll(question, timedelta(hours=hours))
    return asked.add_answer(text="Yes", emoji="👍").add_answer(text="No, think again", emoji="👎")


def _standings(round_: Round, winners: list[int], view: PublicView) -> list[str]:
    """A row for each contender. With no open answers, only who came second."""
    if not view.tallies:
        seconds = round_.labels([int(view.runner_up)]) if view.runner_up else []
        return [f"Runner-up: {bold(each)}" for each in seconds]
    most = max(sum(each.counts.values()) for each in view.tallies)
    is_wordy = any(len(each.counts.keys() - {"blank"}) > _MOST_KINDS for each in view.tallies)
    # Beside another loser that has more fans, the label would look like a mistake.
    losers = [each for each in view.tallies if int(each.option) not in winners]
    has_label = losers and max(losers, key=partial(_count, GLAD)).option == view.runner_up
    return [
        f"{_bar(each, most)} {'Runner-up: ' if has_label and each.option == view.runner_up else ''}"
        f"{bold(each.title, 60)} · {_in_short(each) if is_wordy else each.text}"
        for each in view.tallies
    ]


def _in_short(tally: Tally) -> str:
    """The counts by the colour of their squares, to fit the width of a phone."""
    sides: dict[str, tuple[Level, ...]] = {"glad": GLAD, "fine": ("fine",), "against": AGAINST}
    counts = {word: _count(side, tally) for word, side in sides.items()}
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count) or tally.text


def _count(levels: tuple[Level, ...], tally: Tally) -> int:
    return sum(tally.counts.get(each, 0) for each in levels)


def _bar(tally: Tally, most: int) -> str:
    """A square for each open answer or, in a large round, for each equal share of them."""
    counts = Counter(tally.counts)
    counts["blank"] += most - counts.total()
    answers = [square for level, square in _SQUARES.items() for _ in range(counts[level])]
    width = min(most, _WIDEST_BAR)
    return "".join(answers[(2 * place + 1) * most // (2 * width)] for place in range(width))


def _stage(
    round_: Round, proposal: Proposal, ends_at: datetime, *, by_button: bool
) -> tuple[str, int, list[Part]]:
    why = button("Why?", action("why", round_.id, proposal.number))
    if proposal.rejected:
        return "Not passed" if proposal.lapsed else "Voted down", GREY, [[why]]
    mentions = " ".join(f"<@{each.member_id}>" for each in round_.participants[:MOST_PINGS])
    if round_.state is State.SETTLED:
        # With no poll, this is the first that members hear of the pick.
        is_news = proposal.rule is Rule.NO_POLL and len(round_.participants) > 1
        label = "Call it off" if round_.event_at else "We didn't do it"
        undo = button(label, action("undo", round_.id))
        return "Decided", GREEN, [f"-# {mentions}" * is_news, [why, undo]]
    if round_.state is not State.PROPOSED:
        return "Called off", GREY, []
    rule = _RULES[proposal.rule]
    if len(proposal.winners) > 1:
        rule += " The vote is on these together: if it fails, all of them are out."
    rule += f" The vote ends {discord.utils.format_dt(ends_at, 'R')}."
    votes = [
        button("Yes", action("vote", round_.id, proposal.number, True), ButtonStyle.success),
        button("No, think again", action("vote", round_.id, proposal.number, False)),
    ]
    lock_in = button("Lock in", action("lock-in", round_.id, proposal.number))
    return (
        "Proposal",
        BLURPLE,
        [f"{mentions}\n-# {rule}", [*(votes if by_button else []), why, lock_in]],
    )
