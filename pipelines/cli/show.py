"""`cqa show`: summaries, in the terminal."""

import itertools
import re
import shutil
import textwrap
from typing import Any

import pyromark

from cqa_models.errors import CqaError
from cqa_models.text.markdown import EXTENSIONS
from pipelines.cli.terminal import say
from pipelines.run_folder.manifest import Json
from pipelines.run_folder.summaries import Summaries

_INDENT, _CODE = "  ", "  │ "
_ATTRIBUTION = re.compile(r"\((?:[^()]*, )?source\)$")
_MARKS = {"Code": "`", "InlineMath": "$", "DisplayMath": "$$", "Text": ""}


def show(output: str, wanted: str, count: int) -> None:
    """Prints the threads with the wanted id, address or words, or else the first few."""
    summaries = Summaries.of(output)
    if wanted:
        rows, total = summaries.found(wanted, count)
        if not rows:
            raise CqaError(f"{output} has no summary with the id, address or words '{wanted}'")
    else:
        rows = list(itertools.islice(summaries.rows(), count))
        total = summaries.stage.counts.summarized if summaries.stage.counts else len(rows)
    for row in rows:
        say(_layout(row))
    if len(rows) < total or not wanted:
        say(f"{len(rows):,} of {total:,} summaries. For others give an id, words or --count.")


def _layout(row: Json) -> str:
    page = _Page(max(min(shutil.get_terminal_size().columns, 100), 20))
    lines = page.wrapped(f"[{row['source']}/{row['id']}] {row['question']}", "", "")
    for event in pyromark.events(row["markdown"], options=EXTENSIONS):
        if isinstance(event, dict):
            page.add(*next(iter(event.items())))
        else:  # A line break.
            page.end_line()
    return "\n".join([*lines, *filter(None, [row["url"]]), *page.lines]) + "\n"


class _Page:
    """Markdown as lines of text. Code and tables are never wrapped."""

    def __init__(self, width: int) -> None:
        self.lines: list[str] = []
        self._width, self._text, self._depth, self._opens_item = width, "", 0, False

    def wrapped(self, text: str, first: str, rest: str) -> list[str]:
        whole_words: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
        return textwrap.TextWrapper(self._width, first, rest, **whole_words).wrap(text)

    def add(self, event: str, value: Any) -> None:
        """Takes in one of pyromark's events."""
        if event in _MARKS:
            self._text += f"{_MARKS[event]}{value}{_MARKS[event]}"
            return
        tag = value if isinstance(value, str) else next(iter(value))
        if event == "End" and tag == "TableCell":
            self._text += "\t"
        elif event == "End" and tag in ("CodeBlock", "TableHead", "TableRow"):
            for line in self._text.rstrip().split("\n"):
                self.lines.append(f"{self._margin()}{_CODE}{line}")
            self._text = ""
        elif tag in ("Paragraph", "Item", "List", "CodeBlock", "Table"):
            self.end_line()
            if tag == "Item":
                self._opens_item = event == "Start"
                self._depth += 1 if self._opens_item else -1

    def end_line(self) -> None:
        """Wraps the text so far, less the link to its source."""
        if text := _ATTRIBUTION.sub("", self._text).strip():
            self.lines += self.wrapped(text, self._margin(), self._margin())
        self._text = ""

    def _margin(self) -> str:
        """That of the next line, with a bullet if it is an item's first."""
        opens_item, self._opens_item = self._opens_item, False
        return _INDENT * self._depth + ("- " if opens_item else _INDENT)
