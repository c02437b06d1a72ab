"""The deliveries routes."""

from fastapi import APIRouter

from wirelens.streams.web.backends.backend import Backend


def routes(backend: Backend) -> APIRouter:
    return APIRouter(prefix="/v1")
