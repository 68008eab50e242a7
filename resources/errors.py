"""Errors that are shown to the user as one message, with no traceback."""


class ProofsetError(Exception):
    """A failed check, a shortfall or a fault in the outside world."""

    exit_code = 1


class UsageError(ProofsetError):
    """A wrong call, setting or input file."""

    exit_code = 2
