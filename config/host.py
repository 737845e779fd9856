"""A host's settings, from the environment or a `.env` file."""

import re
from pathlib import Path
from typing import Literal

from pydantic import (
    DirectoryPath,
    Field,
    FilePath,
    HttpUrl,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.errors import PalaverError


class HostSettings(BaseSettings):
    """Each field is the variable `PALAVER_<NAME>`; the token is also `DISCORD_TOKEN`."""

    model_config = SettingsConfigDict(
        env_prefix="PALAVER_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        validate_by_name=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: str = Field(default="palaver.db", repr=False)
    """A SQLite file, or a `postgresql://` address."""
    kinds: DirectoryPath | None = None
    """A folder of further kinds."""
    model: FilePath | None = None
    """A model made by `palaver train`, for the method `latent-vote`."""
    look_ups: bool = True
    contact: str | None = Field(default=None, pattern=r"^[ -~]{1,200}$")
    """The host's address or page, for members in `/help` and for the look-up services."""
    look_up_urls: dict[Literal["wikidata", "open-library", "tmdb"], HttpUrl] = {}
    """Mirrors to ask in place of the services themselves."""
    tmdb_token: SecretStr | None = None
    """TMDB's API Read Access Token, for the posters and descriptions of films that are picked."""
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: list[int] | None = None
    actions_per_minute: int = Field(default=60, ge=1)
    edit_seconds: float = Field(default=2, ge=0)
    """The least time between two edits of an open round's card."""
    lease_seconds: float = Field(default=90, gt=0)
    """How long a process may hold a piece of due work before another may take it."""

    @model_validator(mode="after")
    def _shards_exist(self) -> "HostSettings":
        if not set(self.shard_ids or ()) <= set(range(self.shard_count or 0)):
            raise ValueError("PALAVER_SHARD_IDS must each be below PALAVER_SHARD_COUNT")
        return self

    @property
    def is_reachable(self) -> bool:
        """Whether the contact holds an email address or a page, as Wikimedia asks."""
        return re.search(r"\S@\S+\.\w|https?://\S", self.contact or "") is not None

    def look_up_url(self, source: str) -> str | None:
        return next((str(url) for name, url in self.look_up_urls.items() if name == source), None)

    @property
    def sqlite_file(self) -> Path | None:
        return None if "://" in self.database else Path(self.database).expanduser()


def read_host_settings() -> HostSettings:
    try:
        return HostSettings()
    except ValidationError as error:
        problem = error.errors()[0]
        variable = "".join(f"PALAVER_{part}: ".upper() for part in problem["loc"][:1])
        raise PalaverError(f"{variable}{problem['msg']}.") from None
    except ValueError as error:
        raise PalaverError(f"The settings cannot be read: {error}.") from None
