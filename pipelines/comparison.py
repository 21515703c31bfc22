"""From the `scores` table to a fair comparison: intervals, paired tests and held-out picks."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow.parquet as pq

from cqa_models.arrays import Floats
from cqa_models.rouge import COLUMNS
from pipelines.folder import Json
from transforms import files

MAX_THREADS = 20_000
DECIDING = "rouge2_f"
SHOWN = {"rouge1_f": "ROUGE-1 F", "rouge2_f": "ROUGE-2 F", "rougeL_f": "ROUGE-L F"}
_RESAMPLES = 2000

Way = tuple[str, float | None, float | None]


def read_scores(paths: Iterable[str], threads: int) -> dict[Way, Floats]:
    """Each way's [threads, COLUMNS] scores, for at most about `MAX_THREADS` of the `threads`.

    Rows are in the order of a hash of the thread, so either half of them is a fair sample.
    """
    ceiling = (MAX_THREADS << 32) // threads
    rows: dict[Way, dict[tuple[int, str], Floats]] = defaultdict(dict)
    for path in paths:
        with files.open_file(path) as file:
            for batch in pq.ParquetFile(file).iter_batches():
                names = ["source", "id", "method", "kappa", "alpha"]
                keys = zip(*batch.select(names).to_pydict().values(), strict=True)
                values = np.column_stack([batch[name] for name in COLUMNS])
                for (source, id, method, kappa, alpha), scores in zip(keys, values, strict=True):
                    thread = f"{id} {source}"
                    if (rank := zlib.crc32(thread.encode())) < ceiling:
                        rows[method, kappa, alpha][rank, thread] = scores.copy()
    return {
        way: np.array([rows[way][thread] for thread in sorted(rows[way])])
        for way in sorted(rows, key=lambda way: (way[0], way[1] or 0, way[2] or 0))
    }


def compare(scores: dict[Way, Floats]) -> Json:
    """A `table` with a row a method, best first, and the plain means of all the `settings`.

    A method tried in several settings has one picked on each half of the threads and scored on
    the other half, so that its row is not flattered by the search.
    """
    deciding = COLUMNS.index(DECIDING)
    held_out, picks = {}, {}
    for method in dict.fromkeys(way[0] for way in scores):
        ways = [way for way in scores if way[0] == method]
        halves = np.array_split(np.stack([scores[way] for way in ways]), 2, axis=1)
        best = [int(half[..., deciding].sum(axis=1).argmax()) for half in halves]
        held_out[method] = np.concatenate([halves[0][best[1]], halves[1][best[0]]])
        picks[method] = [_setting(ways[index]) for index in dict.fromkeys(best)]
    order = sorted(held_out, key=lambda method: -held_out[method][:, deciding].mean())
    stacked = np.stack([held_out[method] for method in order], axis=1)
    low, high = interval(stacked)
    # The oracle has seen the references, so it is nobody's rival.
    top = int(order[0] == "oracle" and len(order) > 1)
    p_values = paired_test(stacked[:, [top], deciding] - stacked[:, :, deciding])
    table = [
        {
            "method": method,
            "picked": picks[method],
            "mean": _by_column(held_out[method].mean(axis=0)),
            "low": _by_column(low[index]),
            "high": _by_column(high[index]),
            "p": round(float(p_values[index]), 4) if index > top else None,
        }
        for index, method in enumerate(order)
    ]
    settings = [
        {"method": way[0], **_setting(way), "mean": _by_column(rows.mean(axis=0))}
        for way, rows in scores.items()
    ]
    return {"threads": len(stacked), "table": table, "settings": settings}


def interval(scores: Floats) -> tuple[Floats, Floats]:
    """The 95% bootstrap interval of the mean over the first axis, which is the threads."""
    count, generator = len(scores), np.random.default_rng(0)
    flat = scores.reshape(count, -1)
    means = [
        np.bincount(generator.integers(count, size=count), minlength=count) @ flat / count
        for _ in range(_RESAMPLES)
    ]
    low, high = np.quantile(means, [0.025, 0.975], axis=0).reshape(2, *scores.shape[1:])
    return low, high


def paired_test(differences: Floats) -> Floats:
    """Two-sided p-values that each column of [threads, pairs] has mean 0, by flipping signs."""
    generator = np.random.default_rng(0)
    seen = np.abs(differences.sum(axis=0)) - 1e-12
    as_large = sum(
        np.abs((generator.integers(2, size=len(differences)) * 2.0 - 1) @ differences) >= seen
        for _ in range(_RESAMPLES)
    )
    return (np.asarray(as_large) + 1) / (_RESAMPLES + 1)


def table_cells(comparison: Json) -> list[list[str]]:
    """The table as text, its heading first."""
    rows = [["method", "setting", *SHOWN.values(), "p against the best"]]
    for row in comparison["table"]:
        cells = [f"{row['mean'][c]:.3f} [{row['low'][c]:.3f}, {row['high'][c]:.3f}]" for c in SHOWN]
        p = "" if row["p"] is None else "<0.001" if row["p"] < 0.001 else f"{row['p']:.3f}"
        rows.append([row["method"], " / ".join(map(setting_label, row["picked"])), *cells, p])
    return rows


def setting_label(setting: Json) -> str:
    """Such as "kappa 0.3, alpha 0.7"."""
    return ", ".join(f"{n} {setting[n]:g}" for n in ("kappa", "alpha") if setting[n] is not None)


def _setting(way: Way) -> Json:
    return {"kappa": way[1], "alpha": way[2]}


def _by_column(values: Sequence[float] | Floats) -> dict[str, float]:
    return {name: round(float(value), 5) for name, value in zip(COLUMNS, values, strict=True)}
