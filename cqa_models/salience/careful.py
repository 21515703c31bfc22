"""The careful reader: MiniLM, fine-tuned to read the question and each answer in context."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from cqa_models.arrays import Floats, Ints, Mask, starts_of
from cqa_models.encoders.minilm import needing_extra
from cqa_models.salience.base_model import MiniLm
from cqa_models.salience.features import Features
from cqa_models.salience.head import JUDGEMENTS, Head, pooled
from cqa_models.salience.passages import WordPieces
from cqa_models.salience.transformer import Transformer
from cqa_models.store import StoredModel

# The two readers err differently, and do best together. This is the careful one's share.
SAY = 0.6
# A sentence gets a second look if the small reader gives it this chance of being a point.
LEAST_CHANCE = 0.25
# More of a thread's likely points than these would cost time, and hardly ever be chosen.
MOST_POINTS = 12

_POINT = JUDGEMENTS.index("point")


class Reading(NamedTuple):
    """What the careful reader has made of a batch.

    Attributes:
        log_odds: [sentences, JUDGEMENTS] Those of both readers together.
        rows: The sentences that it read.
        vectors: Those rows', passage by passage: each [sentences, 2 * WIDTH].
    """

    log_odds: Floats
    rows: Ints
    vectors: list[Floats]


class CarefulReader:
    """It takes a second look at what the small reader has not ruled out."""

    def __init__(self, stored: StoredModel, base: MiniLm, exact: bool = False) -> None:
        self._head = Head(stored)
        with needing_extra():
            self._pieces = WordPieces(base.tokenizer_file)
            self._transformer = Transformer(base.weights(), stored.arrays, exact)

    def revise(self, features: Features, log_odds: Floats) -> Floats:
        """The small reader's [sentences, JUDGEMENTS], revised where that is worth the time."""
        wanted = _worth_a_look(features, expit(log_odds[:, _POINT]).round(6))
        return self.read(features, log_odds, wanted).log_odds

    def read(
        self,
        features: Features,
        log_odds: Floats,
        wanted: Mask,
        progress: Callable[[int, int], None] = lambda done, most: None,
    ) -> Reading:
        """A look at the wanted sentences, given the small reader's judgements of them all."""
        # It knows only English.
        (rows,) = (wanted & features.wording.is_english[features.batch.thread]).nonzero()
        passages, vectors = list(self._pieces.passages(features, rows.tolist())), []
        for passage in passages:
            vectors.append(pooled(self._transformer.read(passage), starts_of(passage.sizes)))
            progress(len(vectors), len(passages))
        revised = log_odds.copy()
        if vectors:
            own = self._head.judge(np.vstack(vectors), features, rows)
            revised[rows] += SAY * (own - revised[rows])
        return Reading(revised, rows, vectors)


def _worth_a_look(features: Features, chances: Floats) -> Mask:
    """Each thread's likeliest points, with the sentences that they may lean on."""
    batch = features.batch
    order = np.lexsort((-chances, batch.thread))
    rank = np.empty(len(batch), np.intp)
    rank[order] = np.arange(len(batch)) - batch.starts[batch.thread]
    wanted: Mask = (chances >= LEAST_CHANCE) & (rank < MOST_POINTS)
    wanted[:-1] |= wanted[1:] & features.layout.has_next[:-1]
    return wanted
