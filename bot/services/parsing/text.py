"""A line of typed text."""

from bot.errors import Refusal


def check_length(text: str, most: int, what: str) -> str:
    """The text on one line, if it is short enough."""
    text = " ".join(text.split())
    if len(text) > most:
        raise Refusal(f"{what} can be {most} characters long; “{text[:30]}…” has {len(text)}.")
    return text
