"""`cqa export`: a run's summaries as JSON Lines, CSV or Markdown, a row at a time."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple, TextIO

from cqa_models.errors import CqaError
from cqa_models.text.commonmark import escaped, undirected, web_address
from pipelines.cli.terminal import say, unless_reader_has_gone
from pipelines.run_folder.manifest import Json
from pipelines.run_folder.summaries import Summaries
from transforms.storage import files

_COLUMNS = (
    "source id question summary words method url tags score created answer_count markdown answers"
).split()
# A spreadsheet may take any line of a cell, or what follows a semicolon or a tab, for a cell.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+@＝＋＠]|\"*[-－])", re.M)
_HEADING = "# Summaries\n"


def export(output: str, target: str, overwrite: bool) -> None:
    """Writes the file, which is never seen half-written. `-` is JSON Lines on standard output."""
    summaries = Summaries.of(output)
    if target == "-":
        sys.stdout.flush()
        with unless_reader_has_gone():
            is_terminal = sys.stdout.isatty()  # There, escapes keep users' text inert.
            for row in summaries.rows():
                sys.stdout.buffer.write(_json(row, is_terminal).encode() + b"\n")
            sys.stdout.buffer.flush()
        return
    path, ending = files.absolute(target), target.rpartition(".")[2].lower()
    if not (form := _FORMS.get(ending)):
        raise CqaError(
            f"{target}: export to a .jsonl, .csv or .md file, or to - for standard output"
        )
    if files.is_file(path) and not overwrite:
        start = files.read_bytes(path, 1 << 16).decode(errors="ignore")
        if start and not re.match(form.start, start):
            raise CqaError(f"{target} is not an earlier export: move it, or give --overwrite")
    with files.creating_whole(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        form.write(summaries.rows(), text)
    counts = summaries.stage.counts
    say(f"Wrote {counts.summarized if counts else 0:,} summaries to {target}")


def _write_lines(rows: Iterable[Json], file: TextIO) -> None:
    file.writelines(_json(row) + "\n" for row in rows)


def _write_csv(rows: Iterable[Json], file: TextIO) -> None:
    file.write("\ufeff")  # Excel reads UTF-8 only after this mark.
    writer = csv.writer(file)
    writer.writerow(_COLUMNS)
    for row in rows:
        row |= {"tags": "|".join(row["tags"] or ()), "answers": _json(row.get("answers", []))}
        writer.writerow([_cell(row.get(name)) for name in _COLUMNS])


def _write_markdown(rows: Iterable[Json], file: TextIO) -> None:
    file.write(_HEADING)
    for row in rows:
        title = escaped(undirected(row["question"])).replace("#", "\\#")
        title = f"[{title}]({url})" if (url := web_address(row["url"])) else title
        file.write(f"\n## {title}\n\n{row['markdown']}\n")


def _cell(value: Any) -> Any:
    """An apostrophe keeps text from starting a formula."""
    if isinstance(value, datetime):
        return value.isoformat()
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def _json(value: Any, only_ascii: bool = False) -> str:
    return json.dumps(value, ensure_ascii=only_ascii, default=datetime.isoformat)


class _Form(NamedTuple):
    """How to write a kind of file, and the pattern by which an earlier one is known."""

    write: Callable[[Iterable[Json], TextIO], None]
    start: str


_FORMS = {
    "jsonl": _Form(
        _write_lines, r'\{"source": ".*?", "id": ".*?", "question": ".*?", "summary": "'
    ),
    "csv": _Form(_write_csv, "\ufeff" + ",".join(_COLUMNS)),
    "md": _Form(_write_markdown, _HEADING),
}
