"""Where each sentence stands among the blocks of its answer."""

from typing import get_args

import numpy as np

from cqa_models.arrays import Ints, Mask, opens_run
from cqa_models.batch import Batch
from cqa_models.text.blocks import Kind

# Beside the kinds of block: the end of the answer, and another sentence of the same block.
KIND = {name: number for number, name in enumerate([*get_args(Kind), "nothing", "same"])}
# Sentences that were split beforehand are prose like any other.
_KIND_READ = KIND | {"sentence": KIND["prose"]}


class Layout:
    """Kinds of block, as numbers in `KIND`.

    Attributes:
        kinds: [blocks]
        kind: [sentences] That of its own block.
        before, after: [sentences] What comes straight before the sentence, and straight after.
        after_block: [sentences] What comes after its block.
        brings_code: [sentences] Code follows its paragraph, or opens its answer just before it.
        has_next: [sentences] Its answer has another sentence after it.
    """

    def __init__(self, batch: Batch) -> None:
        self.kinds: Ints = np.array([_KIND_READ[block.kind] for block in batch.blocks], np.intp)
        block = batch.block
        self.kind = self.kinds[block]
        previous, following = self.kinds[block - 1], self.kinds.take(block + 1, mode="clip")
        previous[block == batch.first_blocks[batch.answer]] = KIND["nothing"]
        following[block + 1 == batch.first_blocks[batch.answer + 1]] = KIND["nothing"]
        # An answer that is only code is read as a lead-in to that code.
        is_code = self.kind == KIND["code"]
        following[is_code] = KIND["code"]
        self.after_block = following
        self.before = np.where(opens := opens_run(block), previous, KIND["same"])
        self.after = np.where(np.concatenate([opens[1:], [True]]), following, KIND["same"])
        follows_code = (self.before == KIND["code"]) & (batch.position == 0)
        self.brings_code: Mask = (following == KIND["code"]) | follows_code
        self.has_next: Mask = np.concatenate([batch.position[1:] > 0, [False]])
