"""Of the columns that could hold answers, those that answer the group's question."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from bot.sources.grid import words_of
from bot.sources.reading import Ambiguity, Choice, Hints
from bot.sources.sheets.cells import to_mark
from bot.sources.sheets.columns import Column, Content
from bot.sources.sheets.derived import agreement, derived_lines
from bot.sources.sheets.headings import TITLE_WORDS, Topic, is_remark, names_no_member, whose
from bot.sources.sheets.sides import are_people, is_person

Reasons = dict[Column, str]
"""Why each of some columns is left out."""

DERIVED = "worked out from the others"
_MOST_WORDS = 12
_ANOTHER = "another question"
_STEM = re.compile(r"(.{4,}?(?:\?|:| -| –|\.(?=\S)))[ .:-]*(\S.*)")
_LEAD = re.compile(r'(\S+(?: [a-z]\S*)*) (["“A-Z\d].*)')
_PROMPT = re.compile(r"(?i:\b(?:rate|rank|rating|score|these|following)\b)| your?\b|\?$")
_CHOOSING = TITLE_WORDS | {"which", "pick", "picks", "choice", "choices", "choose", "select"}
_CHOOSING |= {"vote", "votes", "tick", "favourite", "favorite", "favourites", "favorites", "rank"}
_CHOOSING |= {"watch", "play", "should", "welche", "welchen", "quel", "quels", "cual", "cuales"}
_ASKS_OR_COUNTS = re.compile(
    r"\?$|^\w+s of \w+$| per | (?:needed|required|available|attending|coming|attended)$"
)
_FALLBACK = frozenset({"backup", "fallback", "alternative", "otherwise", "runner", "reserve"})
_KINDRED = (
    {Content.NUMBERS, Content.BITS},
    {Content.YES_NO, Content.BITS},
    {Content.YES_NO, Content.FEELINGS},
)


def is_rating(column: Column) -> bool:
    """Whether a heading names no member and no title, but only what the cells are."""
    generic = column.heading.subject.casefold() in {"note", "rank"}
    return generic or column.topic in {Topic.SCORE, Topic.MINE}


def part_questions(columns: list[Column]) -> None:
    """Part titles from the words that a form repeats, as in "How would you rate Heat?"."""
    alike: defaultdict[str, list[tuple[Column, str]]] = defaultdict(list)
    for column in columns:
        if column.is_text or column.heading.question is not None:
            continue
        found = _STEM.fullmatch(column.heading.subject) or _LEAD.fullmatch(column.heading.subject)
        if found and _PROMPT.search(found[1]):
            alike[found[1]].append((column, found[2]))
    for question, group in alike.items():
        if len(group) > 1:
            titles = _without_shared_end([rest for _, rest in group])
            for (column, _), title in zip(group, titles, strict=True):
                column.heading = replace(
                    column.heading, topic=Topic.OTHER, subject=title, question=question
                )


def _without_shared_end(texts: list[str]) -> list[str]:
    if all(text.endswith("?") for text in texts):
        texts = [text.removesuffix("?") for text in texts]
    split = [text.split() for text in texts]
    while min(map(len, split)) > 1 and len({words[-1] for words in split}) == 1:
        if split[0][-1].istitle():  # "Toy Story" and "Love Story"
            break
        split = [words[:-1] for words in split]
    return [" ".join(words).strip('"“”') for words in split]


def own_words(columns: list[Column], *, has_titles: bool) -> set[Column]:
    """The columns of a grid, or of members, that answer in a few words which we do not know."""
    groups: defaultdict[str | None, list[Column]] = defaultdict(list)
    for column in columns:
        heading = column.heading
        in_grid = heading.question is not None and not heading.place
        if in_grid or (has_titles and heading.topic is Topic.OTHER and is_person(heading.text)):
            groups[heading.question].append(column)
    found = set()
    for question, group in groups.items():
        texts = [column for column in group if column.is_text]
        few = len({cell for column in texts for cell in column.sample}) <= _MOST_WORDS
        if few and len(group) > 1 and (question is not None or texts == group):
            found.update(texts)
    return found


def choice_columns(
    texts: list[Column], answers: list[Column], hints: Hints, *, is_form: bool
) -> list[Column]:
    """The columns whose cells are titles: "1st choice" and its fellows, or one list of ticks."""
    kept = [column for column in texts if column.is_named(hints.keep)]
    _place_fallbacks(texts)
    placed = [column for column in texts if column.heading.place and (column in kept or not kept)]
    if placed and (len(placed) > 1 or len(answers) < 2):
        return placed
    if kept or len(answers) > 1 or any(map(is_rating, answers)):
        return kept[:1]
    open_ = {Topic.OTHER, Topic.QUESTION, Topic.SCORE, Topic.MINE, Topic.TITLE, Topic.FACT}
    texts = [c for c in texts if c.topic in open_ and c.content is Content.TEXT]
    texts = [column for column in texts if not is_remark(column.heading)]
    lists = [c for c in texts if not _CHOOSING.isdisjoint(words_of(c.heading.text))]
    if not lists and not answers and is_form:
        lists = [c for c in texts if not are_people(c.sample)]
    if len(lists) > 1:
        raise _which_question([column.heading.text for column in lists])
    return lists


def _place_fallbacks(texts: list[Column]) -> None:
    """Of "Favourite, Backup", the first is the first choice and the other the second."""
    for before, column in pairwise(texts):
        is_fallback = not _FALLBACK.isdisjoint(words_of(column.heading.text))
        is_choice = before.heading.place or not _CHOOSING.isdisjoint(words_of(before.heading.text))
        if is_choice and (is_fallback or column.heading.place == 2):
            place = before.heading.place or 1
            before.heading = replace(before.heading, place=place)
            column.heading = replace(column.heading, place=column.heading.place or place + 1)


def sift(columns: list[Column], hints: Hints, *, options: bool) -> Reasons:
    """Find the columns that do not belong. `options` says that they stand for titles."""
    why: Reasons = {}
    for test in (
        _other_questions,
        _not_members,
        _other_content,
        _other_scale,
        _derived,
        _loose_ends,
    ):
        found = test([column for column in columns if column not in why], hints, options)
        why |= {c: reason for c, reason in found.items() if not c.is_named(hints.keep)}
    return why


def _other_questions(columns: list[Column], hints: Hints, options: bool) -> Reasons:
    """Where a form has a grid, that is the decision."""
    grids = list(dict.fromkeys(c.heading.question for c in columns if c.sample))
    questions = [question for question in grids if question is not None]
    if not options or not questions:
        return {}
    kept = {name.casefold() for name in hints.keep}
    chosen = [question for question in questions if question.casefold() in kept]
    rows = Counter(c.heading.subject for c in columns if c.heading.question is not None)
    if not chosen and max(rows.values()) == 1 and len(set(map(_rating_prompt, questions))) == 1:
        chosen = questions if _rating_prompt(questions[0]) else []
    if not chosen and len(questions) > 1:
        raise _which_question(questions)
    return {c: _ANOTHER for c in columns if c.heading.question not in (chosen or questions)}


def _rating_prompt(question: str) -> str:
    """A long grid is split over pages, as "Rate these" and "Rate these (continued)"."""
    return re.sub(r"\W*(?:\(.*\)|\d+|cont\w*\.?)\W*$", "", question.casefold())


def _which_question(questions: Sequence[str]) -> Ambiguity:
    choices = (Choice(question, "keep", question) for question in questions)
    return Ambiguity("This form has several questions. Which one is the decision?", *choices)


def _not_members(columns: list[Column], _: Hints, options: bool) -> Reasons:
    others = [c for c in columns if not is_rating(c) and names_no_member(c.heading)]
    return {} if options else dict.fromkeys(others, "not a member")


def _other_content(columns: list[Column], _: Hints, options: bool) -> Reasons:
    """Titles are all answered in one way. Members may differ, but "Paid?" is not one."""
    counts = Counter[Content](c.content for c in columns if c.content is not Content.NOTHING)
    counts[Content.FEELINGS] += counts.pop(Content.TEXT, 0)
    usual = max(Content, key=counts.__getitem__)
    return {
        column: f"{column.content.value}, where the others have {usual.value}"
        for column in columns
        if column.content not in {usual, Content.NOTHING, Content.TEXT}
        and {usual, column.content} not in _KINDRED
        and column.heading.question is None
        and not is_rating(column)
        and (options or Content.FEELINGS not in {usual, column.content})
        and (options or not is_person(whose(column.heading)))
    }


def _other_scale(columns: list[Column], *_: object) -> Reasons:
    """Prices, years and page counts run far past the others' scores."""
    bare = [column for column in columns if column.numbers and not column.heading.out_of]
    small = sum(max(column.numbers) <= 10 for column in bare)
    most = 20 if 2 * small >= len(bare) else 100
    large = [c for c in bare if median(c.numbers) > most and not is_rating(c)]
    return dict.fromkeys(large if len(large) < len(bare) else (), "not on the others' scale")


