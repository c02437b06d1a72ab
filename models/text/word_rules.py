"""spaCy's attribute ruler and lemmatizer, asked once for each word and tag.

They are a quarter of the cost of reading. Without a parse their answer depends on the word and its
tag alone, but for a few contractions such as "gonna".
"""

from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

RULES = ("attribute_ruler", "lemmatizer")
_ANSWERS: list[int | str] = ["POS", "LEMMA", "MORPH"]


class WordRules:
    def __init__(self, nlp: Language) -> None:
        """It takes the two components out of the pipeline. It grows as the vocabulary does."""
        self._rules = [nlp.get_pipe(name) for name in RULES]
        self._known: dict[tuple[int, int], list[int]] = {}
        nlp.select_pipes(disable=RULES)
        lemmatizer: Any = self._rules[-1]
        index = lemmatizer.lookups.get_table("lemma_index", {})
        for kind, words in list(index.items()):  # lists, which it would scan for each new word
            index[kind] = frozenset(words)

    def __call__(self, doc: Doc) -> Doc:
        words = map(tuple, doc.to_array(["ORTH", "TAG"]).tolist())
        answers = [self._known.get(word) or self._ask(doc, *word) for word in words]
        table: Any = np.array(answers, np.uint64).reshape(len(doc), len(_ANSWERS))
        return doc.from_array(_ANSWERS, table)

    def _ask(self, doc: Doc, word: int, tag: int) -> list[int]:
        strings = doc.vocab.strings
        alone = Doc(doc.vocab, [strings[word]], tags=[strings[tag]])
        for rule in self._rules:
            alone = rule(alone)
        answer = self._known[word, tag] = alone.to_array(_ANSWERS)[0].tolist()
        return list(answer)
