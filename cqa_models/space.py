"""Cosines between the rows of each thread, for a whole batch at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy import sparse

from cqa_models.arrays import Floats, Ints, unit_rows

Vectors: TypeAlias = Floats | sparse.csr_array


class Space:
    """Unit vectors in which every thread has columns of its own.

    Rows of different threads are then orthogonal, so two products with one sparse matrix compare
    each row with a target in its own thread. No table of pairs is built, whatever a thread's size.
    """

    def __init__(self, matrix: sparse.csr_array) -> None:
        self.matrix = matrix

    @classmethod
    def of(cls, vectors: Vectors, owners: Ints) -> "Space":
        """The space of an encoder's [rows, dimensions] vectors, given each row's thread."""
        rows, width = vectors.shape
        if isinstance(vectors, np.ndarray):
            values = unit_rows(vectors.astype(np.float64)).ravel()
            columns = (owners[:, None] * width + np.arange(width)).ravel()
            starts = np.arange(rows + 1) * width
        else:
            starts = vectors.indptr
            row = np.arange(rows).repeat(np.diff(starts))
            values = vectors.data / np.sqrt(np.bincount(row, vectors.data**2.0))[row]
            columns = np.unique(owners[row] * width + vectors.indices, return_inverse=True)[1]
        shape = (rows, columns.max(initial=0) + 1)
        return cls(sparse.csr_array((values, columns, starts), shape=shape))

    @classmethod
    def blend(cls, spaces: Sequence["Space"], weights: Sequence[float]) -> "Space":
        """The space whose cosines are the weighted sum of these spaces' cosines."""
        scaled = [each.matrix * weight**0.5 for each, weight in zip(spaces, weights, strict=True)]
        return cls(sparse.hstack(scaled, format="csr"))

    def toward(self, weights: Floats) -> Floats:
        """Each row's dot product with the weighted sum of its thread's rows: [rows] to [rows]."""
        products: Floats = self.matrix @ (self._transposed @ weights)
        return products

    def cosines(self, targets: Ints | slice) -> Floats:
        """Each row's cosine with its thread's target, given at most one row a thread: [rows]."""
        weights = np.zeros(self.matrix.shape[0])
        weights[targets] = 1
        return self.toward(weights)

    @cached_property
    def _transposed(self) -> sparse.csc_array:
        return self.matrix.T
