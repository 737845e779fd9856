"""The marks that part the entries of a typed list, and those that only look as if they did."""

import re

_MONTH = (
    r"(?i:jan(?:uary?)?|feb(?:ruary?)?|m[aä]r(?:ch|z)?|apr(?:il)?|ma[yi]|jun[ei]?|jul[yi]?"
    r"|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\b\.?"
)
_WEEKDAY = r"(?i:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?i:day)?\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?\b"
_CLOCK = r"\d{1,2}(?::\d\d| ?(?i:[ap]m)\b)"
_SUFFIX = r"(?:(?i:inc|ltd|llc|jr|sr|esq)\b\.?|D\.C\.|M\.D\.|P\.I\.)"
_PART_END = r"(?=\s*(?:$|[,;\0]))"
_PART_START = r"(?:^|(?<=[,;])|(?<=[,;] ))"
_PICTURE = r"[\u2600-\u27bf\u2b50\U0001f000-\U0001faff]"
_EMOJI = rf"(?:<a?:\w+:\d+>|:[a-zA-Z]\w+:|{_PICTURE}(?:{_PICTURE}|[\ufe0f\u200d])*+)"
_OR = "or|OR|oder|ou|или"
_QUOTES = ('""', "“”", "„“", "«»", "「」", "''", "‘’")
_QUOTED = "|".join(rf"{a}(?=\S)[^{a}{b}]{{1,300}}{b}" for a, b in map(tuple, _QUOTES))
_NOT_A_DATE = rf"(?!\d+\. ?{_MONTH}\s*(?:$|\d|[,;]))"

DASHES = "-*+–—"
NOISE = re.compile("[\0\u200b\u2060\ufeff]|```(?:[a-z]{1,9}(?=\n))?")
LINK = re.compile(r"<?https?://(?:[^\s<>|,;]|[,;](?=[\w%@+-])(?!https?:))+>?", re.IGNORECASE)

# Lines.
BULLET = re.compile(
    rf"(?:> )?(?:(?:[-*+–—→>]|{_NOT_A_DATE}\d{{1,3}}[.)])(?:\s+|$)|[•◦▪‣·●○☐☑]\s*"
    r"|\d\ufe0f?\u20e3\s+)(?:\[[ xX]?\]\s+)?|\[[ xX]?\]\s+|-(?=[^\W\d])|```\w*$"
)
FILLER = re.compile(rf"[-=_*]{{3,}}|{_OR}|vs\.?|\.\.\.|…")
HEADING = re.compile(r"[^:]{1,80}(?<!\d):\**|#{1,3} \S.*|(?i:titles?)(?:\t(?i:year))?")
YEAR_COLUMN = re.compile(r"\t((?:1[89]|20)\d\d)$")
LAST_LINE = re.compile(r"or (?=\S)")
_COUNT = (
    rf"{_NOT_A_DATE}(?:(\d{{1,3}})(?:[.)](?=\s|[^\W\d])|\ufe0f?\u20e3| ?[-–:](?= \D))"
    r"|\((\d{{1,2}}|[a-z])\)"
    r"|(?:#|[Oo]ption )(\d{1,3})(?:[.:](?=\s)|(?= [^\W\d]))|([a-zA-Z])(?:\)|\.(?= ))"
)
COUNTED = re.compile(rf"{_COUNT}|(\d{{1,3}})\t)\s*")
COUNTED_WITHIN = re.compile(rf"(?<![^\s,;]){_COUNT})")

# What is never split.
QUOTED = re.compile(rf"(?<![^\s,;/|])(?:{_QUOTED})(?![^\s,;/|.?])")
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")
SET_PHRASE = re.compile(
    r"\b(?:(?<=\w) or not(?= \w)|(?:ready|like it|believe it) or not|truth or dare|trick or treat"
    r"|dead or alive|now or never|(?:do|ride) or die|(?:all|double) or nothing|rain or shine"
    r"|more or less|(?<=\w) or (?:more|less|fewer|later|earlier|so)(?=\s*(?:$|[,;]))|and/or"
    r"|fish and chips|mac and cheese|bed and breakfast|hide and seek|rock and roll)\b",
    re.IGNORECASE,
)
BINDING_COMMA = re.compile(
    rf",\s*(?:{_SUFFIX}|The|the){_PART_END}"  # Monsters, Inc.; Matrix, The
    rf"|{_PART_START}I, (?=[A-Z]?[a-z]{{2}})(?!(?i:[ivx]+|me|you|we|they)\b)"  # I, Tonya
    rf"|\b{_WEEKDAY}, (?={_MONTH} \d|{_DAY} {_MONTH}|\d+[/.]\d|{_CLOCK}|\d+(?:st|nd|rd|th))"
    rf"|\b(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}), (?=20\d\d\b|{_CLOCK})"
)
DIGITS = re.compile(r"(?<![\d.:])\d[\d.]*+(?:,\d[\d.]*+)+(?!:\d)")
NUMBER = re.compile(r"[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d*)?|\d[\d.]*,\d{1,2}\.?")

