"""Errors that a person can act on."""


class PalaverError(Exception):
    """The root of every error whose message is written to be shown as it is."""


class RoundError(PalaverError):
    """A round cannot be decided as given. The message names the field."""
