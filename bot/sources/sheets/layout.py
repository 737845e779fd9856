"""Giving each column of a sheet its role: a label, answers, or a reason to be left out."""

from dataclasses import dataclass, field
from enum import Enum

from bot.sources.reading import Ambiguity, Choice, Hints, SourceError
from bot.sources.sheets import sifting
from bot.sources.sheets.columns import Column, Content, Table
from bot.sources.sheets.headings import Topic, whose
from bot.sources.sheets.report import Report
from bot.sources.sheets.sides import are_people, is_person, members_side, which_side


class Shape(Enum):
    """How a sheet says who gave what to which title."""

    ACROSS = "a row for each title and a column for each member"
    DOWN = "a row for each member and a column for each title"
    LONG = "a row for each rating"
    OWN = "one person's own ratings"
    LISTS = "a row for each member that names the titles they chose"


@dataclass
class Layout:
    """The columns that count."""

    shape: Shape = Shape.OWN
    answers: list[Column] = field(default_factory=list)
    title: Column | None = None
    year: Column | None = None
    member: Column | None = None
    surname: Column | None = None
    email: Column | None = None
    sent: Column | None = None
    vetoes: Column | None = None
    is_form: bool = False
    unknown: list[Column] = field(default_factory=list)
    """Columns of text under a heading that says nothing to us."""


_REASONS = {
    Topic.SENT: "when it was sent",
    Topic.EMAIL: "email addresses",
    Topic.SUMMARY: "a total or mean",
    Topic.OUTSIDE: "scores from elsewhere",
    Topic.QUESTION: "another question",
}
_NO_TITLES = "I cannot find the titles in this table. Call their column Title."
_ANSWERING = {Topic.OTHER, Topic.MINE, Topic.SCORE}


def find_layout(table: Table, hints: Hints, report: Report) -> Layout | None:
    """Work out a table's layout, or return None if it holds no answers."""
    for name in (*hints.keep, *hints.skip):
        labels = (cell for column in table.columns[:3] for cell in column.cells)
        if not any(c.is_named([name]) for c in table.columns) and name not in labels:
            raise SourceError(f"No column is headed “{name}”. Spell it as the table does.")
    why = {column: "as you asked" for column in table.columns if column.is_named(hints.skip)}
    columns = [column for column in table.columns if column not in why]
    layout = _labels(columns)
    free = [column for column in columns if column not in vars(layout).values()]
    if layout.title is None:
        sifting.part_questions(free)
    worded = sifting.own_words(free, has_titles=layout.title is not None)
    layout.answers = [
        column for column in free if column in worded or _may_answer(column, layout, hints)
    ]
    texts = [column for column in free if column.is_text and column not in layout.answers]
    if not _settle_shape(layout, table, texts, hints):
        return None
    if layout.shape is not Shape.LISTS:
        options = layout.shape is Shape.DOWN
        why |= sifting.sift(layout.answers, hints, options=options)
        layout.answers = [column for column in layout.answers if column not in why]
        if not any(column.sample for column in layout.answers):
            return None
        _settle_rating(layout, hints)
    used = {*layout.answers, layout.title, layout.year, layout.member, layout.surname}
    used |= {layout.vetoes, None if layout.member else layout.email}
    layout.unknown = [c for c in texts if c not in used and c.topic is Topic.OTHER]
    for column in table.columns:
        if column not in used:
            report.leave(str(column), why.get(column) or _reason(column))
    return layout


def _labels(columns: list[Column]) -> Layout:
    """Find the columns that say who, what and when."""

    def first(topic: Topic, content: Content | None = None) -> Column | None:
        found = (c for c in columns if c.topic is topic or c.content is content)
        return next((column for column in found if _can_label(column)), None)

    layout = Layout(
        title=first(Topic.TITLE),
        year=first(Topic.YEAR),
        surname=first(Topic.SURNAME),
        email=first(Topic.EMAIL, Content.EMAILS),
        sent=first(Topic.SENT, Content.MOMENTS),
        vetoes=first(Topic.VETO),
    )
    people = [c for c in columns if c.topic is Topic.MEMBER and _can_label(c)]
    layout.member = next((c for c in people if c.content is not Content.EMAILS), None)
    stamped = layout.sent is not None and layout.sent.topic is Topic.SENT
    layout.is_form = stamped or bool(layout.email)
    if name := first(Topic.NAME):
        rated = any(column.topic is Topic.SCORE for column in columns)
        if layout.member is None:
            layout.member = name
        elif layout.title is None and rated and not layout.is_form:
            layout.title = name
    return layout


def _can_label(column: Column) -> bool:
    """A column of scores under "Your Name" is about a film, but ids and years are numbers."""
    if not column.sample:
        return False
    if column.topic in {Topic.YEAR, Topic.SENT, Topic.VETO} or column.is_text:
        return True
    one_word = " " not in column.heading.text or column.at == 0
    return one_word and column.topic in {Topic.TITLE, Topic.MEMBER, Topic.NAME}


def _may_answer(column: Column, layout: Layout, hints: Hints) -> bool:
    name = column.heading.subject.casefold()
    if column.topic in {Topic.SCORE, Topic.MINE} and layout.title:
        return True  # so that a score that cannot be read is refused, and not passed over
    if column.is_text:
        return False
    if column.is_named(hints.keep):
        return True
    # A "note" is a score in French and German, and a remark in English.
    if name == "note" or (name == "rank" and layout.title and layout.member):
        return bool(column.sample)
    film = column.topic is Topic.MEMBER and bool(column.sample)
    return film or column.topic in _ANSWERING


