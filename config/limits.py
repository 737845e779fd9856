"""Limits on what members can ask of the bot, each set above real use."""

from datetime import timedelta

OPTIONS = 200
PARTICIPANTS = 500
PICKS = 5
TITLE_LENGTH = 200
TEXT_LENGTH = 300
CASES = 100
CASES_PER_MEMBER = 10
CASE_DEPTH = 4
OPEN_ROUNDS_PER_CHANNEL = 25
OPEN_ROUNDS_PER_SERVER = 250
AVOIDED_TAGS = 20
SHORTEST_ROUND = timedelta(minutes=1)
LONGEST_ROUND = timedelta(days=60)
FURTHEST_EVENT = timedelta(days=730)
