"""Time for a photo, and state size, as a desk ages: `python -m tests.benchmarks.growth FILE...`.

The files' stories are sent round and round under new ids, each time with another's picture.
"""

import sys
import time
import zlib
from itertools import cycle
from pathlib import Path

from pydantic import TypeAdapter

from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer
from wirelens.streams.stages.captioner import Captioner

AGES, TIMED = (2000, 20_000), 200


def compare(stories):
    looks = cycle([photo.look for story in stories for photo in story.photos if photo.look])
    written, settings = cycle([s for s in stories if s.article.sentences and s.photos]), Settings()

    def fresh(number):
        story = next(written)
        photo = story.photos[0].model_copy(update={"look": next(looks)})
        return story.model_copy(update={"story_id": str(number), "photos": [photo]})

    codec, desk, saved = TypeAdapter(Captioner), Captioner(), []
    for number in range(1, AGES[-1] + 1):
        desk.process(fresh(number), settings)
        if number in AGES:
            saved.append(codec.dump_json(desk))
    desks, seconds = [codec.validate_json(state) for state in saved], [0.0, 0.0]
    for story in map(fresh, range(-TIMED, 0)):  # in turns, so that both meet the same load
        for index, desk in enumerate(desks):
            started = time.perf_counter()
            desk.process(story, settings)
            seconds[index] += time.perf_counter() - started
    young, old = (len(zlib.compress(state, 1)) / 1e6 for state in saved)
    print(
        f"time for a photo: {seconds[1] / seconds[0]:.2f} times; state: {young:.1f} to {old:.1f} MB"
    )


if __name__ == "__main__":
    analyzer = Analyzer(Settings(), Metrics())
    compare([analyzer.analyze(item) for item in Inputs(list(map(Path, sys.argv[1:])))])
