"""Whose eyes something is for. All that is shown is worked out from a `Sight`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sight:
    """What one member, or everyone in one channel, may know."""

    holder_id: int
    """The member, or the channel."""
    channels: frozenset[int]
    """Those whose doings are no secret from them."""
    is_member: bool = False

    @classmethod
    def of_channel(cls, channel_id: int, also: frozenset[int] = frozenset()) -> "Sight":
        return cls(channel_id, also | {channel_id})

    @classmethod
    def alone(cls, holder_id: int) -> "Sight":
        """For reading titles against the holder's own and the catalogue's, and no others."""
        return cls(holder_id, frozenset())


@dataclass(frozen=True)
class Access:
    """A server's channels, as one member in one of them finds them."""

    seen: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    """A channel that is in neither set has been deleted, or is an archived private thread."""
    public: frozenset[int] = frozenset()
    """Those that every member sees."""
    alike: frozenset[int] = frozenset()
    """Those that are open to just the same members as this one."""
