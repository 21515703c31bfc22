"""A comparison's tables as files for a paper: CSV and LaTeX."""

import csv
import io
import re
from collections.abc import Sequence

from pipelines.report.scores import SHOWN, data_cells, p_label, settings_label
from pipelines.run_folder.manifest import Comparison

_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEX |= {"<": "$<$", ">": "$>$", "|": "$|$", "[": "{[}"}


def table_files(comparisons: Sequence[Comparison]) -> dict[str, str]:
    """By name: each set's ROUGE and settings, and the statistics of all the sets."""
    data = data_cells(comparisons)
    tables = {"data.csv": _csv([[cell.replace(",", "") for cell in row] for row in data])}
    tables["data.tex"] = _latex([list(map(_tex, row)) for row in data], "l", [])
    for each in comparisons:
        tables[f"rouge-{each.name}.csv"] = _csv(_rouge_rows(each))
        tables[f"rouge-{each.name}.tex"] = _rouge_latex(each)
        tables[f"settings-{each.name}.csv"] = _csv(
            [
                ["method", "kappa", "alpha", *each.settings[0].mean],
                *([row.method, row.kappa, row.alpha, *row.mean.values()] for row in each.settings),
            ]
        )
    return tables


def _rouge_rows(comparison: Comparison) -> list[list[object]]:
    ends = [f"{column}_{end}" for column in SHOWN for end in ("low", "high")]
    rows: list[list[object]] = [
        ["method", "setting", *comparison.table[0].mean, *ends, "p", "note"]
    ]
    for row in comparison.table:
        intervals = [end[column] for column in SHOWN for end in (row.low, row.high)]
        rows.append(
            [row.method, settings_label(row), *row.mean.values(), *intervals, row.p, row.note]
        )
    return rows


def _rouge_latex(comparison: Comparison) -> str:
    rows, notes = [["Method", "Setting", *SHOWN.values(), "$p$"]], []
    for row in comparison.table:
        notes += [row.note] * bool(row.note)
        mark = f"$^{{{len(notes)}}}$" * bool(row.note)
        setting = re.sub(r"(kappa|alpha) ", r"$\\\1$ = ", settings_label(row))
        cells = [
            f"{row.mean[c]:.3f} {{\\small [{row.low[c]:.3f}, {row.high[c]:.3f}]}}" for c in SHOWN
        ]
        rows.append([_tex(row.method) + mark, setting, *cells, _tex(p_label(row))])
    return _latex(rows, "ll", [f"$^{{{n}}}$ {_tex(note)}" for n, note in enumerate(notes, 1)])


def _latex(rows: list[list[str]], left: str, notes: list[str]) -> str:
    width, (heading, *body) = len(rows[0]), (" & ".join(row) + r" \\" for row in rows)
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs}.",
            rf"\begin{{tabular}}{{{left.ljust(width, 'r')}}}",
            *(r"\toprule", heading, r"\midrule", *body, r"\bottomrule"),
            *(rf"\multicolumn{{{width}}}{{l}}{{\footnotesize {note}}} \\" for note in notes),
            "\\end{tabular}\n",
        ]
    )


def _tex(text: str) -> str:
    return re.sub(r"[\\~^<>|\[&%$#_{}]", lambda m: _TEX.get(m[0], f"\\{m[0]}"), text)


def _csv(rows: Sequence[Sequence[object]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()
