"""Stored rows, put in the form that the engine takes. Ids become their decimal strings."""

from collections.abc import Mapping

from sqlalchemy.ext.asyncio import AsyncSession

import engine
from bot.store import ledgers, members, ratings
from bot.store.items import Described, Item
from bot.store.members import Member
from bot.store.rounds import Case, Option, Participant, Round
from config.kinds import Kind
from config.server import ServerSettings


def describe_item(item: Item) -> engine.Item:
    return describe_title(item, item.catalogue_id)


def describe_title(item: Described, catalogue_id: str | None = None) -> engine.Item:
    return engine.Item(
        name=item.title,
        year=item.year,
        tags=tuple(item.tags),
        minutes=item.minutes,
        players=item.players,
        catalogue_id=catalogue_id,
    )


def describe_member(member: Member, kind: Kind) -> engine.Member:
    """A member's standing wishes, with the limits that apply to this kind."""
    return engine.Member(
        name=member.name,
        style=engine.Style.model_validate(member.style or {}),
        learns_trust=member.learns_trust,
        cites=member.cites,
        avoids=tuple(member.avoids) if "tags" in kind.limits else (),
        max_minutes=member.max_minutes if "minutes" in kind.limits else None,
    )


async def brief(
    session: AsyncSession,
    round_: Round,
    kind: Kind,
    settings: ServerSettings,
    newcomer: Member | None = None,
) -> engine.Round:
    """The round as it stands. A newcomer is counted in as if they had joined with no answers."""
    options = [option.item_id for option in round_.options]
    answers = {each.member_id: each for each in round_.participants}
    people = {each.member_id: each.member for each in round_.participants}
    if newcomer:
        people.setdefault(newcomer.id, newcomer)
    seen = await ratings.of_items(session, options)
    trusts = await members.trusts(session, round_.server_id, people)
    ledger = await ledgers.balance(session, round_.club_id, round_.kind)
    onlookers = {each for case in round_.cases for each in (case.member_id, *case.agreed)}
    proxies = {
        str(id_): describe_member(member, kind).model_copy(
            update={
                "seen": seen.get(str(id_), {}),
                "trusts": _among(trusts.get(id_, {}), people),
                **(_answer(answers[id_], round_) if id_ in answers else {}),
            }
        )
        for id_, member in people.items()
    }
    return engine.Round(
        options=tuple(map(str, options)),
        items={str(option.item_id): _describe_option(option, kind) for option in round_.options},
        members=proxies,
        others={str(id_): engine.Member() for id_ in onlookers - people.keys()},
        cases=tuple(map(_describe_case, round_.cases)),
        rejected=tuple(
            str(item_id) for each in round_.proposals if each.rejected for item_id in each.winners
        ),
        repeats=kind.repeats,
        keeps_ledger=kind.ledger,
        method=settings.method,
        aggregator=settings.aggregator,
        picks=round_.picks,
        seed=round_.id,
        ledger=engine.Ledger.model_validate(ledger),
    )


def _among(trusts: Mapping[int, float], people: Mapping[int, Member]) -> dict[str, float]:
    return {str(other): level for other, level in trusts.items() if other in people}


def _answer(participant: Participant, round_: Round) -> dict[str, object]:
    return {
        "ratings": participant.answers,
        "favourite": participant.favourite and str(participant.favourite),
        "vetoes": tuple(map(str, participant.vetoes)),
        "named": not round_.hides(participant),
    }


def _describe_option(option: Option, kind: Kind) -> engine.Item:
    return describe_item(option.item).model_copy(
        update={
            "name": option.label,
            "players": option.item.players if "players" in kind.limits else None,
            "added_by": option.added_by and str(option.added_by),
            "won_ago": option.won_ago,
        }
    )


def _describe_case(case: Case) -> engine.Case:
    target = f"case {case.parent_id}" if case.parent_id else str(case.item_id)
    return engine.Case.model_validate(
        {
            "id": f"case {case.id}",
            "by": str(case.member_id),
            "for" if case.supports else "against": target,
            "text": case.text,
            "agreed": [str(member_id) for member_id in case.agreed],
        }
    )
