"""Limits on what members can ask of the bot, each set above real use."""

from datetime import timedelta

OPTIONS = 200
PARTICIPANTS = 500
PICKS = 5
SLOTS = 25
"""The dates of one round: as many as one of Discord's menus holds."""
NEEDED = 25
FORM_OPTIONS = 5
"""As many as one of Discord's forms holds."""
TITLE_LENGTH = 200
TEXT_LENGTH = 300
CASES = 100
CASES_PER_MEMBER = 10
CASE_DEPTH = 4
DETAILS_LENGTH = 2000
AMENDMENTS = 2
USUAL_QUORUM = 3
CASES_DEALT = 5
OPEN_ROUNDS_PER_CHANNEL = 25
OPEN_ROUNDS_PER_SERVER = 250
AVOIDED_TAGS = 20
CLUBS = 100
CLUB_NAME_LENGTH = 50
BACKLOG = 5000
ITEM_TAGS = 20
ITEM_MINUTES = 100_000
RECORDED_DAYS_AGO = 3650
SHORTEST_STAY = timedelta(minutes=10)
LONGEST_STAY = timedelta(days=1)
SHORTEST_LEAD = timedelta(minutes=10)
SHORTEST_ROUND = timedelta(minutes=1)
LONGEST_ROUND = timedelta(days=60)
FURTHEST_EVENT = timedelta(days=730)
