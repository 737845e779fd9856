"""Text from files and members, made safe to print."""

import re
import sys

# Control codes could drive the terminal, and direction overrides could reorder the line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def printable(text: str) -> str:
    """Return the text as one line that this terminal can display, and will only display."""
    encoding = sys.stdout.encoding or "utf-8"
    return _UNSAFE.sub(" ", text).encode(encoding, "replace").decode(encoding)
