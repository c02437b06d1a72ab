"""One photo's keywords and captions, by any method. It changes nothing that the desk knows."""

from dataclasses import dataclass
from functools import cached_property

from wirelens.models.annotation.annotators import ANNOTATORS
from wirelens.models.annotation.blend import blend, blend_features
from wirelens.models.annotation.context_aia import by_each_source
from wirelens.models.annotation.contexts import publisher
from wirelens.models.annotation.keywords import rank_keywords
from wirelens.models.annotation.situation import Situation
from wirelens.models.captioning import composer
from wirelens.models.captioning.candidate import Candidate
from wirelens.models.captioning.captioners import CAPTIONERS, UNCHECKED
from wirelens.models.captioning.file_photo import file_photo
from wirelens.models.captioning.house_style import HouseStyle, house_style
from wirelens.models.captioning.ranker import caption_features, confidences, ranking
from wirelens.models.lessons import Lesson
from wirelens.models.methods import AnnotatorName, CaptionerName
from wirelens.models.online import Table

CHOICES = 4
_KEPT = 30


@dataclass(frozen=True, eq=False)
class Prediction:
    situation: Situation
    story_features: dict[str, dict[str, float]]

    def keywords(self, method: AnnotatorName = "blend") -> list[tuple[str, float]]:
        situation = self.situation
        chances = self._chances if method == "blend" else ANNOTATORS[method](situation)
        sayable = {word: chance for word, chance in chances.items() if situation.may_say(word)}
        return rank_keywords(sayable, situation.photo)

    def captions(self, method: CaptionerName = "composer") -> list[tuple[Candidate, float]]:
        """The suggestion, then its alternatives, each with its confidence."""
        if method == "composer":
            chosen = self._composed
        else:
            chosen = CAPTIONERS[method](self.situation)[:CHOICES]
        sure = confidences(self._features(chosen), self.situation.weights["confidence"])
        return [(c, 0.0 if method in UNCHECKED else p) for c, p in zip(chosen, sure, strict=True)]

    def topics(self) -> list[tuple[int, str, float]]:
        shares = self.situation.sources["topic"].items()
        numbered = ((int(name.partition(":")[2]), share) for name, share in shares)
        return [(topic, self.situation.topics.label(topic), share) for topic, share in numbered]

    def lesson(self) -> Lesson:
        """All that is needed to learn from this photo, whenever its caption comes."""
        situation, table = self.situation, self._ranked[1]
        contexts = [name for source, names in situation.sources.items() for name in names]
        return Lesson(
            look=situation.photo.look,
            contexts=[*(c for c in contexts if not c.startswith("scene:")), self._publisher],
            expected={word: max(1, round(1000 * p)) for word, p in situation.priors.items()},
            by_source=by_each_source(situation) if situation.photo.look else Table.of([], []),
            words=self._words,
            candidates=table.take(range(0, len(table.items), 1 + len(table.items) // _KEPT)),
            suggested=self._features(self._composed[:1]),
        )

    @property
    def _publisher(self) -> str:
        return publisher(self.situation.photo.source)

    @cached_property
    def _words(self) -> Table:
        return blend_features(self.situation, self.story_features)

    @cached_property
    def _chances(self) -> dict[str, float]:
        return blend(self.situation, self._words)

    @cached_property
    def _style(self) -> HouseStyle:
        return house_style(self.situation)

    def _features(self, candidates: list[Candidate]) -> Table:
        return caption_features(self.situation, candidates, self._chances, self._style)

    @cached_property
    def _ranked(self) -> tuple[list[Candidate], Table]:
        candidates = composer.candidates(self.situation, self._chances, self._style)
        table = self._features(candidates)
        order = ranking(table, self.situation.weights["ranker"])
        return [candidates[index] for index in order], table.take(order)

    @cached_property
    def _composed(self) -> list[Candidate]:
        """An editor's caption of the same picture leads; then the best form of each sentence."""
        best: dict[tuple[int, ...], Candidate] = {}
        for candidate in self._ranked[0]:
            best.setdefault(tuple(candidate.draft.sentences[:1]), candidate)
        earlier = file_photo(self.situation)
        chosen = [*([earlier] if earlier else []), *best.values()][: CHOICES - 1]
        return chosen and chosen + composer.likeliest_name(self.situation.photo, self._chances)
