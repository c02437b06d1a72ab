"""A worker's memory over a long backlog: `python -m tests.benchmarks.soak FILE... [--stories N]`.

The files' stories go round under new ids, at 100 a day, so the window is full after 3,000.
"""

import argparse
import json
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import fmean

from tests import servers
from tests.benchmarks.resources import samples
from tests.commands import wirelens, write_lines
from tests.streams.broker.newsroom import Newsroom


def soak(files, count, folder):
    lines, start = (
        wirelens("convert", *files).stdout.split("\n")[:-1],
        datetime(2031, 1, 1, tzinfo=UTC),
    )
    stories = (
        json.loads(line)
        | {"id": str(n), "published": (start + timedelta(days=n / 100)).isoformat()}
        for n, line in zip(range(count), cycle(lines))
    )
    tenths, done = defaultdict(list), 0
    with servers.Kafka(folder) as broker:
        room = Newsroom(broker.address, folder)
        room.publish(write_lines(folder / "wire.jsonl", stories))
        with room.worker() as worker:
            servers.wait_for_port(worker.metrics_port, worker, room.log)
            while done < count:
                time.sleep(1)
                metrics = servers.get(f"http://127.0.0.1:{worker.metrics_port}/metrics")
                done = samples(metrics, "wirelens_stories_total", "stage").get("relations", 0)
                (resident,) = samples(metrics, "process_resident_memory_bytes", None).values()
                tenths[min(10 * done // count, 9)].append(resident / 2**20)
    means = [fmean(tenths[tenth]) for tenth in range(10)]
    print("Resident MB in each tenth:", *(round(mean) for mean in means))
    print(f"Peak {max(map(max, tenths.values())):.0f} MB")
    print(f"The last tenth against the second: {means[9] / means[1] - 1:+.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--stories", type=int, default=50_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        soak(options.files, options.stories, Path(scratch))
