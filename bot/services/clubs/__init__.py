"""Clubs: their channels, rosters, backlogs, schedules and history."""
