"""The reader of times, for the modules that have yet to import it from `parsing`."""

from bot.services.parsing.times import parse_moment
from bot.services.parsing.zones import parse_zone

__all__ = ["parse_moment", "parse_zone"]
