"""An organiser's word that two titles are one."""

from dataclasses import replace
from typing import Any

from bot.asking import ask
from bot.errors import NotAllowed, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels, ownership
from bot.services.titles import items
from bot.services.titles.items import Match
from bot.sources.identity import filled
from bot.sources.search import TitleIndex, lookalikes
from bot.sources.titles import Title, parse_title
from bot.store.clubs import Club
from bot.store.rounds import Option, Round, State
from bot.store.titles import items as stored_items
from bot.store.titles import merging

_OF_THE_OFFER = (
    "position",
    "label",
    "description",
    "link",
    "added_by",
    "suggested_by",
    "topped_up",
    "won_ago",
    "pick",
)


async def merge(
    app: App, actor: Actor, club_id: int, typed: str, into: str, typed_kind: str
) -> tuple[Title, Title]:
    """Merge the first title into the second, once the organiser has confirmed it."""
    async with app.write(actor.server_id) as work:
        club = await channels.club(work, club_id)
        await channels.require_running(work, actor, club.id)
        kind = app.find_kind(typed_kind) if typed_kind else await channels.usual_kind(work, club)
        old, new = [await _find(work, actor, club, kind, each) for each in (typed, into)]
        dropped, kept = old.shown.title, new.shown.title
        if old.id == new.id:
            raise Refusal(f"Those are one title already: {kept}.")
        if not (rights.manages(work, actor) or _is_the_clubs_affair(club, old, kept)):
            raise NotAllowed(
                "Only a manager can merge two unlike titles that are in use beyond this club."
            )
        ask(
            f"Merge “{dropped}” into “{kept}”? Its ratings, backlog entries, past picks and "
            "answers move there, in the whole server. This can't be undone.",
            {"Yes, merge them": True},
        )
        await merging.merge(work.session, old.id, new.id)
        # Other channels and members keep their own name for it.
        for known in await stored_items.known(work.session, club.channel_id, [new.id]):
            title = filled(kept, replace(dropped, name=kept.name, other_names=()))
            await stored_items.save(work.session, [(known, title)])
        for round_id in await merging.rounds_offering(work.session, old.id):
            round_ = await work.round(round_id)
            await _follow(work, round_, old.id, new.id, {club.channel_id: str(kept)})
    return dropped, kept


async def _find(work: Work, actor: Actor, club: Club, kind: str, typed: str) -> Match:
    for sight in (actor.audience_of(club.channel_id), actor.sight):
        [match] = await items.recognise(work, kind, [parse_title(typed)], sight)
        if match:
            return match
    raise Refusal(
        f"I don't know one title called “{typed[:100]}” under {work.app.kind(kind).label}. "
        "Pick it from the list that appears as you type."
    )


def _is_the_clubs_affair(club: Club, old: Match, kept: Title) -> bool:
    """Anyone who may start a round can found a club, and a merge reaches everyone's ratings."""
    is_local = old.shown.is_only_there and old.shown.channels == {club.channel_id}
    return is_local or bool(lookalikes([TitleIndex([(str(kept), [kept.name])])], old.shown.title))


async def _follow(work: Work, round_: Round, old: int, new: int, labels: dict[int, str]) -> None:
    """An open round gets one option for two. A closed one keeps both, with the winner as `new`."""
    dropped, kept = round_.option(old), round_.option(new)
    if dropped is None:
        return
    has_won = dropped.pick is not None or any(old in each.winners for each in round_.proposals)
    if kept is None:
        [known] = await stored_items.known(work.session, dropped.holder_id, [new])
        kept, dropped.item, dropped.item_id = dropped, known, new
        await _exchange(work, round_, old, new)
    elif round_.state is State.OPEN:
        round_.options.remove(dropped)
        _move_answers(round_, old, new)
    elif has_won:
        _exchange_offers(dropped, kept)
        await _exchange(work, round_, old, new)
    kept.label = labels.get(kept.holder_id, kept.label)
    if round_.settled_at is None:
        await ownership.copy_to_options(work, round_)
        await work.changed(round_)


def _move_answers(round_: Round, old: int, new: int) -> None:
    for participant in round_.everyone:
        participant.replace_item(old, new)
        participant.pinged_for = new if participant.pinged_for == old else participant.pinged_for
    for case in round_.cases:
        case.item_id = new if case.item_id == old else case.item_id


def _exchange_offers(one: Option, other: Option) -> None:
    for name in _OF_THE_OFFER:
        ours, theirs = getattr(one, name), getattr(other, name)
        setattr(one, name, theirs)
        setattr(other, name, ours)


async def _exchange(work: Work, round_: Round, one: int, other: int) -> None:
    """Let two ids change places in all that was said and decided, so that it still adds up."""
    spare = -one
    for old, new in ((one, spare), (other, one), (spare, other)):
        _move_answers(round_, old, new)
    ids = {one: other, other: one}
    names = {str(old): str(new) for old, new in ids.items()}
    for proposal in round_.proposals:
        proposal.winners = [ids.get(id_, id_) for id_ in proposal.winners]
        documents = [each.name for each in proposal.__table__.c if each.type.python_type is dict]
        await work.session.refresh(proposal, [name for name in documents if name != "winners"])
        for name in documents:
            setattr(proposal, name, _renamed(getattr(proposal, name), names))
    lines = await merging.ledger_lines(work.session, round_.id)
    if not ids.keys() <= {line.item_id for line in lines}:
        for line in lines:
            line.item_id = ids.get(line.item_id, line.item_id)
            line.entry = _renamed(line.entry, names)


def _renamed(document: Any, names: dict[str, str]) -> Any:
    """The engine's documents hold an item's id as text, in keys and in values."""
    match document:
        case dict():
            return {names.get(key, key): _renamed(each, names) for key, each in document.items()}
        case list():
            return [_renamed(each, names) for each in document]
        case str():
            return names.get(document, document)
        case _:
            return document
