"""The spaCy pipeline: a story's text in, an Article out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeVar

import spacy
from spacy.tokens import Doc, Span, Token
from thinc.api import NumpyOps, set_current_ops

from wirelens.models.errors import ModelError
from wirelens.models.text import sentences
from wirelens.models.text.article import Article, NameKind, Sentence, WordKind
from wirelens.models.text.names import find_names
from wirelens.models.text.paragraphs import clean_headline, one_line, split_paragraphs

_WORD_KINDS: dict[str, WordKind] = {
    "PROPN": "name",
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "modifier",
}
_NEVER_CONTENT = frozenset({"say", "tell", "mr", "mrs", "ms", "mr.", "mrs.", "ms."})
_PARAGRAPHS_PER_BATCH = 64

T = TypeVar("T")


class Reader:
    def __init__(self, pipeline: str | Path) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's matrix product is the faster one
        try:
            self._nlp = spacy.load(pipeline)
        except (OSError, ValueError) as error:
            raise ModelError(f"cannot load the spaCy pipeline {pipeline}: {error}") from error
        if "senter" in self._nlp.disabled:  # it finds sentences at a fraction of the parser's cost
            self._nlp.enable_pipe("senter")
            self._nlp.disable_pipe("parser")
        if not self._nlp.has_pipe("ner") or not self._nlp.has_pipe("tagger"):
            raise ModelError(f"the spaCy pipeline {pipeline} needs a tagger and an ner component")

    def read(self, headline: str, body: str) -> Article:
        """Batches never span stories, so a story reads the same whatever came with it."""
        builder = _Builder()
        if headline := clean_headline(headline):
            builder.add_headline(next(self._parse([headline])), is_flash=not body.strip())
        for paragraph in self._parse(split_paragraphs(body)):
            builder.add_paragraph(paragraph)
        return builder.article()

    def read_caption(self, caption: str) -> dict[str, WordKind]:
        """The content words of an editor's caption."""
        tokens = next(self._parse([one_line(caption)]))
        return {_word(token): kind for token in tokens if (kind := _word_kind(token))}

    def _parse(self, texts: list[str]) -> Iterator[Doc]:
        return iter(self._nlp.pipe(texts, batch_size=_PARAGRAPHS_PER_BATCH))


class _Builder:
    """Collects sentences. Where mentions disagree on a kind or a spelling, the majority wins."""

    def __init__(self) -> None:
        self._sentences: list[Sentence] = []
        self._names: defaultdict[str, Counter[NameKind]] = defaultdict(Counter)
        self._kinds: defaultdict[str, Counter[WordKind]] = defaultdict(Counter)
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add_headline(self, headline: Doc, *, is_flash: bool) -> None:
        # Capitals and missing articles mislead the tagger, so a body's names are trusted instead.
        self._add(headline[:], "headline", prose=is_flash, standalone=True)

    def add_paragraph(self, paragraph: Doc) -> None:
        quoted = False
        for span in sentences.split_sentences(paragraph):
            prose = sentences.is_prose(span)
            standalone = prose and sentences.stands_alone(span, in_quotation=quoted)
            quoted = sentences.ends_in_quotation(span.text, in_quotation=quoted)
            self._add(span, "body", prose=prose, standalone=standalone)

    def article(self) -> Article:
        kinds = _majority(self._kinds)
        spellings = {w: s for w, s in _majority(self._spellings).items() if kinds[w] == "name"}
        return Article(self._sentences, _majority(self._names), kinds, spellings)

    def _add(
        self, span: Span, part: Literal["headline", "body"], *, prose: bool, standalone: bool
    ) -> None:
        if part == "body" and sentences.is_furniture(span.text):
            return
        vote = 2 if prose else 1
        words = []
        for token in span:
            if kind := _word_kind(token):
                word = _word(token)
                words.append(word)
                self._kinds[word][kind] += vote
                if kind == "name":
                    self._spellings[word][token.text] += vote
        names = list(find_names(span)) if prose else []
        for name, name_kind in names:
            self._names[name][name_kind] += 1
        distinct = list(dict.fromkeys(name for name, _ in names))
        self._sentences.append(Sentence(span.text, part, words, distinct, prose, standalone))


def _majority(votes: dict[str, Counter[T]]) -> dict[str, T]:
    return {key: counts.most_common(1)[0][0] for key, counts in votes.items()}


def _word(token: Token) -> str:
    return token.lower_ if token.pos_ == "PROPN" else token.lemma_.lower()


def _word_kind(token: Token) -> WordKind | None:
    letters = token.text.replace(".", "").replace("'", "").replace("’", "")
    if token.is_stop or len(letters) < 2 or not letters.isalpha() or _word(token) in _NEVER_CONTENT:
        return None
    kind = _WORD_KINDS.get(token.pos_)
    return "name" if kind and token.ent_type_ == "NORP" else kind
