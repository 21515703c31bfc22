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

COLONS = (":", "：")

_LEANS_BACK = re.compile(
    r"\(.*\)\W?$|\W{0,2}(?:(?:and|but|so|also|however|now|of course|in fact),? )?(?:"
    r"(?:(?:(?:for|with|from|because of|doing|all) )?(?:this|that|these|those|such)"
    r"|they|their|he|she|his|her|which|others)\b"
    # Not the "it" of "it depends" or "it is best to", which stands for nothing.
    r"|its?\b(?! (?:\w+ )?(?:depends|seems|sounds|looks|appears|turns out)"
    r"|(?:.s| is| was| \w+ be)(?: \w+){1,3} (?:to|that)\b)"
    r"|(?:however|but|therefore|thus|hence|consequently|otherwise|instead(?! of)|then"
    r"|because\b(?!.{1,200},)|for (?:example|instance)"
    r"|e\.g|i\.e|in (?:other words|that case)|as such|the (?:latter|former|above)"
    r")\b)"
)
# How a lead-in hands over. What comes before may be a statement in its own right.
_HANDOVER = re.compile(
    r"(?:[,;-]? (?:(?:and )?(?:something |just )?like(?: this| so| that| the following| below)?"
    r"|as (?:follows|below|shown(?: below)?|such|in)|such as|for (?:example|instance)|e\.?g\.?"
    r"|i\.?e\.?|(?:in )?(?:this|the following) way|here(?:.s| is) how|(?:with|using) this|below"
    r"|(?:by )?using|with))? ?[:：]$"
)
# What shows that it is not: it announces something, breaks off, or is only a phrase or a condition.
_ANNOUNCES = re.compile(
    r"\W(?:following|follows|below|here|these|two|three|four|few|several|couple)\b"
)
_UNFINISHED = re.compile(
    r"\b(?:this|so|as|is|are|be|was|were|says?|said|states?|writes?|wrote|that|by|to|of|from|for"
    r"|in|on|at|use|try|do|includes?|including|and|or|can|could|should|would|an?|the)\W{0,3}$"
)
_PHRASE = re.compile(
    r"(?:according|from|as|for|in|on|if|to|per|with|when|quoting|some|an?other|an?)\b"
    r"(?!.{1,200}(?:, | is | are | you can ))"
)
# How a lead-in ends when its author left out the colon.
_BREAKS_OFF = re.compile(
    r"(?:,|\b(?:is|are|was|were|as|either|says?|that|like|by|of|and|or|the|because))$"
)
_TAIL_CHARACTERS, _HANDOVER_CHARACTERS = 12, 40
# In the middle of an answer, so few words are an aside to the sentence before: "No.", "Simple!"
_CRUMB_WORDS = 3
_STATEMENT_WORDS, _STATEMENT_SUBSTANCE = 4, 2
_LIST_ITEMS, _LIST_WORDS = 8, 50
_CODE_CHARACTERS = 2000
_MAY_LEAN_BACK = bits("pointing pronoun contrast addition consequence example pointer bracket")


