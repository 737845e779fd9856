"""The bot with a safeguard taken out, to show that the checks can fail."""

from unittest.mock import AsyncMock, patch

from benchmarks.loopback.child import palaver


def never_look_before_posting() -> None:
    with patch("bot.chat.delivery.outbox.Outbox._search", AsyncMock(return_value=None)):
        palaver()