AMOUNT = re.compile(r"[$£€¥]?\d")

# Separators.
DIVIDER = re.compile(r"[•◦▪‣●\t]|\s[|·]\s")
SEMICOLON = re.compile("[;；]")
COMMA = re.compile("[,，、،]")
SPACED_STOP = re.compile(r"[,;]\s")
OR = re.compile(rf"\s(?:{_OR}|Or|o)\s")
AND = re.compile(r"\s(?:and|&)\s(?!(?:the|his|her|I|Me)\b)")
VERSUS = re.compile(r"\s(?:vs\.?|versus)\s", re.IGNORECASE)
SPACED_SLASH = re.compile(r"\s/\s?|/\s(?<!\bw/\s)")
SLASH = re.compile(r"(?<=\w[^\W\d])[/|](?=[^\W\d]\w)")
ANY_GAP = re.compile(rf"\s?[,;/|]\s?|\s(?:{_OR}|and|vs\.?|versus|-)\s")
WHOLE_ENTRIES = (
    re.compile(f"({_QUOTED})"),
    re.compile(rf"((?:(?!https?:)[^<]){{0,200}}+{LINK.pattern})", re.IGNORECASE),
    re.compile(r"([^()]{1,200}+\((?:1[89]|20)\d\d\))"),
    re.compile(rf"(?<!\S)({_EMOJI}|<[@#]&?\d+>|@\w+)(?!\S)"),
)

# What may be either.
TIGHT_SEMICOLON = re.compile(r"(?<=\w);(?=\w)")
DOUBTFUL_COMMA = re.compile(
    r"\bThe [A-Z]\w+(?:, the [A-Z]\w+)+"  # The Good, the Bad…
    r"|^[^,]+, and (?=[^,]+$)|, and (?=[^,]+, )"  # An "and" that does not end a list.
    r"|\b(?:Yes|No), (?!(?:no|maybe|or)\b)(?=[a-z])"
)
DOUBTFUL_LEAD_IN = re.compile(
    r"^(?:(?i:what|which|where|when)\b[^,;?]{1,80}\?"
    r"|(?:(?i:films|movies|games|books|ideas|suggestions|vote|poll)|[^,;:]{0,60} [a-z]+):)"
    r"\s(?![,;])"
)
SUGGESTING = re.compile(
    r"(?:(?i:or|and|so|ok|okay|ooh?|hmm+),? )?"
    r"(?:(?:[Ww]hat|[Hh]ow) ?(?:about|'?bout|abt)|[Ww]hy not"
    r"|[Ll]et['’]?s (?:do|watch|play|read|try)"
    r"|(?:[Cc]an|[Cc]ould|[Ss]hall|[Ss]hould) we (?:add|do|watch|play|read|try)"
    r"|[Ii] (?:vote|suggest)(?: for)?"
    r"|(?:maybe|perhaps)(?!,? (?:not|later|next|another)\b)|(?:Maybe|Perhaps)(?=.*\?$))"
    r"(?:[,:]|\.{3}|…)? (?P<title>[^?]{1,200}?)(?:,? (?:then|instead|maybe|too))? ?\?*"
)
"""Chat around a title. With a capital on each word, as in "What About Bob?", it is the title."""
BEFORE_AN_EMOJI = re.compile(rf"(?:^|\s)(?={_EMOJI} ?\w)")
BARE_COUNT = re.compile(r"(?<!\S)(\d{1,2}) (?=[A-Z])")
DOUBTFUL_GAPS = (
    re.compile(r"\s{2,}"),
    re.compile(r"\s(?:[-–+]|and)\s|\.{3}|…"),
    re.compile(r"(?<=[a-z]{3})\.\s"),
)

# Words around the entries.
LEAD_IN = re.compile(r"^(?:options|choices|candidates)\s*:\s", re.IGNORECASE)
LEADING_BULLET = re.compile(f"^(?:{BULLET.pattern})")
LEADING_WORD = re.compile(rf"^(?:{_OR}|and|und|&)\s+(?:maybe\s+)?")
TRAILING_WORD = re.compile(rf"\s(?:{_OR}|/)$")
EITHER = re.compile(r"^either\s", re.IGNORECASE)
FULL_STOP = re.compile(r"(?<=\w[^\W_A-Z])[.?]$")
LAST_STOP = re.compile(r"(?<=\w[^\W_A-Z])\.$")
ETC = re.compile(r"etc\.?|\.\.\.|…")
ANSWER = re.compile("yes|no|maybe|yay|nay|for|against|abstain|heads|tails", re.IGNORECASE)
AFTER_A_TITLE = re.compile(r"(?: \(\d{4}\))?(?: <?https?://\S+)?")
