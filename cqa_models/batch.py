"""The sentences of many threads as flat arrays, so that a step runs once for all of them."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from cqa_models.arrays import Ints, owners_of
from cqa_models.text.blocks import Block
from cqa_models.text.sentences import sentences_of
from cqa_models.text.terms import terms_of, tokens_of
from cqa_models.text.words import count_words, spaced, split_words
from cqa_models.thread import Thread

_READABLE = re.compile(r"[^\W_]")


class Batch:
    """Threads, and a row for each of their sentences.

    Encoders see `len(batch) + len(batch.threads)` rows: the sentences, then the questions.

    Attributes:
        answers, blocks: Every thread's answers, and every answer's blocks, end to end.
        texts: The sentences, in thread and answer order. With `code_rows`, an answer that is only
            code has an empty one, in its first block of code.
        spaced: The same, with one space between all their words, in whatever script.
        thread, answer, block: [sentences] Indices into `threads`, `answers` and `blocks`.
        first_blocks: [answers + 1] Each answer's first block.
        position: [sentences] Place in the answer, from 0.
        lengths: [sentences] Length in words.
        starts: [threads + 1] Each thread's first row.
        sizes: [threads] How many sentences each has.
    """

    def __init__(
        self, threads: Sequence[Thread], language: str = "en", code_rows: bool = False
    ) -> None:
        self.threads = threads
        self.languages = [thread.language or language for thread in threads]
        self.answers = [answer for thread in threads for answer in thread.answers]
        self.blocks: list[Block] = []
        self.texts: list[str] = []
        in_block, answer_starts, first_blocks = [], [0], [0]
        spoken = (code for t, code in zip(threads, self.languages, strict=True) for _ in t.answers)
        for answer, code in zip(self.answers, spoken, strict=True):
            for index, block in enumerate(answer.blocks, len(self.blocks)):
                for sentence in sentences_of(block, code):
                    if sentence[:1].isalnum() or _READABLE.search(sentence):
                        self.texts.append(sentence)
                        in_block.append(index)
            if code_rows and len(self.texts) == answer_starts[-1]:
                for index, block in enumerate(answer.blocks, len(self.blocks)):
                    if block.kind == "code" and block.text.strip():
                        self.texts.append("")
                        in_block.append(index)
                        break
            self.blocks += answer.blocks
            answer_starts.append(len(self.texts))
            first_blocks.append(len(self.blocks))
        self.block, self.first_blocks = np.array(in_block, np.intp), np.array(first_blocks)
        self.spaced = [text if text.isascii() else spaced(text) for text in self.texts]

        first_rows = np.array(answer_starts)
        self.starts = first_rows[[0, *accumulate([len(thread.answers) for thread in threads])]]
        self.sizes = self.starts[1:] - self.starts[:-1]
        self.thread = owners_of(self.sizes)
        self.answer = owners_of(first_rows[1:] - first_rows[:-1])
        self.position = np.arange(len(self.texts)) - first_rows[self.answer]
        self.lengths = count_words(self.spaced)

    def __len__(self) -> int:
        return len(self.texts)

    def rows(self, thread: int) -> range:
        """The rows of one thread's sentences."""
        return range(self.starts[thread], self.starts[thread + 1])

    @cached_property
    def owners(self) -> Ints:
        """The thread of each row that encoders see: [sentences + threads]."""
        return np.concatenate([self.thread, np.arange(len(self.threads))])

    @cached_property
    def words(self) -> list[list[str]]:
        """The words of each row that encoders see."""
        questions = [split_words(thread.question) for thread in self.threads]
        return [*map(str.split, self.spaced), *questions]

    @cached_property
    def tokens(self) -> list[list[str]]:
        """The tokens of each row that encoders see."""
        return list(map(tokens_of, self.words))

    @cached_property
    def terms(self) -> list[list[str]]:
        """The terms of each row that encoders see."""
        return [
            terms_of(words, self.languages[thread])
            for words, thread in zip(self.words, self.owners.tolist(), strict=True)
        ]
