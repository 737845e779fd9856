"""The events that the bot keeps in a server's list."""

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base, ServerId, Snowflake


class ServerEvent(Base):
    """A night's event in Discord. It is stored before it is made, so that it is made once."""

    __tablename__ = "server_events"

    round_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    """The round that fixed the time. The row outlives it, until the event is taken down."""
    server_id: Mapped[ServerId]
    wanted: Mapped[bool] = mapped_column(default=True)
    event_id: Mapped[Snowflake | None]
    digest: Mapped[str | None]
    """Of what the event says. It is empty while the event is known not to exist."""
