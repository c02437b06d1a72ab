"""Real servers, started on loopback for the tests."""

import json
import os
import shutil
import socket
import urllib.parse
import urllib.request
from contextlib import ExitStack, contextmanager

import pytest
from filelock import FileLock

from tests.commands import ROOT, running, wait_for

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for_port(port, process, log):
    def listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    wait_for(listening, 300)


def get(url):
    with _direct.open(url, timeout=30) as response:
        return response.read().decode()


@contextmanager
def kafka(folder):
    require("java", "mvn")
    port, log = free_port(), folder / "kafka.log"
    with ExitStack() as stack:
        with FileLock(folder.parent.parent / "kafka.lock"):  # one test process fetches the jars
            command = (ROOT / "deploy/kafka/start.sh", folder, port, free_port())
            wait_for_port(port, stack.enter_context(running(*command, log=log)), log)
        yield f"127.0.0.1:{port}"


@contextmanager
def prometheus(folder, config):
    """Yields a function from a PromQL query to its result."""
    require("prometheus")
    port, log = free_port(), folder / "prometheus.log"
    (folder / "prometheus.yml").write_text(config)

    def query(expression):
        url = f"http://127.0.0.1:{port}/api/v1/query?query={urllib.parse.quote(expression)}"
        return json.loads(get(url))["data"]["result"]

    flags = [f"--web.listen-address=127.0.0.1:{port}", "--storage.tsdb.path=data"]
    with running("prometheus", "--config.file=prometheus.yml", *flags, log=log, cwd=folder):
        wait_for(lambda: "Server is ready" in log.read_text())
        yield query
