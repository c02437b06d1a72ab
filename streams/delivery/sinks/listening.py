"""Hears what servers answer while a sink sends, and keeps the libraries' logs quiet meanwhile.

Apprise says only whether a message went, and its plugins call `requests` and `smtplib` with no
hook. So those calls are wrapped, once. Outside `listening` the wrappers change nothing.
"""

import logging
import smtplib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

Heard = list[tuple[str, Any]]
"""Each call's name, with its result or its error."""
_heard: ContextVar[Heard | None] = ContextVar("heard", default=None)
_TELLTALES = ("apprise", "httpx", "urllib3.connectionpool", "urllib3.connection")
"""They log addresses, and with them tokens."""


@contextmanager
def listening() -> Iterator[Heard]:
    _silence()
    heard: Heard = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)


@cache
def wrap_clients() -> None:
    from requests import RequestException
    from requests.adapters import HTTPAdapter

    def refuse_after_429(heard: Heard) -> None:
        """Some plugins would sleep and try again, and others go on to their next channel."""
        if any(getattr(answer, "status_code", None) == 429 for _, answer in heard):
            raise RequestException

    _wrap(HTTPAdapter, "send", refuse_after_429)
    for name in ("__init__", "starttls", "login", "sendmail"):
        _wrap(smtplib.SMTP, name, lambda _: None)


def _wrap(owner: type, name: str, check: Callable[[Heard], None]) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def wrapped(*arguments: Any, **options: Any) -> Any:
        if (heard := _heard.get()) is None:
            return original(*arguments, **options)
        check(heard)
        try:
            result = original(*arguments, **options)
        except Exception as error:
            heard.append((name, error))
            raise
        heard.append((name, result))
        check(heard)
        return result

    setattr(owner, name, wrapped)


@cache
def _silence() -> None:
    for name in _TELLTALES:
        logging.getLogger(name).addFilter(lambda _: _heard.get() is None)
