"""Lists as people type and paste them, and the ways in which one could be meant.

Each rule works on a mask: a copy of the line in which quotes, brackets, links and known titles
are blanked out, so that nothing inside them is taken for a separator.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.sources import list_marks as marks
from bot.sources.titles import distinct, normalise

Reading = list[str]

_BLANK = "\0"
_SURELY_A_LIST = 5
"""No title is made of this many parts."""
_LONGEST_TITLE = 200


@dataclass(frozen=True)
class _Text:
    """A stretch of a line, with its mask."""

    text: str
    mask: str

    def __getitem__(self, part: slice) -> "_Text":
        return _Text(self.text[part], self.mask[part])

    def blank(self, spans: Iterable[tuple[int, int]]) -> "_Text":
        mask = list(self.mask)
        for start, end in spans:
            mask[start:end] = _BLANK * (end - start)
        return _Text(self.text, "".join(mask))

    def spans(self, pattern: re.Pattern[str]) -> list[tuple[int, int]]:
        return [found.span() for found in pattern.finditer(self.mask)]

    def cut(self, spans: Iterable[tuple[int, int]]) -> list["_Text"]:
        """What lies between the spans."""
        edges = pairwise([(0, 0), *spans, (len(self.text), 0)])
        parts = (self[end:start] for (_, end), (start, _) in edges)
        return [part.trimmed() for part in parts if part.text.strip()]

    def split(self, pattern: re.Pattern[str]) -> list["_Text"]:
        return self.cut(self.spans(pattern))

    def trimmed(self) -> "_Text":
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def without(self, pattern: re.Pattern[str]) -> "_Text":
        """With a match at either end taken off."""
        return next(iter(self.cut(self.spans(pattern)[:1])), self)


_Ways = list[list[_Text]]


def readings(text: str, *, one_a_line: bool = False, known: Iterable[str] = ()) -> list[Reading]:
    """Each list that the text could mean, the likeliest first. There is one if it is clear.

    `one_a_line` is for a form that asked for that. `known` titles are never split.
    """
    lines, keys = _lines(text), frozenset(map(_key, known))
    ways = _one_line(lines[0], keys, one_a_line) if len(lines) == 1 else _many_lines(lines, keys)
    runs_on = len(lines) == 1
    ways = [each for way in ways for each in (_suggested(way, keys, runs_on=runs_on), way)]
    tidied = (tuple(distinct(filter(None, map(_tidy, way)))) for way in ways)
    return [list(way) for way in dict.fromkeys(tidied) if way] or [[]]


def could_be_titles(text: str) -> set[str]:
    """The stretches that would be split or cut short, unless they are known to be one title."""
    lines = _lines(text)
    spans = _stretches(lines[0]) if len(lines) == 1 else ()
    parts = (part for line in list_entries(lines) for part in (line, *marks.ANY_GAP.split(line)))
    return {lines[0][start:end] for start, end in spans} | set(
        filter(marks.SUGGESTING.fullmatch, parts)
    )


def list_entries(lines: Iterable[str]) -> list[str]:
    """Return the lines of a list without their bullets, numbering, blanks and code fences."""
    tidied = (" ".join(line.split()) for line in lines)
    entries = (
        line[mark.end() :] if (mark := marks.BULLET.match(line)) else line for line in tidied
    )
    return [entry for entry in entries if entry]


def _suggested(entries: Reading, known: frozenset[str], *, runs_on: bool) -> Reading:
    """The title in "what about Brazil?". In "how about Heat, Up?", the question `runs_on`."""
    titles, is_asking = [], False
    for entry in entries:
        title = entry
        if _key(entry) not in known:
            if found := marks.SUGGESTING.fullmatch(entry):
                title, is_asking = found["title"], runs_on
            elif is_asking:
                title = entry.rstrip("?")
        titles.append(title)
        is_asking &= not entry.endswith("?")
    return titles


def _lines(text: str) -> list[str]:
    lines = (line.strip() for line in marks.NOISE.sub("", text).splitlines())
    return [line for line in lines if line and not marks.FILLER.fullmatch(line)]


def _many_lines(lines: Sequence[str], known: frozenset[str]) -> list[Reading]:
    if not all(map(marks.HEADING.fullmatch, lines)):
        lines = [*(line for line in lines[:-1] if not marks.HEADING.fullmatch(line)), lines[-1]]
    if len(lines) == 1:  # Under a heading, and so perhaps a whole list.
        return _one_line(lines[0], known, True)
    lines = [marks.YEAR_COLUMN.sub(r" (\1)", line) for line in _with_their_links(lines)]
    bare = _unnumbered(lines) or [next(iter(list_entries([line])), "") for line in lines]
    marked = [entry for line, entry in zip(lines, bare, strict=True) if entry != _tidy_spaces(line)]
    if bare and (joined := marks.LAST_LINE.match(bare[-1])):
        bare[-1] = bare[-1][joined.end() :]
    if 2 <= len(marked) < len(bare) <= len(marked) + 2 and not marks.BULLET.match(lines[0]):
        return [marked, bare]  # The other lines may be chat around the list.
    parts = [_by_commas(_masked(entry, known), False)[0] for entry in bare]
    if any(len(each) >= _SURELY_A_LIST for each in parts):
        return [bare, [part.text for each in parts for part in each]]
    return [bare]


def _with_their_links(lines: Sequence[str]) -> list[str]:
    """Where titles and links take turns, each link belongs to the title above it."""
    is_link = [bool(marks.LINK.fullmatch(line)) for line in lines]
    if len(lines) >= 4 and is_link == [False, True] * (len(lines) // 2):
        return [f"{title} {link}" for title, link in zip(lines[::2], lines[1::2], strict=True)]
    return list(lines)


def _unnumbered(lines: Sequence[str]) -> list[str] | None:
    """Counting marks too weak to trust on one line, such as "1 -" or "a)", if all lines count."""
    found = [marks.COUNTED.match(line) for line in lines]
    counted = [mark for place, mark in enumerate(found, 1) if mark and _place(mark) == place]
    return [mark.string[mark.end() :] for mark in counted] if len(counted) == len(lines) else None


def _place(mark: re.Match[str]) -> int:
    sign = next(filter(None, mark.groups())).lower()
    return int(sign) if sign.isdecimal() else ord(sign) - ord("a") + 1


def _one_line(typed: str, known: frozenset[str], one_a_line: bool) -> list[Reading]:
    if marks.BRACKETED.fullmatch(typed) and marks.COMMA.search(typed):
        typed = typed[1:-1].strip()
    line = _masked(typed, known).without(marks.LEAD_IN)
    ways = _by_any_rule(line, one_a_line)
    if (rest := line.without(marks.DOUBTFUL_LEAD_IN)) != line:
        lists = [way for way in _by_any_rule(rest, one_a_line) if len(way) > 1]
        ways = [*lists, ways[0]] if lists else ways
    return [[part.text for part in way] for way in ways]


def _by_any_rule(line: _Text, one_a_line: bool) -> _Ways:
    for rule in (_by_numbers, _by_bullets):
        if len(parts := rule(line)) > 1:
            return [[part.without(marks.TRAILING_WORD) for part in parts]]
    line = line.without(marks.LEADING_BULLET)
    rules: list[Callable[[_Text, bool], _Ways]] = [_by_semicolons, _by_commas, _by_words, _by_gaps]
    ways = (rule(line, one_a_line) for rule in rules)
    return next((each for each in ways if max(map(len, each)) > 1), [[line]])


def _masked(typed: str, known: frozenset[str]) -> _Text:
    line = _Text(typed, typed)
    for pattern in (marks.LINK, marks.QUOTED, marks.BRACKETED, marks.SET_PHRASE):
        line = line.blank(line.spans(pattern))
    stretches = _stretches(typed) if known else ()
    line = line.blank(span for span in stretches if _key(typed[slice(*span)]) in known)
    return line.blank(line.spans(marks.BINDING_COMMA))


def _key(title: str) -> str:
    """Punctuation counts here: that there is a "Big Fish" says nothing of "Big, Fish"."""
    return "".join([normalise(title), *(sign for sign in title if sign in ",;/|")])


def _stretches(line: str) -> Iterator[tuple[int, int]]:
    """Each run of two to four parts between anything that might separate."""
    gaps = [(0, 0), *(gap.span() for gap in marks.ANY_GAP.finditer(line)), (len(line), 0)]
    for place, (_, start) in enumerate(gaps):
        for end, _ in gaps[place + 2 : place + _SURELY_A_LIST]:
            if end - start <= _LONGEST_TITLE:
                yield start, end


def _by_numbers(line: _Text, pattern: re.Pattern[str] = marks.COUNTED_WITHIN) -> list[_Text]:
    """Such as "1. Heat 2. Alien". The numbers must count up from the start of the line."""
    found: list[re.Match[str]] = []
    brackets_shown = marks.LINK.sub(lambda link: _BLANK * len(link[0]), line.text)
    for mark in pattern.finditer(brackets_shown):
        if _place(mark) == _place(found[-1]) + 1 if found else not mark.start():
            found.append(mark)
    are_initials = len(found) == 2 and line.text[0].isalpha() and line.text[1] == "."
    return [line] if are_initials else line.cut(mark.span() for mark in found)


def _by_bullets(line: _Text) -> list[_Text]:
    """Discord puts a list that is pasted into a command on one line, bullets and all."""
    if (first := line.text[:1]) and first in marks.DASHES and line.text[1:2].isspace():
        return line.split(re.compile(rf"(?:^|\s){re.escape(first)}\s"))
    return line.split(marks.DIVIDER)


def _by_semicolons(line: _Text, _one_a_line: bool) -> _Ways:
    parts = _last_of_several(line.split(marks.SEMICOLON))
    within_words = line.blank(line.spans(marks.TIGHT_SEMICOLON))
    if within_words != line and marks.SPACED_STOP.search(within_words.mask):
        others = within_words.split(marks.SEMICOLON)
        return [others if len(others) > 1 else _by_commas(within_words, False)[0], parts]
    return [parts]


def _by_commas(line: _Text, one_a_line: bool) -> _Ways:
    ways: _Ways = []
    for each in _with_numbers(line):
        titled = each.blank(span for span in each.spans(marks.DOUBTFUL_COMMA))
        if titled != each:
            ways.append(_last_of_several(titled.split(marks.COMMA)))
        parts = each.split(marks.COMMA)
        ways += _with_last_pair(parts) if titled == each else [_last_of_several(parts)]
    if one_a_line and len(ways[0]) < _SURELY_A_LIST and not _is_plainly_a_list(line, ways[0]):
        ways.append([line])
    return ways


def _is_plainly_a_list(line: _Text, parts: Sequence[_Text]) -> bool:
    """Every part is in quotes or is an amount, or the last is brought in by ", or"."""
    are_amounts = all(marks.AMOUNT.match(part.text) for part in parts)
    return are_amounts or _are_quoted(parts) or ", or " in line.mask


def _are_quoted(parts: Sequence[_Text]) -> bool:
    """Or else links, or known titles."""
    return all(set(part.mask) == {_BLANK} for part in parts)


def _with_numbers(line: _Text) -> list[_Text]:
    """The line with commas inside numbers blanked, and as it is if they might separate."""
    runs = [run for run in marks.DIGITS.finditer(line.mask) if marks.NUMBER.fullmatch(run[0])]
    numbered = line.blank(run.span() for run in runs)
    sure = line.blank(run.span() for run in runs if ",0" in run[0])
    if marks.SPACED_STOP.search(line.mask):
        return [numbered]
    has_words = numbered.mask.strip(_BLANK) and "," not in numbered.mask
    return [numbered] if has_words or sure == numbered else [numbered, sure]


def _with_last_pair(parts: list[_Text]) -> _Ways:
    """The last part of "Heat, Alien or Up" may be two, as that of "Heat, Love or Money" is not."""
    if len(parts) < 2:
        return [parts]
    *first, last = parts
    if (plain := _last_of_several(parts)) != parts:
        is_long = len(last.text.split()) > 4 and last.text.islower() and last.text.startswith("and")
        return [parts, plain] if is_long else [plain]
    pair = last.without(marks.FULL_STOP).split(marks.OR)
    if len(pair) > 1 and all(part.text.islower() for part in parts[1:]):
        return [[*first, *pair]]  # With no capitals, nothing speaks for a title.
    if len(pair) == 1 and not any(part.spans(marks.AND) for part in first):
        pair = last.without(marks.FULL_STOP).split(marks.AND)
        if all(part.text[0].isupper() for part in parts) and pair[-1].text[0].islower():
            return [parts]
    return [[*first, *pair], parts] if len(pair) > 1 else [parts]


def _last_of_several(parts: list[_Text]) -> list[_Text]:
    """Without the "or" before the last part, nor an "etc." after it."""
    if len(parts) < 2:
        return parts
    first, *rest = (
        part for part in parts if not marks.ETC.fullmatch(part.mask) or part is parts[0]
    )
    bare = [part.without(marks.LEADING_WORD) for part in rest]
    stop = marks.FULL_STOP if bare != rest else marks.LAST_STOP
    return [first, *bare[:-1], *(last.without(stop) for last in bare[-1:])]


def _by_words(line: _Text, one_a_line: bool) -> _Ways:
    for pattern in (marks.OR, marks.SPACED_SLASH, marks.VERSUS, marks.SLASH):
        if len(parts := line.without(marks.FULL_STOP).split(pattern)) < 2:
            continue
        is_answers = all(marks.ANSWER.fullmatch(part.text) for part in parts)
        if is_answers or line.text.lower().startswith("either "):
            return [[parts[0].without(marks.EITHER), *parts[1:]]]
        if (len(parts) > 2 and pattern is not marks.SLASH) or _are_quoted(parts):
            return [parts]
        if len(parts) > 2 or not (one_a_line and pattern in (marks.SLASH, marks.VERSUS)):
            return [parts, [line]]
    return [[line]]


def _by_gaps(line: _Text, _one_a_line: bool) -> _Ways:
    """What is left of one a line when the line breaks have become spaces."""
    for pattern in marks.WHOLE_ENTRIES:
        found = [entry.span(1) for entry in pattern.finditer(line.text)]
        if len(found) > 1 and not line.cut(found):
            return [[line[start:end] for start, end in found]]
    if (
        marks.BEFORE_AN_EMOJI.match(line.mask)
        and len(parts := line.split(marks.BEFORE_AN_EMOJI)) > 1
    ):
        return [parts, [line]]
    gaps = [_by_numbers(line, marks.BARE_COUNT), *map(line.split, marks.DOUBTFUL_GAPS)]
    return next(([parts, [line]] for parts in gaps if len(parts) > 2), [[line]])


def _tidy_spaces(text: str) -> str:
    return " ".join(text.split())


def _tidy(entry: str) -> str:
    entry = _tidy_spaces(entry).strip(",;，、； ")
    quoted = marks.QUOTED.match(entry)
    if quoted and marks.AFTER_A_TITLE.fullmatch(rest := entry[quoted.end() :]):
        return quoted[0][1:-1].strip(", ") + rest
    return entry
