"""From what a member typed to the titles that they meant. Call these outside a transaction."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.asking import ask
from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.services.parsing import lists
from bot.services.parsing.text import check_length
from bot.services.titles import items, lookups, matching
from bot.sources.identity import marks
from bot.sources.links import read_link
from bot.sources.list_marks import LINK
from bot.sources.lists import could_be_titles
from bot.sources.titles import Title, normalise, parse_title
from bot.store.titles import packs
from config import limits

_MOST_DOUBTS_UNASKED = 3
_MOST_COMPARED = 500
_LINKED_KINDS = {"imdb": "film", "bgg": "board-game", "goodreads": "book", "mal": "anime"}


@dataclass(frozen=True)
class Choice:
    """An option or a backlog's entry, as a member meant it."""

    title: Title
    description: str | None = None
    link: str | None = None

    @property
    def label(self) -> str:
        return str(self.title)


async def split(
    app: App, actor: Actor, kind: str, text: str, noun: str, *, one_a_line: bool
) -> list[str]:
    """A list's entries. A title that a catalogue or a service has given is never taken apart."""
    if app.kind(kind).pros_and_cons:
        return await asyncio.to_thread(lists.split_proposals, text, one_a_line=one_a_line)
    stretches = sorted(await asyncio.to_thread(could_be_titles, text))[: 3 * limits.OPTIONS]
    found = await _known(app, actor, kind, [parse_title(each) for each in stretches])
    sourced = (title for title in found if title.aliases or title.year)
    known = [name for title in sourced for name in (title.name, str(title), *title.other_names)]
    return await asyncio.to_thread(lists.split, text, noun, one_a_line=one_a_line, known=known)


async def read(
    app: App, actor: Actor, kind: str, entries: Sequence[str], instead_of: str = ""
) -> list[Choice]:
    """Each entry's title. If it is typed `instead_of` a slip, that is not offered for it."""
    if app.kind(kind).pros_and_cons:
        return [_read_fields(entry) for entry in entries]
    choices = await follow_links(app, actor, kind, entries)
    return await _without_slips(app, actor, kind, choices, instead_of)


async def read_uploaded(app: App, actor: Actor, kind: str, titles: Sequence[Title]) -> list[Title]:
    """A file's titles. A link that gives no title has an empty name, since it cannot be retyped."""
    lines = [str(each) for each in titles if each == Title(each.name, each.year, facts=each.facts)]
    meant = await _linked(app, actor, kind, lines)
    if len(lines) <= _MOST_COMPARED:
        typed = {line: meant.get(line) or Choice(parse_title(line)) for line in lines}
        fit = {k: v for k, v in typed.items() if 0 < len(v.label) <= limits.TITLE_LENGTH}
        meant |= zip(fit, await _without_slips(app, actor, kind, list(fit.values())), strict=True)

    def as_meant(title: Title) -> Title:
        if title.aliases or str(title) not in meant:
            return title
        found = meant[str(title)].title
        return replace(found, facts=replace(title.facts, link=found.facts.link or title.facts.link))

    return list(map(as_meant, titles))


async def _without_slips(
    app: App, actor: Actor, kind: str, choices: Sequence[Choice], instead_of: str = ""
) -> list[Choice]:
    typed = [choice.label for choice in choices if not choice.title.aliases]
    doubts = await matching.doubts(app, actor, kind, typed) if typed else {}
    near = {
        label: [each for each in doubts.get(label, ()) if each != instead_of] for label in typed
    }
    meant = _settle({label: others for label, others in near.items() if others})
    return [_renamed(each, meant[each.label]) if each.label in meant else each for each in choices]


def _renamed(choice: Choice, label: str) -> Choice:
    return replace(choice, title=replace(parse_title(label), facts=choice.title.facts))


def proposal(title: str, description: str = "", link: str = "") -> Choice:
    if not title.strip():
        raise Refusal("A proposal needs a title.")
    if (link := link.strip()) and not LINK.fullmatch(link):
        raise Refusal(f"“{link[:60]}” is not a link. Begin it with https://, or leave it out.")
    return Choice(
        parse_title(check_length(title, limits.TITLE_LENGTH, "A title")),
        check_length(description, limits.TEXT_LENGTH, "A description") or None,
        check_length(link.strip("<>"), limits.TEXT_LENGTH, "A link") or None,
    )


