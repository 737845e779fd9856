"""Text from files and members, made safe to print."""

import re

# Control codes could drive the terminal, and direction overrides could reorder the line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    """Return the text as one line that a terminal will only display."""
    return _UNSAFE.sub(" ", text)
