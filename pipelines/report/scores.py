"""A comparison as text, for the report and for the terminal."""

from pipelines.run_folder.manifest import Comparison, Weights

SHOWN = {"rouge1_f": "ROUGE-1 F", "rouge2_f": "ROUGE-2 F", "rougeL_f": "ROUGE-L F"}


def table_cells(comparison: Comparison) -> list[list[str]]:
    """The table, its heading first."""
    rows = [["method", "setting", *SHOWN.values(), "p against the best"]]
    for row in comparison.table:
        cells = [f"{row.mean[c]:.3f} [{row.low[c]:.3f}, {row.high[c]:.3f}]" for c in SHOWN]
        p = "" if row.p is None else "<0.001" if row.p < 0.001 else f"{row.p:.3f}"
        rows.append([row.method, " / ".join(map(weights_label, row.picked)), *cells, p])
    return rows


def weights_label(weights: Weights) -> str:
    """Such as "kappa 0.3, alpha 0.7"."""
    named = {"kappa": weights.kappa, "alpha": weights.alpha}
    return ", ".join(f"{name} {value:g}" for name, value in named.items() if value is not None)
