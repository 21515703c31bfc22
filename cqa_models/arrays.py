"""Array types, and the arithmetic on runs of rows that lets many threads share one array."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.floating]
Ints = npt.NDArray[np.integer]
Mask = npt.NDArray[np.bool_]


def starts_of(lengths: npt.ArrayLike) -> Ints:
    """Where each run of these lengths starts, then where the last one ends: [runs + 1]."""
    return np.concatenate([[0], np.asarray(lengths, dtype=np.int64).cumsum()])


def owners_of(lengths: Ints | Sequence[int]) -> Ints:
    """The run that each row belongs to: [rows]."""
    return np.arange(len(lengths)).repeat(lengths)


def unit_rows(vectors: Floats) -> Floats:
    """The rows at length 1. A row of zeros stays as it is."""
    return vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors))[..., None], 1e-12)


def unit_values(values: Floats, row: Ints) -> Floats:
    """The values of a sparse matrix with its rows at length 1, given each value's row."""
    scaled: Floats = values / np.sqrt(np.bincount(row, values * values))[row]
    return scaled


def opens_run(values: Ints) -> Mask:
    """Where a run of equal values starts: [values]."""
    opens = np.empty(len(values), dtype=bool)
    opens[:1], opens[1:] = True, values[1:] != values[:-1]
    return opens


def runs_of(values: Ints) -> tuple[Ints, Ints]:
    """Where each run of equal values starts, and its length: both [runs]."""
    (starts,) = opens_run(values).nonzero()
    return starts, np.concatenate([starts[1:], [len(values)]])[: len(starts)] - starts
