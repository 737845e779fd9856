"""Stored titles and members, in the form that the engine takes."""

from typing import Any

import engine
from bot.store.history import Offered
from bot.store.members import Member
from bot.store.titles.items import Described
from config.kinds import Kind


def describe_title(item: Described | Offered, catalogue_id: str | None = None) -> engine.Item:
    return engine.Item(
        name=item.title,
        year=item.year,
        tags=tuple(item.tags),
        minutes=item.minutes,
        players=item.players,
        catalogue_id=catalogue_id,
    )


def describe_member(member: Member, kind: Kind, **tonight: Any) -> engine.Member:
    """A member's standing wishes, with the limits that apply to this kind."""
    return engine.Member(
        name=member.name,
        style=engine.Style.model_validate(member.style or {}),
        learns_trust=member.learns_trust,
        cites=member.cites,
        avoids=tuple(member.avoids) if "tags" in kind.limits else (),
        max_minutes=member.max_minutes if "minutes" in kind.limits else None,
        **tonight,
    )
