"""What the bot says no to."""

from engine.errors import PalaverError


class Refusal(PalaverError):
    """A member's request cannot be met. Nothing was changed; the plain-text message says why."""


class NotAllowed(Refusal):
    """The member, or the bot, lacks the right to do that."""


class UnknownName(Refusal):
    """A command's argument names a kind or a club that does not exist."""


class Incomplete(Refusal):
    """Nothing is wrong, but more is needed. A command that has a form opens it at once."""

    remedy = "Fill in the rest"


class NeedsTimeZone(Incomplete):
    """A clock time was given where no time zone is known."""

    remedy = "Give the time zone"


class SetupError(PalaverError):
    """The host has to mend something before the bot can run."""
