"""A parameter that a route does not know changes nothing, and a response header says so."""

from collections.abc import Iterator
from urllib.parse import quote

from fastapi import Request
from fastapi.dependencies.models import Dependant
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADER = "Wirelens-Warning"
_NAMED, _LETTERS = 10, 300


class UnknownParameters:
    """Adds the header to any answer of a route, a refusal or a file too."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                for warning in [*_unknown(scope), *scope.get(HEADER, [])]:
                    text = quote(warning[:_LETTERS], " ,:;'", errors="replace")
                    MutableHeaders(scope=message).append(HEADER, text)
            await send(message)

        await self._app(scope, receive, sending)


def warn(request: Request, text: str) -> None:
    request.scope.setdefault(HEADER, []).append(text)


def _unknown(scope: Scope) -> Iterator[str]:
    if dependant := getattr(scope.get("route"), "dependant", None):
        known = set(_parameters(dependant))
        if unknown := [name for name in Request(scope).query_params if name not in known]:
            yield f"unknown parameters were ignored: {', '.join(unknown[:_NAMED])}"


def _parameters(dependant: Dependant) -> Iterator[str]:
    yield from (field.alias for field in dependant.query_params)
    for inner in dependant.dependencies:
        yield from _parameters(inner)
