"""A thread as MiniLM reads it: passages of the question, then some of an answer's sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cqa_models.salience.features import Features
from cqa_models.salience.layout import KIND

PASSAGE_TOKENS = 160
_QUESTION_TOKENS, _SENTENCE_TOKENS = 32, 56
_CHARACTERS_A_TOKEN = 12
# A lead-in is read with the start of its code.
_CODE_CHARACTERS = 40


class Passage(NamedTuple):
    """Token ids, of which the first `asked` are the question's. `sizes` divides up the rest."""

    ids: list[int]
    asked: int
    sizes: list[int]


class WordPieces:
    """MiniLM's tokenizer."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer

        rules = Tokenizer.from_file(file)
        rules.padding = rules.truncation = None
        self._tokenizer = rules.compile()

    def passages(self, features: Features, rows: Iterable[int]) -> Iterator[Passage]:
        """These rows, in order. No passage has sentences of two answers."""
        batch, passage, answer = features.batch, Passage([], 0, []), None
        for row in rows:
            text = features.wording.texts[row]
            if features.layout.after[row] == KIND["code"]:
                code = batch.blocks[batch.block[row] + bool(batch.texts[row])].text
                text = f"{text} ` {code[:_CODE_CHARACTERS]}"
            _, *ids, separator = self._ids(text, _SENTENCE_TOKENS)
            ids = ids or [separator]
            if batch.answer[row] != answer or len(passage.ids) + len(ids) > PASSAGE_TOKENS:
                if passage.sizes:
                    yield passage
                asked = self._ids(batch.threads[batch.thread[row]].question, _QUESTION_TOKENS)
                passage, answer = Passage(asked, len(asked), []), batch.answer[row]
            passage.ids.extend(ids)
            passage.sizes.append(len(ids))
        if passage.sizes:
            yield passage

    def _ids(self, text: str, most: int) -> list[int]:
        """At most that many tokens, between those that open and close a text."""
        # The tokenizer refuses lone surrogates.
        readable = text[: most * _CHARACTERS_A_TOKEN].encode(errors="ignore").decode()
        start, *ids, end = self._tokenizer.encode(readable).ids
        return [start, *ids[:most], end]
