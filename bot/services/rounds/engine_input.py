"""A stored round, in the form that the engine takes. Ids become their decimal strings."""

from collections.abc import Collection, Mapping

import engine
from bot.services.app import Work
from bot.services.clubs.company import Company, expected
from bot.services.knowledge.describing import describe_member, describe_title
from bot.services.rounds import memory
from bot.services.rounds.answers import ballot
from bot.services.runtime.workers import in_proportion
from bot.store import ledgers, members, ratings
from bot.store.rounds import Case, Option, Participant, Round
from config.kinds import Kind


async def for_engine(work: Work, round_: Round, viewer: Participant | None = None) -> engine.Round:
    """The round as it stands. A viewer is counted in, and is told none of the others' ratings."""
    kind, session = work.app.kind(round_.kind), work.session
    taking_part = {each.member_id: each for each in (*round_.participants, viewer) if each}
    confiding = [viewer.member_id] if viewer else list(taking_part)
    options = [option.item_id for option in round_.options]
    seen = await ratings.of_items(session, options, confiding)
    trusts = await members.trusts(session, round_.server_id, confiding)
    ledger = {} if viewer else await ledgers.balance(session, round_.club_id, round_.kind)
    past = await memory.recall(work, round_.club, round_.kind, taking_part, confiding)
    # While the round is open, more may come, and a question about a larger game is not wasted.
    company = Company.coming_to(round_)
    if viewer and (round_.drawn or any(option.owners for option in round_.options)):
        company = await expected(work, round_.club, round_)

    def describe() -> engine.Round:
        signed = {case.member_id: case.member.name for case in round_.cases}
        onlookers = {each for case in round_.cases for each in (case.member_id, *case.agreed)}
        people = taking_part.keys() | onlookers
        proxies = {
            str(id_): describe_member(
                each.member,
                kind,
                seen=seen.get(str(id_), {}),
                trusts=_among(trusts.get(id_, {}), taking_part),
                swayed=_swayed(each, people),
                **_answer(round_, each, kind),
            )
            for id_, each in taking_part.items()
        }
        latest = {each.item_id: each for each in past.options}
        earlier = {
            str(id_): describe_title(each, each.catalogue_id) for id_, each in latest.items()
        }
        return engine.Round(
            options=tuple(map(str, options)),
            items=earlier
            | {str(each.item_id): _describe_option(each, kind, company) for each in round_.options},
            members=proxies,
            turnout=company.likely[0],
            others={
                str(id_): engine.Member(name=signed.get(id_), named=id_ in signed)
                for id_ in onlookers - taking_part.keys()
            },
            cases=tuple(map(_describe_case, round_.cases)),
            reasons=kind.reasons,
            past=past.rounds,
            rejected=tuple(
                str(item_id)
                for each in round_.proposals
                if each.rejected
                for item_id in each.winners
            ),
            repeats=kind.repeats,
            keeps_ledger=kind.ledger,
            method=work.settings.method,
            aggregator=work.settings.aggregator,
            picks=round_.picks,
            seed=int(
                round_.opened_at.timestamp()
            ),  # Its id would count the rounds of hidden channels.
            ledger=engine.Ledger.model_validate(ledger),
        )

    return await in_proportion(describe, len(taking_part) * len(options))


def _among(trusts: Mapping[int, float], people: Collection[int]) -> dict[str, float]:
    return {str(other): level for other, level in trusts.items() if other in people}


def _swayed(participant: Participant, people: Collection[int]) -> dict[str, str]:
    return {item: str(by) for item, by in participant.swayed.items() if by in people}


def _answer(round_: Round, participant: Participant, kind: Kind) -> dict[str, object]:
    """Without what the kind's file does not allow, since a host may have changed it."""
    fields = ballot(participant)
    return fields | {
        "named": not round_.hides(participant),
        "vetoes": fields["vetoes"] if kind.vetoes else (),
        "reasons": {item: id_ for item, id_ in participant.reasons.items() if id_ in kind.reasons},
    }


def _describe_option(option: Option, kind: Kind, company: Company) -> engine.Item:
    return describe_title(option.item, option.item.catalogue_id).model_copy(
        update={
            "name": option.label,
            "players": option.item.players if "players" in kind.limits else None,
            "at_hand": company.brings(option.owners),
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
