"""A comparison as text, for the report, the terminal and the tables."""

from collections.abc import Sequence

from pipelines.run_folder.manifest import Comparison, MethodScores, Weights

SHOWN = {"rouge1_f": "ROUGE-1 F", "rouge2_f": "ROUGE-2 F", "rougeL_f": "ROUGE-L F"}

# The paper's tables 1 and 2: each row's count, and what it is a mean over, if anything.
_DATA = {
    "Questions": ("questions", None),
    "Answers": ("answers", None),
    "Answer sentences": ("sentences", None),
    "Words": ("words", None),
    "References": ("references", None),
    "References a question": ("references", "questions"),
    "Words a reference": ("reference_words", "references"),
}


def table_cells(comparison: Comparison) -> list[list[str]]:
    """The table, its heading first, less any column that is empty."""
    rows = [["method", "setting", *SHOWN.values(), "p against the best", "note"]]
    for row in comparison.table:
        cells = [f"{row.mean[c]:.3f} [{row.low[c]:.3f}, {row.high[c]:.3f}]" for c in SHOWN]
        rows.append([row.method, settings_label(row), *cells, p_label(row), row.note])
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    return list(map(list, zip(*columns, strict=True)))


def data_cells(comparisons: Sequence[Comparison]) -> list[list[str]]:
    """The statistics of the threads that were scored, a column a set."""
    rows = [["Statistic", *(each.name for each in comparisons)]]
    for label, (count, per) in _DATA.items():
        counts = [each.data for each in comparisons]
        cells = [f"{c[count] / c[per]:.2f}" if per else f"{c[count]:,}" for c in counts]
        rows.append([label, *cells])
    return rows


def title_of(comparison: Comparison) -> str:
    """Such as "500 threads of sosum at 100 words"."""
    of, at = f" of {comparison.name}", f" at {comparison.limit}"
    return (
        f"{comparison.threads:,} threads{of * bool(comparison.name)}{at * bool(comparison.limit)}"
    )


def p_label(row: MethodScores) -> str:
    """Empty where the row is not tested."""
    return "" if row.p is None else "<0.001" if row.p < 0.001 else f"{row.p:.3f}"


def settings_label(row: MethodScores) -> str:
    """Those picked on each half of the threads."""
    return " / ".join(map(weights_label, row.picked))


def weights_label(weights: Weights) -> str:
    """Such as "kappa 0.3, alpha 0.7"."""
    named = {"kappa": weights.kappa, "alpha": weights.alpha}
    return ", ".join(f"{name} {value:g}" for name, value in named.items() if value is not None)
