"""What the model knows about a sentence."""

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats
from cqa_models.batch import Batch
from cqa_models.salience.wording import Wording
from cqa_models.space import Space


def term_space(wording: Wording) -> Space:
    """Tf-idf vectors, with the idf of each thread."""
    keep = wording.term > 0
    row = wording.row[keep]
    keys = wording.owners[row] << 32 | wording.term[keep]
    _, column, count = np.unique(keys, return_inverse=True, return_counts=True)
    rows = len(wording.owners)
    weights = np.log(2 + np.bincount(wording.owners)[wording.owners[row]] / count[column]) ** 0.5
    matrix = sparse.csr_array((weights, (row, column)), (rows, len(count) + 1))
    row = np.arange(rows).repeat(np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(row, matrix.data**2))[row]
    return Space(matrix)


def features(batch: Batch, wording: Wording, space: Space) -> Floats:
    """[sentences, features]"""
    count, threads = len(batch), len(batch.threads)
    is_sentence = (np.arange(len(wording.owners)) < count).astype(float)
    central = space.toward(is_sentence)[:count]
    central /= np.sqrt(np.bincount(batch.thread, central) + 1e-9)[batch.thread]
    dense = [
        1 / (1 + batch.position),
        np.log1p(batch.position),
        np.log(batch.lengths),
        1 / batch.lengths,
        central,
        space.cosines(slice(count, count + threads))[:count],
    ]
    cues = np.stack([wording.anywhere, wording.first, wording.last], axis=1)
    return np.column_stack([*dense, np.unpackbits(cues.view(np.uint8), axis=1)])
