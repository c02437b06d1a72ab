"""A reverse proxy on loopback that ends TLS, as one before a newsroom's server does."""

import asyncio
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, web

from tests.servers import free_port, require

_ONE_HOP = {"connection", "content-length", "keep-alive", "transfer-encoding"}


@contextmanager
def tls_proxy(folder, target):
    """Yields its address. Its certificate is its own, so a client must not check that."""
    require("openssl")
    making = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy -keyout key -out certificate"
    )
    subprocess.run(making.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "certificate", folder / "key")
    port, is_up, is_done = free_port(), threading.Event(), threading.Event()

    async def serve():
        options = {"cookie_jar": DummyCookieJar(), "timeout": ClientTimeout()}
        async with ClientSession(auto_decompress=False, **options) as session:
            server = web.Server(lambda request: _pass_on(session, target, request))
            runner = web.ServerRunner(server, shutdown_timeout=0.1)
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", port, ssl_context=context).start()
            is_up.set()
            await asyncio.to_thread(is_done.wait)
            await runner.cleanup()

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    assert is_up.wait(30)
    try:
        yield f"https://127.0.0.1:{port}"
    finally:
        is_done.set()
        thread.join()


async def _pass_on(session, target, request):
    headers = [*_end_to_end(request.headers), ("X-Forwarded-Proto", "https")]
    url, body = f"{target}{request.raw_path}", await request.read()
    async with session.request(request.method, url, headers=headers, data=body or None) as answer:
        response = web.StreamResponse(status=answer.status, headers=_end_to_end(answer.headers))
        with suppress(ClientError, ConnectionError):  # either end may leave an event stream
            await response.prepare(request)
            async for chunk in answer.content.iter_any():
                await response.write(chunk)
        return response


def _end_to_end(headers):
    return [(name, value) for name, value in headers.items() if name.lower() not in _ONE_HOP]
