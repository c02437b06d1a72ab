import socket

import pytest
from apprise.plugins.slack import NotifySlack
from apprise.url import URLBase

from tests.streams.delivery.receivers import SECRET, Mailbox, chat


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A plugin with a fixed host must never reach it. Nor need a mock be spared."""
    resolve, strays = socket.getaddrinfo, []

    def guarded(host, *more, **options):
        if host not in ("127.0.0.1", "localhost"):
            strays.append(host)
            raise OSError("not on loopback")
        return resolve(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setattr(socket, "getfqdn", lambda *_: "wire.example")
    monkeypatch.setattr(URLBase, "throttle", lambda *_, **__: None)
    monkeypatch.setattr("wirelens.streams.delivery.sender.IDLE_SECONDS", 0.02)
    monkeypatch.setenv("no_proxy", "*")
    yield
    assert strays == []


@pytest.fixture
def slack(monkeypatch):
    with chat(f"/services/T000/B000/{SECRET}") as server:
        monkeypatch.setattr(NotifySlack, "webhook_url", f"{server.url}/services")
        yield server


@pytest.fixture
def hook():
    with chat() as server:
        yield server


@pytest.fixture
def mailbox():
    with Mailbox().open() as box:
        yield box
