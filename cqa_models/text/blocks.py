"""Blocks: the paragraphs, list items and code that a post is made of."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Kind = Literal[
    "prose", "sentence", "heading", "item", "quote", "link", "code", "row", "cell", "image"
]

# Stands for a space at which no sentence may end, as inside inline code.
GLUE = "\ufdd0"

# Control characters, the colour codes of text pasted from a terminal, and what has no width.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff"
    "\xad\u200b\u2060\ufeff\u202d\u202e]"
)
_CODE_LINES, _CODE_CHARACTERS = 25, 2000


class Block(Struct, frozen=True, gc=False):
    """A stretch of text that no sentence reaches out of.

    A `sentence` block is already split. A `link` block is the text of a link and nothing more.
    A `row` is the `cell` that opens a row of a table. Cells may be empty, and an `image` is.
    """

    kind: Kind
    text: str


class Span(Struct, frozen=True, gc=False):
    """A link or, with no address, inline code. Its place is worked out only if it is shown."""

    text: str
    url: str | None
    before: str
    after: str


def tidy(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    line = text.strip().replace("\n", " ")
    if not line.isprintable():
        return " ".join(_UNPRINTABLE.sub("", line).split())
    while "  " in line:
        line = line.replace("  ", " ")
    return line


def code_block(text: str) -> Block:
    """Code, with its lines and indentation kept."""
    return Block("code", _UNPRINTABLE.sub("", text.replace("\r", "")).strip("\n"))


def prose_of(blocks: tuple[Block, ...]) -> str:
    """All but the code, a block a line."""
    lines = [block.text for block in blocks if block.text and block.kind != "code"]
    return "\n".join(lines).replace(GLUE, " ")


def laid_out(blocks: Iterable[Block], with_code: bool = True) -> str:
    """Code, a list or a table as text: an item or a row a line, with tabs between cells."""
    lines: list[str] = []
    for block in blocks:
        if block.kind == "cell" and lines:
            lines[-1] += f"\t{block.text}"
        elif block.kind == "code":
            lines += [_shortened(block.text)] * with_code
        elif block.kind != "image":
            lines.append(block.text)
    return "\n".join(lines).replace(GLUE, " ")


def _shortened(code: str) -> str:
    """Long code is cut after a line and marked. A first line that is too long is cut at a word."""
    lines = code[: _CODE_CHARACTERS + 1].split("\n")
    if len(code) <= _CODE_CHARACTERS and len(lines) <= _CODE_LINES:
        return code
    if len(lines) == 1:
        return lines[0].rpartition(" ")[0] + " …"
    whole = lines if len(code) <= _CODE_CHARACTERS else lines[:-1]
    return "\n".join([*whole[:_CODE_LINES], "…"])
