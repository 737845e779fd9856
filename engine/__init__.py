"""A round goes in and a verdict comes out, with no I/O, clock, SQL or Discord."""

from engine.answer import Answer
from engine.decide import choose, decide
from engine.errors import PalaverError, RoundError
from engine.knowledge import Knowledge, learn
from engine.methods import AGGREGATORS, METHODS
from engine.motions.decide import Outcome, decide_motion, next_case
from engine.motions.format import JudgedCase, Motion
from engine.parse import parse_motion, parse_round
from engine.public.pitch import Pitch, best_argument
from engine.public.view import PublicView
from engine.round import Case, Item, Member, PastRound, Reason, Round, Style
from engine.social.ledger import Entry, Ledger, fold
from engine.taste.questions import next_question, questions, questions_for
from engine.taste.suggestions import shortlist, suggest
from engine.verdict import Verdict, entries
from engine.why import why

__all__ = [
    "AGGREGATORS",
    "METHODS",
    "Answer",
    "Case",
    "Entry",
    "Item",
    "JudgedCase",
    "Knowledge",
    "Ledger",
    "Member",
    "Motion",
    "Outcome",
    "PalaverError",
    "PastRound",
    "Pitch",
    "PublicView",
    "Reason",
    "Round",
    "RoundError",
    "Style",
    "Verdict",
    "best_argument",
    "choose",
    "decide",
    "decide_motion",
    "entries",
    "fold",
    "learn",
    "next_case",
    "next_question",
    "parse_motion",
    "parse_round",
    "questions",
    "questions_for",
    "shortlist",
    "suggest",
    "why",
]
