"""From the `scores` table to a fair comparison: intervals, paired tests and held-out picks."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from cqa_models.arrays import Floats
from cqa_models.rouge import COLUMNS
from pipelines.run_folder.manifest import Comparison, ConfigurationScores, MethodScores, Weights
from transforms.storage.shards import batches_in

MAX_THREADS = 20_000
DECIDING = "rouge2_f"
_RESAMPLES = 2000
_RESAMPLES_AT_ONCE = 100


class Configuration(NamedTuple):
    """A method and its weights, as the `scores` table names them."""

    method: str
    kappa: float | None
    alpha: float | None


def read_scores(
    paths: Sequence[str], threads: int, gold_set: str = ""
) -> dict[Configuration, Floats]:
    """Each configuration's [threads, COLUMNS] scores, for at most about `MAX_THREADS` of a set.

    Rows are in the order of a hash of the thread, so either half of them is a fair sample.
    """
    ceiling = (MAX_THREADS << 32) // threads
    rows: dict[Configuration, dict[tuple[int, str], Floats]] = defaultdict(dict)
    for batch in batches_in(paths, ["set", "source", "id", *Configuration._fields, *COLUMNS]):
        batch = batch.filter(pc.equal(batch["set"].fill_null(""), gold_set))
        threads_named = pc.binary_join_element_wise(batch["id"], batch["source"], " ").to_pylist()
        ranks = np.array([zlib.crc32(name.encode()) for name in threads_named], np.int64)
        (kept,) = (ranks < ceiling).nonzero()
        for place, row in zip(kept.tolist(), batch.take(kept).to_pylist(), strict=True):
            own = rows[Configuration(*map(row.get, Configuration._fields))]
            own[ranks[place], threads_named[place]] = np.array([row[name] for name in COLUMNS])
    return {
        each: np.array([rows[each][thread] for thread in sorted(rows[each])])
        for each in sorted(rows, key=lambda each: (each.method, each.kappa or 0, each.alpha or 0))
    }


def compare(scores: Mapping[Configuration, Floats], unfair: Collection[str] = ()) -> Comparison:
    """A row for each method, best first, and the plain means of every configuration.

    A method tried in several configurations has one picked on each half of the threads and scored
    on the other half, so that its row is not flattered by the search. The oracle and the `unfair`
    methods have seen the references, so they are nobody's rival and are not tested.
    """
    deciding = COLUMNS.index(DECIDING)
    held_out, picks = {}, {}
    for method in dict.fromkeys(each.method for each in scores):
        tried = [each for each in scores if each.method == method]
        halves = np.array_split(np.stack([scores[each] for each in tried]), 2, axis=1)
        best = [int(half[..., deciding].sum(axis=1).argmax()) for half in halves]
        held_out[method] = np.concatenate([halves[0][best[1]], halves[1][best[0]]])
        picks[method] = [Weights(tried[i].kappa, tried[i].alpha) for i in dict.fromkeys(best)]
    order = sorted(held_out, key=lambda method: -held_out[method][:, deciding].mean())
    stacked = np.stack([held_out[method] for method in order], axis=1)
    low, high = interval(stacked)
    fair = [index for index, method in enumerate(order) if method not in ("oracle", *unfair)]
    behind = stacked[:, fair[:1], deciding] - stacked[:, fair[1:], deciding]
    p_values = dict(zip(fair[1:], paired_test(behind).round(4).tolist(), strict=True))
    table = []
    for index, method in enumerate(order):
        mean = held_out[method].mean(axis=0)
        ends = _by_column(low[index]), _by_column(high[index])
        table.append(
            MethodScores(method, picks[method], _by_column(mean), *ends, p_values.get(index))
        )
    settings = [
        ConfigurationScores(each.kappa, each.alpha, each.method, _by_column(rows.mean(axis=0)))
        for each, rows in scores.items()
    ]
    return Comparison(len(stacked), table, settings)


def interval(scores: Floats) -> tuple[Floats, Floats]:
    """The 95% bootstrap interval of the mean over the first axis, which is the threads."""
    if (count := len(scores)) < 2:
        return scores[0], scores[0]
    # SciPy's takes longer to import than ten thousand threads take to resample.
    random, columns = np.random.default_rng(0), scores.reshape(count, -1)
    drawn = (random.integers(count, size=count) for _ in range(_RESAMPLES))
    means = [np.bincount(threads, minlength=count) @ columns / count for threads in drawn]
    low, high = np.percentile(means, [2.5, 97.5], axis=0)
    return low.reshape(scores.shape[1:]), high.reshape(scores.shape[1:])


def paired_test(differences: Floats) -> Floats:
    """Two-sided p-values that each column of [threads, pairs] has mean 0, by flipping signs."""
    if len(differences) < 2 or not differences.size:
        return np.ones(differences.shape[1])
    from scipy import stats

    p_values: Floats = stats.permutation_test(
        (differences,),
        lambda flipped, axis: np.abs(flipped.sum(axis=axis)),
        permutation_type="samples",
        n_resamples=_RESAMPLES,
        batch=_RESAMPLES_AT_ONCE,
        alternative="greater",
        rng=0,
    ).pvalue
    return p_values


def _by_column(values: Floats) -> dict[str, float]:
    return {name: round(float(value), 5) for name, value in zip(COLUMNS, values, strict=True)}
