"""The rules of reading, put together: what ROUGE does not see and a reader does."""

from cqa_models.arrays import Mask
from cqa_models.batch import Batch
from cqa_models.salience.context import COLONS, Context
from cqa_models.salience.cues import BIT, bits, has
from cqa_models.salience.filler import filler, trimmed
from cqa_models.salience.wording import Wording
from cqa_models.text.words import split_words

_MY_PAST = bits("first_person past")
_ENDS = bits("stop asks colon")
_SCRAP_WORDS = 5
_FOR_THE_READER = bits("advice would second_person code")


class Reading:
    """How each sentence of a batch would read in a summary.

    Attributes:
        is_filler: [sentences] It says nothing, or its lead-in already shows it in a list.
        is_aside: [sentences] An anecdote or a scrap, with no advice and no code.
        texts: By row, the text to show where that is only a part of the sentence.
        lengths: [sentences] Words, as shown.
        needs, blocks: As in `Context`.
        listed: By row, the rows that it shows in its list.
    """

    def __init__(self, batch: Batch, wording: Wording) -> None:
        texts = trimmed(batch, wording)
        self.is_filler = is_filler = filler(batch, wording, texts)
        context = Context(batch, wording, is_filler)
        self.needs, self.blocks = context.needs, context.blocks

        for row in context.blocks.keys() - context.listed.keys():
            # "Like this:" has no substance of its own, but its code has.
            if not wording.substance[row] and texts.get(row, batch.texts[row]).endswith(COLONS):
                is_filler[row] = False
        self.listed = {row: items for row, items in context.listed.items() if not is_filler[row]}
        for items in self.listed.values():
            is_filler[items.start : items.stop] = True

        self.is_aside = _asides(batch, wording)
        for row in self.blocks:
            self.is_aside[row] = False

        for row, cut in context.cuts.items():
            texts[row] = texts.get(row, batch.texts[row])[:-cut]
        self.texts = {row: text for row, text in texts.items() if text.strip()}
        self.lengths = batch.lengths.copy()
        for row, text in self.texts.items():
            self.lengths[row] = len(split_words(text))


def _asides(batch: Batch, wording: Wording) -> Mask:
    cues = wording.anywhere
    is_personal = has(wording.first | wording.second, BIT["first_person"])
    is_anecdote = is_personal | (cues & _MY_PAST == _MY_PAST)
    # A few words with a capital but no closing mark, deep in an answer: a caption or a stray item.
    is_scrap = (batch.position > 1) & (batch.lengths <= _SCRAP_WORDS) & ~has(wording.last, _ENDS)
    is_scrap &= has(wording.first, BIT["capital"])
    asides: Mask = (is_anecdote | is_scrap) & ~has(cues, _FOR_THE_READER)
    return asides