def _settle_shape(layout: Layout, table: Table, texts: list[Column], hints: Hints) -> bool:
    """Decide what rows and columns stand for. Return False if nobody answered anything."""
    answers = [column for column in layout.answers if column.sample]
    rated = any(map(sifting.is_rating, answers))
    unnamed = [c for c in texts if c.topic in {Topic.OTHER, Topic.QUESTION}]
    asked = layout.is_form or layout.sent or _has_people(layout.member, texts)
    people_first = asked and layout.member is table.columns[0]
    if layout.title and not answers and (layout.is_form or people_first):
        texts = [layout.title, *texts]
        layout.title = None
    chosen = layout.title is None and (asked or any(column.heading.place for column in texts))
    if chosen and (lists := sifting.choice_columns(texts, answers, hints, is_form=layout.is_form)):
        layout.shape, layout.answers = Shape.LISTS, lists
        layout.member = layout.member or _names([c for c in unnamed if c not in lists])
        return True
    if not answers:
        return False
    if layout.title is None and rated and len(answers) == 1:
        _find_titles(layout, unnamed, table)
    if layout.title is None:
        _settle_sides(layout, table, unnamed, hints)
    elif layout.member:
        layout.shape = Shape.LONG
    elif hints.members == "rows":
        layout.shape, layout.member, layout.title = Shape.DOWN, layout.title, None
    else:
        layout.shape = Shape.LONG if layout.email and rated else Shape.ACROSS
    return True


def _has_people(names: Column | None, beside: list[Column]) -> bool:
    """Beside "Book series", a "Name" is a book's. Beside "Vote", it is a voter's."""
    if names is None:
        return False
    voting = any(column.topic is Topic.SCORE or "?" in column.heading.text for column in beside)
    return names.topic is Topic.MEMBER or voting or are_people(names.sample)


def _find_titles(layout: Layout, unnamed: list[Column], table: Table) -> None:
    """Find what a lone rating column rates."""
    if layout.member and layout.member.topic is Topic.NAME and not layout.is_form:
        layout.title, layout.member = layout.member, None
    elif unnamed or not (layout.member or layout.is_form):
        layout.title = (unnamed or table.columns)[0]
    if layout.title is None or layout.title in layout.answers:
        raise SourceError(_NO_TITLES)


def _settle_sides(layout: Layout, table: Table, unnamed: list[Column], hints: Hints) -> None:
    """Tell whether the rows are members or titles, where no column is called Title."""
    grid = any(column.heading.question is not None for column in layout.answers)
    stamped = layout.sent is not None and layout.sent.at == 0
    label = layout.member or next(iter(unnamed), layout.sent or table.columns[0])
    if label in layout.answers and label.heading.text and max(label.numbers, default=0) <= 10:
        # Nothing but answers: each row is somebody's, unless the headings are the people.
        if are_people([column.heading.subject for column in layout.answers]):
            raise SourceError(_NO_TITLES)
        layout.shape, layout.is_form = Shape.DOWN, True
        return
    answers = [column for column in layout.answers if column is not label]
    across = [whose(column.heading) for column in answers]
    down = [cell for cell in label.cells if cell]
    side = hints.members
    if side is None and (layout.is_form or grid or label.topic is Topic.MEMBER):
        side = "rows"
    if side is None and any(column.topic is Topic.MINE for column in answers):
        side = "columns"
    if side is None and stamped:
        dates = label is layout.sent and any(map(is_person, across))
        side = "columns" if dates else "rows"
    side = side or members_side(across, down, hints)
    if side is None:
        raise which_side(across, down, label.heading.text if label.topic is Topic.NAME else "")
    if side == "columns":
        layout.shape, layout.title, layout.member = Shape.ACROSS, label, None
        layout.answers, layout.is_form = answers, False
        return
    layout.shape = Shape.DOWN
    layout.is_form |= stamped or grid
    if layout.is_form:
        layout.member = layout.member or _names(unnamed)
    else:
        layout.member, layout.answers = label, answers


def _names(columns: list[Column]) -> Column | None:
    """Find a form's names under a heading that we do not know, as in another language."""
    for column in columns:
        names = column.sample
        distinct = len(set(names)) == len(names) and column.at <= 2 and all(column.cells)
        short = all(len(name.split()) <= 3 for name in names)
        if are_people(names) or (distinct and short):
            return column
    return None


def _settle_rating(layout: Layout, hints: Hints) -> None:
    """A table with a column for the rating has just one."""
    ratings = [column for column in layout.answers if sifting.is_rating(column)]
    if layout.shape is Shape.ACROSS and len(layout.answers) == len(ratings):
        layout.shape = Shape.OWN
    if layout.shape not in {Shape.LONG, Shape.OWN}:
        return
    kept = [column for column in layout.answers if column.is_named(hints.keep)]
    layout.answers = kept[:1] or ratings or [c for c in layout.answers if c.sample]
    if len(layout.answers) > 1:
        first, second = layout.answers[:2]
        raise Ambiguity(
            f"Both {first} and {second} look like the rating. Which one counts?",
            *(Choice(c.heading.text, "keep", c.heading.text or str(c)) for c in layout.answers),
        )


def _reason(column: Column) -> str:
    if column.content is Content.MOMENTS and column.at == 0:
        return _REASONS[Topic.SENT]
    if column.topic in _REASONS:
        return _REASONS[column.topic]
    if not column.sample:
        return "empty"
    if column.is_text and column.topic is not Topic.FACT:
        return column.content.value
    return "not a rating"
