"""One step of every weight towards an editor's words, and the step back."""

from collections.abc import Mapping

from wirelens.models.online import OnlineWeights
from wirelens.models.photos.captions.ranker import learn_confidence, learn_ranking
from wirelens.models.photos.keywords.blend import learn_words
from wirelens.models.photos.keywords.context_aia import ContextWeights
from wirelens.models.photos.lessons import Steps
from wirelens.models.photos.pending import PendingPhoto
from wirelens.models.photos.photo import EditorWords


def teach(
    online: Mapping[str, OnlineWeights],
    contexts: ContextWeights,
    photo: PendingPhoto,
    editor: EditorWords,
) -> Steps:
    before = {name: model.weights for name, model in online.items()}
    contexts.learn_one(photo.by_source, editor.words)
    learn_words(online["words"], photo.words, editor.words)
    if editor.caption:
        learn_ranking(online["ranker"], photo.candidates, editor.caption)
        learn_confidence(online["confidence"], photo.suggested, editor.caption)
    moved = {
        name: {feature: now - then.get(feature, 0) for feature, now in online[name].weights.items()}
        for name, then in before.items()
    }
    return Steps(moved, (photo.by_source, list(editor.words), contexts.learned))


def unteach(online: Mapping[str, OnlineWeights], contexts: ContextWeights, steps: Steps) -> None:
    """Steps that were taken since stay as they were, though they began from other weights."""
    for name, moved in steps.weights.items():
        weights = online[name].weights  # earlier stories keep this dict, so it must not change
        online[name].weights = {
            feature: w - moved.get(feature, 0) for feature, w in weights.items()
        }
    if steps.contexts:
        contexts.revert(*steps.contexts)
