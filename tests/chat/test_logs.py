import logging
import string

import aiohttp
import pydantic
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.hosting.logs import Discreet

SECRETS = st.text(string.ascii_letters + string.digits + "_.%-", min_size=20, max_size=70)


def logged(error, token="the-bot-token"):
    failure = (type(error), error, error.__traceback__)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "Round %d failed", (7,), failure)
    return Discreet(token).format(record)


@given(SECRETS)
def test_no_token_or_password_reaches_the_log(secret):
    assert secret not in logged(ValueError(f"Bot {secret}"), token=secret)
    assert secret not in logged(ValueError(f"postgresql://me:{secret}@db/palaver"))
    for route in ("interactions", "webhooks"):
        address = f"https://discord.com/api/v10/{route}/12/{secret}/callback"
        (line,) = logged(aiohttp.ConnectionTimeoutError(address)).splitlines()
        assert secret not in line
        assert "Round 7 failed (ConnectionTimeoutError" in line


def test_a_bug_is_logged_with_its_place_and_without_the_values_that_it_quotes():
    ratings = {"Heat": 4.5}
    try:
        try:
            pydantic.TypeAdapter(dict[str, int]).validate_python(ratings)
        except ValueError as error:
            raise RuntimeError("cannot decide") from error
    except RuntimeError as error:
        text = logged(error)
    assert "test_logs.py" in text
    assert "1 validation error" in text
    assert "RuntimeError: cannot decide" in text
    assert "Heat" not in text