class Context:
    """The ties of a batch's sentences.

    Attributes:
        needs: [sentences] The row that must be chosen first, or -1. A sentence whose context is
            nowhere to be had needs itself.
        blocks: By row, the code or short list that comes with the sentence.
        listed: By row, the rows that its list holds.
        cuts: By row, how many characters to drop from a lead-in's end for it to stand alone.
    """

    def __init__(self, batch: Batch, wording: Wording, is_filler: Mask) -> None:
        self._batch, self._substance = batch, wording.substance
        self.needs = np.full(len(batch), -1)
        self.blocks: dict[int, str] = {}
        self.listed: dict[int, range] = {}
        self.cuts: dict[int, int] = {}

        is_open = ~has(wording.last, BIT["stop"] | BIT["asks"])
        for row in rows_of(is_open | has(wording.anywhere, BIT["pointer"])):
            self._tie_forward(row, bool(is_open[row]))

        follows = batch.position > 0
        is_crumb = follows & (batch.lengths <= _CRUMB_WORDS)
        may_lean = has(wording.first | wording.second, _MAY_LEAN_BACK)
        may_lean |= follows & ~has(wording.first, BIT["capital"])
        for row in rows_of((may_lean | is_crumb) & ~is_filler):
            is_short = is_crumb[row] and not wording.first[row] & BIT["advice"]
            if self._leans_back(row) or (is_short and row not in self.blocks):
                self._tie_back(row, is_filler)

    def _tie_forward(self, row: int, is_open: bool) -> None:
        batch = self._batch
        text, has_next = batch.texts[row], batch.has_next(row)
        after: Sequence[Block] = ()
        if not has_next or batch.block[row + 1] != batch.block[row]:
            start = batch.block[row] + 1
            after = batch.blocks_of(row)[start : start + _LIST_ITEMS + 1]
        following = after[0].kind if after else None
        if following == "code":
            self.blocks[row] = _shortened(after[0].text)
        elif not text.endswith(COLONS):
            if is_open and has_next and _BREAKS_OFF.search(text[-_TAIL_CHARACTERS:]):
                self.needs[row] = row + 1
        elif items := self._short_list(row, after):
            self.blocks[row] = "\n".join(items)
        elif following != "quote" and (statement := self._statement(row)):
            self.cuts[row] = len(text) - len(statement)
        else:
            self.needs[row] = row + has_next

    def _statement(self, row: int) -> str | None:
        if self._substance[row] < _STATEMENT_SUBSTANCE:
            return None
        text = self._batch.texts[row]
        if handover := _HANDOVER.search(text, len(text) - _HANDOVER_CHARACTERS):
            text = text[: handover.start()]
        lower = text.lower()
        leans_forward = (
            _UNFINISHED.search(lower, len(lower) - _TAIL_CHARACTERS)
            or _PHRASE.match(lower)
            or _ANNOUNCES.search(f" {lower}")
        )
        return None if leans_forward or text.count(" ") < _STATEMENT_WORDS else text

    def _short_list(self, row: int, after: Sequence[Block]) -> list[str]:
        batch = self._batch
        items = [
            text.replace(GLUE, " ") for _, text in takewhile(lambda b: b.kind == "item", after)
        ]
        is_item = batch.blocks_of(row)[batch.block[row]].kind == "item"
        words = len(split_words(" ".join(items)))
        if is_item or not 0 < len(items) <= _LIST_ITEMS or words > _LIST_WORDS:
            return []
        end, last_block = row + 1, batch.block[row] + len(items)
        while end < len(batch) and batch.position[end] and batch.block[end] <= last_block:
            end += 1
        self.listed[row] = range(row + 1, end)
        return items

    def _leans_back(self, row: int) -> bool:
        batch = self._batch
        text = batch.texts[row]
        if text[0].islower() and batch.position[row]:
            # The rest of a sentence that code or a quotation cut in two.
            before = batch.texts[row - 1]
            if row - 1 in self.blocks or (before[0].isupper() and self.needs[row - 1] == row):
                return True
            if text.startswith(("and ", "or ", "where ", "with ", "to ")):
                return True
        # "This does it:" points at its own code.
        return row not in self.blocks and bool(_LEANS_BACK.match(text.lower()))

    def _tie_back(self, row: int, is_filler: Mask) -> None:
        batch = self._batch
        position, block = batch.position[row], batch.block[row]
        if block and (
            not position or (batch.block[row - 1] < block and row - 1 not in self.blocks)
        ):
            kind, code = batch.blocks_of(row)[block - 1]
            if kind == "code":
                self.blocks[row] = _shortened(code)
                return
        # At the start of an answer, or after its greeting, "this" is what was asked about.
        if position > 1 or (position == 1 and not is_filler[row - 1]):
            self.needs[row] = max(self.needs[row], row - 1)


def _shortened(code: str) -> str:
    return code if len(code) <= _CODE_CHARACTERS else code[:_CODE_CHARACTERS] + "\n…"
