"""The installed command, run as a user runs it."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
WIRELENS = Path(sys.executable).with_name("wirelens")


def wirelens(*arguments, status=0, env=None, **options):
    done = subprocess.run(
        [WIRELENS, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=600,
        **options,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def running(*command, log, env=None, **options):
    """A background process, ended by its own id when the block ends."""
    with log.open("ab") as file:
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=file,
            stderr=file,
            env=os.environ | (env or {}),
            **options,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def wait_for(condition, seconds=180, what=""):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting {what}"
        time.sleep(0.1)
    return result


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.jsonl")}


def write_lines(path, stories):
    path.write_text("".join(json.dumps(story) + "\n" for story in stories))
    return path
