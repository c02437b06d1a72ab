"""What a user would write instead: stock spaCy on each body, and ResNet-18 on each photo.

Prints the seconds that the loop took, without start-up.
"""

import json
import sys
import time

import numpy as np
import onnxruntime
import spacy
from PIL import Image

stories, pipeline, encoder = sys.argv[1:]
nlp, session = spacy.load(pipeline), onnxruntime.InferenceSession(encoder)
started = time.monotonic()
with open(stories, "rb") as lines:  # noqa: PTH123
    for story in map(json.loads, lines):
        nlp(story["body"])
        for path in filter(None, (photo.get("image") for photo in story["photos"])):
            pixels = np.asarray(Image.open(path).convert("RGB").resize((224, 224)), np.float32)
            session.run(None, {"picture": pixels.transpose(2, 0, 1)[None] / 255})
print(time.monotonic() - started)