def _derived(columns: list[Column], hints: Hints, _: bool) -> Reasons:
    why = {}
    named = [column for column in columns if not is_rating(column)]
    for column in columns:
        if column.topic is Topic.SCORE and agreement(column.cells, [c.cells for c in named]):
            why[column] = DERIVED
    for column in named:
        unsettled = column.heading.text.casefold() == "max" and not column.is_named(hints.keep)
        if unsettled and _is_top(column, named):
            raise counts_or_not(column.heading.text, "always has the highest of the others' scores")
    for at, certain in derived_lines([column.cells for column in named]):
        column = named[at]
        if not column.is_named(hints.keep) and not is_person(whose(column.heading)):
            if not certain:
                raise counts_or_not(
                    column.heading.text or str(column), "matches the others' sum or mean"
                )
            why[column] = DERIVED
    return why


def _is_top(column: Column, columns: list[Column]) -> bool:
    """Whether a column holds the most that any of the others gave, as a formula would."""
    rows = zip(column.cells, *(c.cells for c in columns if c is not column), strict=True)
    tops = [
        to_mark(own).value == max(to_mark(c).value for c in rest) for own, *rest in rows if rest
    ]
    return len(columns) > 2 and len(tops) > 2 and all(tops)


def _loose_ends(columns: list[Column], hints: Hints, options: bool) -> Reasons:
    """Ask about a "Rating" beside members' columns, and about a question among titles."""
    named = [column for column in columns if not is_rating(column) and column.sample]
    ratings = [column for column in columns if column.topic is Topic.SCORE]
    if options:
        for column in named:
            _check_title(column, hints)
        return dict.fromkeys(ratings if named else (), _ANOTHER)
    if not ratings or not named or any(column.is_named(hints.keep) for column in ratings):
        return dict.fromkeys(named if ratings else (), "not the rating")
    people = sum(is_person(whose(column.heading)) for column in named)
    if len(named) == 1 and not people:
        return dict.fromkeys(named, "not the rating")
    if people > 1:
        return dict.fromkeys(ratings, "not a member")
    text = ratings[0].heading.text
    raise Ambiguity(
        f"Which ratings count: those under {ratings[0]}, or those beside it, as under {named[0]}?",
        Choice(text, "keep", text),
        Choice("Those beside it", "skip", text),
    )


def _check_title(column: Column, hints: Hints) -> None:
    """A title that asks or counts something has capitals, as "Who Framed Roger Rabbit?" does."""
    heading = column.heading
    asks = heading.question is None and _ASKS_OR_COUNTS.search(heading.text)
    if asks and heading.text[1:].islower() and not column.is_named(hints.keep):
        raise counts_or_not(heading.text, "could be a title or another question")


def counts_or_not(name: str, doubt: str) -> Ambiguity:
    return Ambiguity(
        f"“{name[:100]}” {doubt}. Does it count?",
        Choice("Count it", "keep", name),
        Choice("Leave it out", "skip", name),
    )
