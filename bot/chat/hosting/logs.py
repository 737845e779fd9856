"""A log that says what went wrong and where, and never what a member said."""

import logging
import re
import traceback
from collections.abc import Iterator

from bot.chat.network import TROUBLE
from bot.store.database import Unavailable

# The token in the address of a reply, and the password in a database's.
_IN_ADDRESSES = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'?]+|(://[^/\s:]*:)[^/\s]+(?=@)")


class Discreet(logging.Formatter):
    """Leaves out secrets, the values that errors quote, and tracebacks of outages."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        plain = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        text, error = super().format(plain), record.exc_info[1] if record.exc_info else None
        if isinstance(error, (*TROUBLE, Unavailable)):
            text += (
                f" ({type(error).__name__}: {' '.join(str(error).split())[:300] or 'no answer'})"
            )
        elif error:
            text += "\n" + "".join(_trace(traceback.TracebackException.from_exception(error)))
        return _IN_ADDRESSES.sub(r"\1\2***", text.rstrip().replace(self._token, "***"))


def start(token: str) -> None:
    """Log to standard error: the bot's own news, and only warnings from libraries."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("bot").setLevel(logging.INFO)


def _trace(error: traceback.TracebackException) -> Iterator[str]:
    if cause := error.__cause__ or error.__context__:
        yield from _trace(cause)
    yield from error.stack.format()
    # pydantic and PostgreSQL quote the offending values from the second line on.
    yield "".join(error.format_exception_only()).splitlines()[0] + "\n"
