"""What the cards of all shapes share. A card shows who has answered, and never what."""

from collections.abc import Sequence

from discord import ui

from bot.chat.messages import night
from bot.chat.parts import BLURPLE, GREEN, GREY, Panel, Part, action, button
from bot.chat.text import listing, plain, when
from bot.services.rounds.lifecycle import can_reopen
from bot.store.rounds import Origin, Round, State

_COLOURS = {State.SETTLED: GREEN, State.UNDECIDED: GREY, State.UNDONE: GREY}


def open_card(
    round_: Round, emoji: str, body: Sequence[Part], controls: Sequence[Part], small_print: str
) -> Panel:
    heading, role_id = _heading(round_, emoji), called_role(round_)
    is_asked = round_.origin is Origin.ASKED and round_.starter_id
    return Panel(
        f"{heading}\n<@&{role_id}> It's time to pick." if role_id else heading,
        *body,
        ui.Separator(),
        "\n".join(filter(None, [_answered(round_), *_attendance(round_), *_timing(round_)])),
        *controls,
        f"-# Started by <@{round_.starter_id}>. {small_print}" if is_asked else f"-# {small_print}",
        _missing(round_),
    )


def closed_card(round_: Round, emoji: str, outcome: str, about: str | None, *more: Part) -> Panel:
    """`about` recalls what was asked. It is None if nobody was."""
    is_said = round_.unanswered and not round_.participants
    # A vote's tally still counts a member who has since been forgotten, and this would not.
    answered = "" if is_said or round_.carried is not None else f"-# {_answered(round_)}"
    return Panel(
        f"{_heading(round_, emoji)}\n{outcome}",
        None if about is None else f"{about}\n{answered}".strip(),
        *more,
        [button("Reopen", action("reopen", round_.id))] if can_reopen(round_) else None,
        _missing(round_),
        colour=_COLOURS.get(round_.state, BLURPLE),
    )


def undecided(round_: Round) -> str:
    return f"Undecided. {plain(round_.ending or '', 400)}"


def called_role(round_: Round) -> int | None:
    is_calling = round_.origin is Origin.SCHEDULED and round_.state is State.OPEN
    return round_.club.role_id if is_calling else None


def _heading(round_: Round, emoji: str) -> str:
    heading = f"## {emoji} {plain(round_.topic, 200)}"
    if round_.edited_from:
        heading += f"\n-# Edited, was “{plain(round_.edited_from, 60)}”"
    return heading


def _answered(round_: Round) -> str:
    # While it is open, an answer that is set aside is none. Later, it may have been counted.
    is_open = round_.state is State.OPEN
    people = [each for each in round_.everyone if each.answered and not (is_open and each.away)]
    if not people:
        return "Nobody has answered yet." if is_open else "Nobody answered."
    return f"**{len(people)} answered:** {night.names(people, 400)}"


def _attendance(round_: Round) -> list[str | None]:
    silent = [each for each in round_.bystanders if not each.away]
    label = "Also coming" if round_.participants else "Coming"
    return [
        f"**{label}:** {night.names(silent, 200)}" if silent else None,
        night.absences(round_),
    ]


def _timing(round_: Round) -> list[str | None]:
    return [
        "Everyone has answered, so this **closes** after two quiet minutes."
        if round_.quiet_at and round_.quiet_at < round_.closes_at
        else f"**Closes** {when(round_.closes_at)}",
        f"**For** {night.time_of(round_)}" if round_.event_at else None,
        f"**Picking** {round_.picks}" if round_.picks > 1 else None,
    ]


def _missing(round_: Round) -> str | None:
    if not round_.missing:
        return None
    return f"-# I lack {listing(round_.missing)} here, so I'll manage another way."
