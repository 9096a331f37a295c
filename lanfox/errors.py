"""Errors whose text is one sentence written for the user."""


class LanfoxError(Exception):
    """Something failed or is invalid. The command exits with status 1."""


class UsageError(LanfoxError):
    """The user asked for something that can't work. The command exits with status 2."""


class Refused(LanfoxError):
    """A player's action isn't possible now, and changed nothing."""
