"""Faults that the user can mend. The command line prints them without a traceback."""

from pydantic import ValidationError

_MAX_FAULTS = 5


class UsageError(Exception):
    """A wrong argument or setting. Nothing has been changed."""


class StateError(Exception):
    """The stored state cannot be used or saved."""


class BrokerError(Exception):
    """Kafka cannot be reached, or refuses what is asked of it."""


def explain(error: ValidationError) -> str:
    """Each wrong field and what is wrong with it, on one line."""
    faults = error.errors(include_url=False, include_input=False)[:_MAX_FAULTS]
    return "; ".join(
        f"{'.'.join(map(str, fault['loc'])) or 'the record'}: "
        + fault["msg"].removeprefix("Value error, ")
        for fault in faults
    )
