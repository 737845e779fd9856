"""The reader of times, for the modules that have yet to import it from `parsing`."""

from bot.services.parsing.times import parse_length, parse_moment, parse_zone, say_length, zones

__all__ = ["parse_length", "parse_moment", "parse_zone", "say_length", "zones"]
