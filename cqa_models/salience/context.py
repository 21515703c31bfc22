"""What a sentence cannot be read without: the one before it, or the code or list after it."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from cqa_models.arrays import Mask
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, bits, has, rows_of
from cqa_models.salience.wording import Wording
from cqa_models.text.blocks import GLUE, Block
from cqa_models.text.words import split_words

_LEANS_BACK = re.compile(
    r"\W{0,2}(?:(?:and|but|so|also|however|now|of course|in fact),? )?(?:"
    r"(?:this|that|these|those|such|they|their|he|she|his|her|which)\b"
    # Not the "it" of "it depends" or "it is best to", which stands for nothing.
    r"|its?\b(?! (?:\w+ )?(?:depends|seems|sounds|looks|appears|turns out)"
    r"|(?:.s| is| was| \w+ be)(?: \w+){1,3} (?:to|that)\b)"
    r"|(?:therefore|thus|hence|consequently|otherwise|instead(?! of)|then|for (?:example|instance)"
    r"|e\.g|i\.e|in (?:other words|that case)|on the other hand|as (?:a result|such)|the (?:latter|former)"
    r")\b)",
    re.I,
)
# A lead-in that is no statement without what follows it.
_LEANS_FORWARD = re.compile(
    r"\b(?:following|follows|below|here|these|two|three|four|few|several|couple|some)\b"
    r"|\b(?:this|so|like|as|is|are|be|was|were|example|instance|e\.g|i\.e|says?|said|states?|that"
    r"|by|with|to|of|from|for|in|on|at|use|using|try|do|include|includes|including|and|or)\W{0,3}$",
    re.I,
)
_STATEMENT_WORDS = 10
_LIST_ITEMS, _LIST_WORDS = 8, 50
_CODE_CHARACTERS = 2000
_MAY_LEAN_BACK = bits("pointing pronoun contrast addition consequence example")


class Context:
    """The ties of a batch's sentences.

    Attributes:
        needs: [sentences] The row that must be chosen first, or -1. A sentence whose context is
            nowhere to be had needs itself.
        blocks: By row, the code or short list that comes with the sentence.
        listed: By row, the rows that its list holds.
        statements: The rows that end in a colon, yet stand alone without it.
    """

    def __init__(self, batch: Batch, wording: Wording, is_filler: Mask) -> None:
        self._batch = batch
        self.needs = np.full(len(batch), -1)
        self.blocks: dict[int, str] = {}
        self.listed: dict[int, range] = {}
        self.statements: list[int] = []

        is_open = ~has(wording.last, BIT["stop"] | BIT["asks"])
        for row in rows_of(is_open | has(wording.anywhere, BIT["pointer"] | BIT["pointing"])):
            self._tie_forward(row, ends_in_colon=batch.texts[row][-1] in ":：")
        may_lean = has(wording.anywhere, _MAY_LEAN_BACK) | ~has(wording.first, BIT["capital"])
        for row in rows_of(may_lean & ~is_filler):
            self._tie_back(row, is_filler)

    def _tie_forward(self, row: int, ends_in_colon: bool) -> None:
        batch = self._batch
        has_next = row + 1 < len(batch) and batch.position[row + 1] > 0
        after: Sequence[Block] = ()
        if not has_next or batch.block[row + 1] != batch.block[row]:
            start = batch.block[row] + 1
            after = self._blocks_around(row)[start : start + _LIST_ITEMS + 1]
        if after and after[0].kind == "code":
            self.blocks[row] = _shortened(after[0].text)
        elif not ends_in_colon:
            return
        elif items := self._short_list(row, after):
            self.blocks[row] = "\n".join(items)
        elif batch.lengths[row] >= _STATEMENT_WORDS and not _LEANS_FORWARD.search(batch.texts[row]):
            self.statements.append(row)
        else:
            self.needs[row] = row + has_next

    def _short_list(self, row: int, after: Sequence[Block]) -> list[str]:
        batch = self._batch
        items = [
            text.replace(GLUE, " ") for _, text in takewhile(lambda b: b.kind == "item", after)
        ]
        is_item = self._blocks_around(row)[batch.block[row]].kind == "item"
        words = len(split_words(" ".join(items)))
        if is_item or not 0 < len(items) <= _LIST_ITEMS or words > _LIST_WORDS:
            return []
        end, last_block = row + 1, batch.block[row] + len(items)
        while end < len(batch) and batch.position[end] and batch.block[end] <= last_block:
            end += 1
        self.listed[row] = range(row + 1, end)
        return items

    def _tie_back(self, row: int, is_filler: Mask) -> None:
        batch = self._batch
        text, block = batch.texts[row], batch.block[row]
        is_continued = text[0].islower() and row - 1 in self.blocks
        if row in self.blocks and not is_continued or not (is_continued or _LEANS_BACK.match(text)):
            return
        position = batch.position[row]
        before = self._blocks_around(row)[block - 1]
        opens_block = not position or batch.block[row - 1] != block
        if (
            block
            and opens_block
            and before.kind == "code"
            and not (position and row - 1 in self.blocks)
        ):
            self.blocks[row] = _shortened(before.text)
        # At the start of an answer, or after its greeting, "this" is what was asked about.
        elif position > 1 or (position == 1 and not is_filler[row - 1]):
            self.needs[row] = max(self.needs[row], row - 1)

    def _blocks_around(self, row: int) -> tuple[Block, ...]:
        return self._batch.answers[self._batch.answer[row]].blocks


def _shortened(code: str) -> str:
    return code if len(code) <= _CODE_CHARACTERS else code[:_CODE_CHARACTERS] + "\n…"
