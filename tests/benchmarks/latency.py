"""The time from intake to caption, on a stream that arrives at half of capacity."""

import json
import threading
import time
from contextlib import closing

import numpy as np

from tests.commands import wait_for
from tests.stories import arrive
from wirelens.streams.broker.following import Following
from wirelens.streams.broker.publish import Publisher

_ALONE, _BURST, _PACED = 40, 60, 200


def measure(stories, submit, captions):
    """`captions` yields records as they come. Times are in milliseconds."""
    sent, seen = {}, {}

    def listen():
        for record in captions:
            seen.setdefault(record["story_id"], time.monotonic())

    def play(count, interval=0.0):
        names, start = [], time.monotonic()
        for number in range(count):
            story = stories[len(sent) % len(stories)] | {"id": f"timed {len(sent)}"}
            time.sleep(max(start + number * interval - time.monotonic(), 0))
            sent[story["id"]] = time.monotonic()
            names.append(story["id"])
            submit(story | {"photos": story["photos"] or [{"credit": "Wire"}]})
        wait_for(lambda: all(name in seen for name in names), 600)
        return [seen[name] - sent[name] for name in names]

    threading.Thread(target=listen, daemon=True).start()
    alone = np.median([play(1) for _ in range(_ALONE)])
    paced = play(_PACED, 2 * max(play(_BURST)) / _BURST)
    median, slow = np.percentile(paced, [50, 99])
    figures = {"one story alone": alone, "median": median, "99th percentile": slow}
    return {name: round(1000 * x) for name, x in figures.items()} | {
        "ratio": round(float(slow / alone), 1)
    }


def on_desk(stories, desk):
    def captions(lines):
        for line in lines:
            if line == "event: captions":
                yield json.loads(next(lines).removeprefix("data: "))
            elif desk.is_closed:
                return

    with desk.stream("GET", "/v1/events") as events:
        lines = events.iter_lines()
        last = f"timed {_ALONE + _BURST + _PACED - 1}"
        return measure(stories, lambda s: desk.give("stories", s), _until(captions(lines), last))


def on_kafka(stories, room):
    following = Following(room.cluster, ["captions"], {}, from_end=True)

    def captions():
        for _ in range(_ALONE + _BURST + _PACED):
            while not (found := [json.loads(record.value) for _, record in following.poll()]):
                if done.is_set():
                    return
            yield from found

    done = threading.Event()
    with closing(Publisher(room.cluster, room.settings)) as publisher:
        figures = measure(
            stories, lambda story: publisher.send_now([publisher.pack(arrive(story))]), captions()
        )
    done.set()
    return figures


def _until(records, last):
    for record in records:
        yield record
        if record["story_id"] == last:
            return
