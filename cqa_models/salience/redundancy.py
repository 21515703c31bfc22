"""How far each sentence only says again what has been chosen."""

import numpy as np

from cqa_models.arrays import Ints
from cqa_models.salience.features import Features
from cqa_models.salience.layout import KIND
from cqa_models.salience.tokens import Lexicon

# The cosine above which a sentence is a near copy.
_COPY = 0.8
# The "t" is that of "don't". A dump rarely states its language, so all of these count in any.
_DENIALS = Lexicon(
    """no not t never cannot neither nor dont doesnt didnt cant wont isnt shouldnt avoid
    ne pas jamais nicht nie kein keine nunca não non niet не нет нельзя لا 不""".split()
)


class Redundancy:
    """Sentences are compared by their terms, unless one denies or they lead to different code.

    Attributes:
        cosines: [sentences] The highest with a chosen sentence.
        is_repeat: [sentences] It is a copy or a near copy of one.
    """

    def __init__(self, features: Features) -> None:
        self._batch, self._overlap = (batch := features.batch), features.overlap
        self.cosines, self.is_repeat = np.zeros(len(batch)), np.zeros(len(batch), dtype=bool)
        wording = features.wording
        firsts, hashes = wording.bounds[:-1], wording.tokens.hash[: wording.bounds[-1]]
        self._denies = np.logical_or.reduceat(_DENIALS.find(hashes), firsts)
        self._has_code = features.layout.after == KIND["code"]
        # Copies have the same tokens in the same places or, if they lead to code, the same code.
        places = np.arange(len(hashes)) - firsts.repeat(wording.sizes)
        keys = np.add.reduceat(hashes.view(np.int64) * (2 * places + 1), firsts)
        for row in self._has_code.nonzero()[0].tolist():
            keys[row] = hash(batch.blocks[batch.block[row] + bool(batch.texts[row])].text)
        keys += batch.thread
        self._original = np.sort(keys).searchsorted(keys)

    def add(self, mains: Ints, rows: Ints) -> None:
        """Takes in newly chosen rows, among which are the `mains`: at most one a thread."""
        batch = self._batch
        main = np.zeros(len(batch.threads), np.intp)
        main[batch.thread[mains]] = mains
        main = main[batch.thread]
        both_have_code = self._has_code & self._has_code[main]
        cosines = (
            self._overlap.cosines(mains) * (self._denies == self._denies[main]) * ~both_have_code
        )
        is_chosen = np.zeros(len(batch), dtype=bool)
        is_chosen[self._original[rows]] = True
        self.is_repeat |= is_chosen[self._original] | (cosines > _COPY)
        np.maximum(self.cosines, cosines, out=self.cosines)
