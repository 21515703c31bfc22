"""Cosines between the rows of each thread. No table of pairs is built, whatever a thread's size.

The rows are those that encoders see: a batch's sentences, then its questions.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, Ints, owners_of, unit_rows, unit_values
from cqa_models.batch import Batch

Vectors: TypeAlias = Floats | sparse.csr_array


class DenseSpace:
    """Dense vectors, [rows, dimensions], whose dot products are their cosines."""

    def __init__(self, units: Floats, batch: Batch) -> None:
        self._units, self._batch = units, batch

    def cosines(self, targets: Ints) -> Floats:
        """Each sentence's cosine with its thread's target, given at most one row a thread."""
        batch, threads = self._batch, self._batch.owners[targets]
        cosines = np.zeros(len(batch))
        bounds = batch.starts[threads].tolist(), batch.starts[threads + 1].tolist()
        for target, start, end in zip(self._units[targets], *bounds, strict=True):
            # Not a matrix product, which would round equal rows differently.
            np.vecdot(self._units[start:end], target, cosines[start:end])
        return cosines


class SparseSpace:
    """Sparse vectors at unit length, where every thread has columns of its own.

    Rows of different threads are then orthogonal, so two products with one matrix compare each row
    with a target in its own thread.
    """

    def __init__(self, vectors: sparse.csr_array, batch: Batch) -> None:
        row = owners_of(np.diff(vectors.indptr))
        values = unit_values(vectors.data, row)
        keys = batch.owners[row] * vectors.shape[1] + vectors.indices
        distinct, columns = np.unique(keys, return_inverse=True)
        shape = (vectors.shape[0], len(distinct))
        self._matrix = sparse.csr_array((values, columns, vectors.indptr), shape=shape)
        self._transposed, self._sentences = self._matrix.T, len(batch)

    def toward(self, weights: Floats) -> Floats:
        """Each row's dot product with the weighted sum of its thread's rows: [rows] to [rows]."""
        products: Floats = self._matrix @ (self._transposed @ weights)
        return products

    def cosines(self, targets: Ints) -> Floats:
        """Each sentence's cosine with its thread's target, given at most one row a thread."""
        weights = np.zeros(self._matrix.shape[0])
        weights[targets] = 1
        return self.toward(weights)[: self._sentences]


Space: TypeAlias = DenseSpace | SparseSpace


def space_of(vectors: Vectors, batch: Batch) -> Space:
    """The space of an encoder's vectors."""
    if isinstance(vectors, np.ndarray):
        return blend([vectors], [1.0], batch)
    return SparseSpace(vectors, batch)


def blend(vectors: Sequence[Vectors], weights: Sequence[float], batch: Batch) -> DenseSpace:
    """The space whose cosines are a weighted sum of those of several encoders' dense vectors."""
    pairs = zip(vectors, weights, strict=True)
    parts = [unit_rows(np.asarray(each, np.float64)) * weight**0.5 for each, weight in pairs]
    return DenseSpace(np.hstack(parts), batch)
