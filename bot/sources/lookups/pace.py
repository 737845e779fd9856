"""When each service may next be asked."""

from dataclasses import dataclass, field
from datetime import datetime

from bot.sources.titles import Title


@dataclass
class Pace:
    """One for all of a process's servers. Each entry is by the service's name."""

    resting_until: dict[str, datetime] = field(default_factory=dict)
    refusing_until: dict[str, datetime] = field(default_factory=dict)
    """After an error, when not even a member who is waiting may ask."""
    asking: set[str] = field(default_factory=set)
    named: dict[tuple[str, str], Title] = field(default_factory=dict)
    """Titles lately found by an id, since a request is run again after each question."""
