"""A summary as Markdown, ready to show: the direct answer, then the other points as a list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from cqa_models.credit import Credit
from cqa_models.sentence import Around, Sentence
from cqa_models.text.blocks import Block, laid_out
from cqa_models.text.commonmark import Inline, escaped, fenced, line, undirected, web_address
from cqa_models.thread import Answer

_BULLET = re.compile(r"[-*•·] |(\d{1,2})[.)] ")
_BULLETS = ("- ", "* ", "• ", "· ")
_LINE_END = re.compile(r"\n(?!\n)")
_IN_TABLE = ("row", "cell")


def brief(
    sentences: Sequence[Sentence], around: Mapping[int, Around], answers: Mapping[str, Answer]
) -> str:
    """`around` has the blocks of any sentence that has some, by its place in `sentences`."""
    if not sentences:
        return ""
    direct, *others = (
        _point([(sentences[n].text, around.get(n)) for n in places], answers.get(answer_id))
        for answer_id, places in _runs(sentences)
    )
    items = ["- " + _LINE_END.sub("\n  ", point) for point in others]
    return f"{direct}\n\n" + "\n".join(items) if items else direct


def plain_brief(rows: Sequence[Mapping[str, Any]]) -> str:
    """The same from the `sentences` column alone. It has no links, and sets every block as code."""
    sentences = [Sentence(r["text"], r["answer_id"], r["position"], 0) for r in rows]
    around = {n: ((), [Block("code", r["block"])]) for n, r in enumerate(rows) if r.get("block")}
    return brief(sentences, around, {})


def _runs(sentences: Sequence[Sentence]) -> list[tuple[str, list[int]]]:
    """The answer and the places of each run of sentences that follow one another in it."""
    runs: list[tuple[str, list[int]]] = []
    expected = None
    for place, (_, answer_id, position, _, _) in enumerate(sentences):
        if (answer_id, position) != expected:
            runs.append((answer_id, []))
        runs[-1][1].append(place)
        expected = answer_id, position + 1
    return runs


def _point(sentences: Sequence[tuple[str, Around | None]], answer: Answer | None) -> str:
    """Paragraphs with their blocks, and then their source."""
    spans, credit = (answer.spans, answer.credit) if answer else ((), Credit())
    write, paragraph = Inline(spans, credit.url), ""
    parts: list[str] = []
    for text, around in sentences:
        text = text[2:] if text.startswith(_BULLETS) else text
        paragraph = _continued(paragraph, line(write(text)))
        if around:
            parts += _blocks(around[0], write)
            if around[1]:
                parts, paragraph = [*parts, paragraph, *_blocks(around[1], write)], ""
    parts.append(f"{paragraph} {_attribution(credit)}".strip())
    return "\n\n".join(filter(None, parts))


def _continued(paragraph: str, sentence: str) -> str:
    """A sentence a line. After one with no end mark, the line break is one that shows."""
    if not paragraph or not sentence:
        return paragraph or sentence
    is_open = paragraph[-1].isalnum() or paragraph[-1] in ")`"
    return paragraph + "  " * (is_open and paragraph[-2:] != ".)") + "\n" + sentence


def _attribution(credit: Credit) -> str:
    parts = []
    if credit.author or credit.author_url:
        name = escaped(undirected(" ".join((credit.author or "author").split())))
        parts.append(f"[{name}]({url})" if (url := web_address(credit.author_url)) else name)
    if url := web_address(credit.url):
        parts.append(f"[source]({url})")
    return f"({', '.join(parts)})" if parts else ""


def _blocks(blocks: Sequence[Block], write: Inline) -> Iterator[str]:
    shown = (block for block in blocks if block.kind != "image")
    for kind, run in groupby(shown, lambda each: "row" if each.kind in _IN_TABLE else each.kind):
        if kind == "code":
            yield from (fenced(laid_out([block])) for block in run)
        elif kind == "row":
            yield _table(list(run), write)
        else:  # With another bullet than that of the points, it is a list of its own.
            yield "\n".join(_item(block.text, write) for block in run)


def _item(text: str, write: Inline) -> str:
    bullet = _BULLET.match(text)
    marker = f"{bullet[1]}." if bullet and bullet[1] else "*"
    return f"{marker} {line(write(text[bullet.end() if bullet else 0 :]))}"


def _table(cells: Sequence[Block], write: Inline) -> str:
    rows: list[list[str]] = []
    for cell in cells:
        if cell.kind == "row" or not rows:
            rows.append([])
        rows[-1].append(write(cell.text, in_table=True))
    width = max(map(len, rows))
    rows = [rows[0] + [""] * (width - len(rows[0])), ["---"] * width, *rows[1:]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
