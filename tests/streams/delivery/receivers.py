"""Receivers on loopback, and invented alerts for them."""

import email
import email.policy
import itertools
import json
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from aiosmtpd.controller import Controller

from tests.servers import free_port
from tests.web_server import web_server
from wirelens.streams.delivery.dispatcher import Dispatcher
from wirelens.streams.delivery.knowledge import OnDisk
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.records.outputs import Alert, Breaking, Quote, Stated
from wirelens.streams.settings import Settings

SECRET = "s3cretT0ken"
SLACK_URL = f"slack://T000/B000/{SECRET}"
# From Slack's pages on the errors of incoming webhooks and on rate limits.
OK = 200, {}, b"ok"
INVALID = 400, {}, b"invalid_payload"
ARCHIVED = 410, {}, b"channel_is_archived"
BROKEN = 500, {}, b"rollup_error"
_numbers = itertools.count()


def limited(retry_after):
    return 429, {"Retry-After": str(retry_after)}, b"rate_limited"


@contextmanager
def chat(path="/hook"):
    """It gives the answers in `script` first. `taken` has what it has accepted."""

    def answer(request):
        server.times.append(time.time())
        payload = json.loads(request.body)
        reply = server.script.pop(0) if server.script else OK
        reply = reply() if callable(reply) else reply
        is_slack = path.startswith("/services")
        if is_slack and not (payload.get("text") or payload.get("attachments")):
            reply = 400, {}, b"no_text"
        if reply == OK:
            server.taken.append(payload["attachments"][0] if is_slack else payload)
        return reply

    with web_server({path: answer}) as server:
        server.script, server.taken, server.times = [], [], []
        server.titles = lambda: [one["title"] for one in server.taken]
        server.address = server.url.replace("http", "json") + path
        yield server


class Mailbox:
    """A real mail server. `refusals` has the replies that an address gets first."""

    def __init__(self):
        self.port, self.mails, self.refusals = free_port(), [], {}

    def url(self, to="desk@wire.example"):
        return f"mailto://127.0.0.1:{self.port}?from=wirelens@wire.example&to={to}"

    @contextmanager
    def open(self):
        controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals.get(address):
            return self.refusals[address].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def dispatching(folder, *notify, knowledge=None, **settings):
    metrics, settings = Metrics(), Settings(notify=list(notify), **settings)
    with closing(Dispatcher(folder, settings, metrics, knowledge or OnDisk(folder))) as dispatcher:
        dispatcher.sample = metrics.registry.get_sample_value
        yield dispatcher


def report(headline, names=("Arle Steel", "Dunmore Foods"), *, kind=None, **fields):
    """A first report of high severity, from a story of its own."""
    number = next(_numbers)
    story, stream = fields.pop("story", f"story-{number}"), fields.pop("stream", Breaking)
    quote = Quote(story_id=story, sentence=fields.pop("quote", f"{headline}, it said on Monday."))
    action, _, stage = fields.pop("act", "").partition(" ")
    said = {"actor": names[0], "target": names[-1], "phrase": "", "amount": None, **dict(quote)}
    usual = {
        "time": datetime.now(UTC),
        "desk": "default",
        "alert_id": f"alert-{number}",
        "status": "firing",
        "kind": kind or ("first_report" if stream is Breaking else "surge"),
        "label": "deal",
        "score": 8,
        "severity": "high",
        "evidence": [quote, *(Quote(story_id=s, sentence="Also.") for s in fields.pop("also", ()))],
        "statement": Stated(action=action, stage=stage or "done", **said) if action else None,
    }
    return stream(headline=headline, entities=list(names), **usual | fields).stamped(number)


def surge(headline, *names, **fields):
    return report(headline, *names, stream=Alert, **fields)


def ended(alert, status="retracted", killed=None):
    """As the learners end it: a surge loses the quotes of the story that was killed."""
    killed = killed or alert.evidence[0].story_id
    is_cut = isinstance(alert, Alert) and status == "retracted"
    evidence = [one for one in alert.evidence if not is_cut or one.story_id != killed]
    return alert.model_copy(update={"status": status, "evidence": evidence}).stamped(0)
