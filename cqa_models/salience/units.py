"""What a sentence cannot be shown without: its other half, list, table, formula or quotation.

This is structure, and is read off the text. What a sentence leans on is for the model to say.
"""

import numpy as np

from cqa_models.arrays import Ints, Mask
from cqa_models.salience.features import Features
from cqa_models.salience.layout import KIND
from cqa_models.salience.wording import CLASS
from cqa_models.text.blocks import laid_out
from cqa_models.text.words import split_words

# A table of up to this many words comes with the sentence before it, even without a colon.
_SMALL_TABLE = 40


def _any_of(numbers: dict[str, int], names: str) -> Mask:
    """By their numbers, which of the values are among those named."""
    return np.array([name in names.split() for name in numbers])


_BREAKS_OFF, _ENDS = _any_of(CLASS, "colon comma"), _any_of(CLASS, "stop asks exclaims")
_IN_TABLE, _IN_LIST = _any_of(KIND, "row cell"), _any_of(KIND, "item code image")
_IS_TEXT = ~_any_of(KIND, "code image nothing")


class Units:
    """The rows that come with each row of a batch.

    Attributes:
        ends: [sentences] The row after the last that must be shown with this one.
        held: By row, the blocks of the list that it introduces, or of the table that it opens.
        lengths: [sentences] Words. Such a row also has those of its blocks that are in no row.
        is_inside: [sentences] It is a cell that is shown only as a part of its table.
        dangles: [sentences] It announces a picture, or something that is not there.
    """

    def __init__(self, features: Features) -> None:
        self._batch, self._layout = batch, layout = features.batch, features.layout
        opening, ending = features.wording.opening, features.wording.ending
        self.lengths, self.held = batch.lengths.copy(), dict[int, range]()

        # A sentence goes on if it breaks off, or has no end and is followed by a half or a formula.
        next_opening, in_table = np.concatenate([opening[1:], [0]]), _IN_TABLE[layout.kind]
        resumes = (next_opening == CLASS["lower"]) & (opening == CLASS["capital"])
        resumes |= next_opening == CLASS["maths"]
        goes_on = _BREAKS_OFF[ending] | (~_ENDS[ending] & resumes)
        goes_on &= layout.has_next & _IS_TEXT[layout.after] & ~in_table
        self.ends: Ints = np.arange(1, len(batch) + 1) + goes_on
        self.dangles: Mask = (ending == CLASS["colon"]) & ~goes_on & (layout.after != KIND["code"])
        self.is_inside: Mask = in_table & in_table[np.arange(len(batch)) - 1] & (batch.position > 0)

        leads_in = goes_on & (layout.after != layout.kind)
        (quoting,) = (leads_in & (layout.after == KIND["quote"])).nonzero()
        self.ends[quoting] = batch.block.searchsorted(batch.block[quoting + 1], "right")
        for row in (leads_in & (layout.after == KIND["item"])).nonzero()[0].tolist():
            self._hold(row, int(batch.block[row]) + 1, _IN_LIST)
        for row in (in_table & ~self.is_inside).nonzero()[0].tolist():
            start = int(batch.block[row])
            while layout.kinds[start] != KIND["row"] and start > 0:  # It opens with empty cells.
                start -= 1
            if self._hold(row, start, _IN_TABLE) <= _SMALL_TABLE and batch.position[row]:
                self.ends[row - 1] = row + 1

        # What comes with a row brings whatever must come with it in turn.
        while ((further := self.ends[self.ends - 1]) > self.ends).any():
            self.ends = np.maximum(self.ends, further)

    def _hold(self, row: int, start: int, kinds: Mask) -> int:
        """Ties to the row the run of such blocks from `start`, and gives its words."""
        batch, end = self._batch, start
        while end < batch.first_blocks[batch.answer[row] + 1] and kinds[self._layout.kinds[end]]:
            end += 1
        first, last = batch.block.searchsorted([start, end]).tolist()
        words = len(split_words(laid_out(batch.blocks[start:end], with_code=False)))
        self.held[row], self.ends[row] = range(start, end), max(last, row + 1)
        self.lengths[row] += words - batch.lengths[first:last].sum()
        return words