def _read_fields(line: str) -> Choice:
    title, *rest = (part.strip() for part in line.split("|"))
    if not title:
        raise Refusal(f"“{line[:30]}” needs a title before the first |.")
    link = rest.pop() if rest and LINK.fullmatch(rest[-1]) else ""
    return proposal(title, " | ".join(filter(None, rest)), link)


def _settle(doubts: dict[str, list[str]]) -> dict[str, str]:
    """The label that was meant by each that nearly matches another."""
    if len(doubts) > _MOST_DOUBTS_UNASKED:
        some = ", ".join(f"“{label}”" for label in list(doubts)[:_MOST_DOUBTS_UNASKED])
        question = f"{len(doubts)} titles look much like others, such as {some}."
        if not ask(question, {"Check them one by one": True, "Keep them as typed": False}):
            return {}
    return {label: matching.settle(label, near) for label, near in doubts.items()}


async def follow_links(app: App, actor: Actor, kind: str, entries: Sequence[str]) -> list[Choice]:
    """Each entry as it was typed or, if it is a link, as the title that it leads to."""
    linked = await _linked(app, actor, kind, entries)
    choices = []
    for entry in entries:
        choice = linked.get(entry) or Choice(parse_title(entry))
        if entry in linked and not choice.title.name:
            question = (
                f"I can't tell which title is at “{entry}”.\n"
                "Type its title in front of the link, or keep the address as its name?"
            )
            choice = ask(question, {"Keep the address": Choice(Title(entry))})
        check_length(choice.label, limits.TITLE_LENGTH, "A title")
        choices.append(choice)
    return choices


async def _linked(app: App, actor: Actor, kind: str, entries: Sequence[str]) -> dict[str, Choice]:
    links = {entry: link for entry in entries if (link := read_link(entry, app.clock().date()))}
    bare = [title for words, title in links.values() if not words]
    known = await _known(app, actor, kind, bare)
    for other in {_LINKED_KINDS[source] for title in bare for source, _ in title.aliases} - {kind}:
        known += await _known(app, actor, other, bare)
    held = {alias for title in known for alias in title.aliases}
    nameless = [t for t in bare if not t.name and held.isdisjoint(t.aliases)][: limits.OPTIONS]
    known += await lookups.names(app, actor, [alias for each in nameless for alias in each.aliases])

    def choice(words: str, linked: Title) -> Choice:
        # An id is not tied to a member's own words, which might name something else.
        title = parse_title(words) if words else _named(linked, known)
        return Choice(replace(title, facts=linked.facts), link=linked.facts.link)

    return await asyncio.to_thread(lambda: {entry: choice(*link) for entry, link in links.items()})


def _named(linked: Title, known: Sequence[Title]) -> Title:
    """With the name that goes with its id, or else the accents and stops that its address lacks."""
    for title in known:
        if set(title.aliases) & set(linked.aliases):
            return replace(linked, name=title.name, year=title.year)
    whole = normalise(str(linked))
    for title in known if linked.name else ():
        if normalise(title.name) == whole:  # The number in Wonder Woman 1984 is not its year.
            return replace(linked, name=title.name, year=None)
        if normalise(title.name) == normalise(linked.name):
            return replace(linked, name=title.name)
    return linked


async def _known(app: App, actor: Actor, kind: str, titles: Sequence[Title]) -> list[Title]:
    """The catalogue's titles, and those in the member's sight, that share a name or an id."""
    known: list[Title] = []
    wholes = [Title(str(title)) for title in titles if title.year and title.facts.link]
    titles = [*titles, *wholes]
    for start in range(0, len(titles), items.BATCH):
        some = titles[start : start + items.BATCH]
        async with app.read(actor.server_id) as work:
            listed = await packs.marked(work.session, kind, set[str]().union(*map(marks, some)))
            seen = await items.recognise(work, kind, some, actor.sight)
        known += [each.as_title() for each in listed] + [m.shown.title for m in seen if m]
    return known
