"""Asking a web service politely, and saying when to ask again if it fails."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import TypeVar

import aiohttp
from pydantic import BaseModel, ValidationError

from engine.errors import PalaverError

MAX_REPLY = 8 * 2**20
PAUSE = 60.0
"""Seconds to wait after a passing fault, where the service names no time."""

_LONGEST_PAUSE = 24 * 3600.0
_AGENT = "PalaverBot/0.1 (a Discord bot that helps groups choose films, games and books{})"

Reply = TypeVar("Reply", bound=BaseModel)


class LookUpError(PalaverError):
    """A service gave no usable answer."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """Seconds to leave the service alone, or None if asking again would not help."""


class _Fault(BaseModel):
    code: str


class _Envelope(BaseModel):
    """MediaWiki reports faults in the body of a 200 reply."""

    error: _Fault | None = None


@dataclass(frozen=True)
class Service:
    """One service, reached through the caller's session."""

    session: aiohttp.ClientSession
    name: str
    base_url: str
    contact: str | None
    patience: float
    token: str | None = field(default=None, repr=False)
    """It goes in a header, since an address may be quoted in an error."""

    async def get(self, path: str, shape: type[Reply], **query: str | int) -> Reply:
        headers = {"User-Agent": _AGENT.format(f"; {self.contact}" if self.contact else "")}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        try:
            async with self.session.get(
                self.base_url.rstrip("/") + path,
                params=query,
                headers=headers,
                timeout=aiohttp.ClientTimeout(total=self.patience),
                allow_redirects=False,
                raise_for_status=False,
            ) as response:
                body = await self._body(response)
            if fault := _Envelope.model_validate_json(body).error:
                raise LookUpError(f"{self.name} answered “{fault.code[:80]}”.", _pause(response))
            return shape.model_validate_json(body)
        except TimeoutError:
            raise LookUpError(f"{self.name} took too long to answer.", PAUSE) from None
        except aiohttp.ClientError as error:
            raise LookUpError(f"{self.name} cannot be reached.", PAUSE) from error
        except ValidationError as error:
            raise LookUpError(f"{self.name} sent a reply that I cannot read.", PAUSE) from error

    async def _body(self, response: aiohttp.ClientResponse) -> bytearray:
        if (status := response.status) != HTTPStatus.OK:
            passing = status in {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS}
            pause = _pause(response) if passing or status >= 500 else None
            raise LookUpError(f"{self.name} answered with status {status}.", pause)
        body = bytearray()
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > MAX_REPLY:
                raise LookUpError(f"{self.name} sent more than {MAX_REPLY // 2**20} MB.")
        return body


def _pause(response: aiohttp.ClientResponse) -> float:
    """Read Retry-After, which holds either seconds or a date."""
    text = response.headers.get("Retry-After", "").strip()
    try:
        seconds = (
            float(text)
            if text.isdecimal()
            else (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, TypeError):
        return PAUSE
    return min(max(seconds, 1.0), _LONGEST_PAUSE)
