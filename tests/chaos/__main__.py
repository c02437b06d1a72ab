"""Break both runners while they work, and compare them with a clean replay: `make chaos`."""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.chaos import embedded, kafka

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--stories", type=int, default=3000)
parser.add_argument("--kills", type=int, default=10)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--early-ack", action="store_true", help="break the order of acknowledgement")
options = parser.parse_args()

verdicts = {}
with tempfile.TemporaryDirectory() as scratch:
    size = (options.stories, options.kills, Random(options.seed))
    folder = Path(scratch)
    verdicts["Kafka"] = kafka.run(folder, *size, early_ack=options.early_ack)
    if not options.early_ack:
        verdicts["Embedded"] = embedded.run(folder, *size)
for name, found in verdicts.items():
    print(
        f"{name}: {found.expected:,} records expected; {found.lost:,} lost, "
        f"{found.conflicting:,} conflicting, {found.repeated:,} repeated"
    )
sys.exit(not all(verdict.holds() for verdict in verdicts.values()))
