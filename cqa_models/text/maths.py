"""Formulas in TeX: finding them, and keeping each whole and in its sentence."""

import re
from collections.abc import Sequence

from cqa_models.text.blocks import Block

_DISPLAYED = (
    r"\$\$.{1,4000}?\$\$|\\\[ ?\S.{0,4000}?\\\]"
    r"|\\begin\{(?P<name>\w{1,20}\*?)\}.{0,4000}?\\end\{(?P=name)\}"
)
# Money has a space before its next dollar sign, or a digit after it.
_INLINE = (
    r"\$(?! )[^$]{1,1000}+(?<! )\$(?!\d)|\$(?!\d)[^$\\^_=]{0,200}+[\\^_=][^$]{0,1000}+\$(?!\d)"
)
FORMULA = re.compile(f"{_DISPLAYED}|{_INLINE}")

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_MACRO = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator\*?|def) ?(?:\{{\\\w+\}}|\\\w+)"
    rf"(?:\[\d\]|#\d)* ?{_BRACES} ?"
)
_FLOWING = ("prose", "item", "quote")
_MOST_LINES = 40


def may_have_formulas(text: str) -> bool:
    """A quick look, which rules out most texts."""
    return "$" in text or "\\" in text


def is_displayed(formula: str) -> bool:
    """Whether it is set on a line of its own."""
    return formula.startswith(("$$", "\\"))


def with_whole_formulas(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks less any macros, with each displayed formula in the block of its sentence."""
    joined: list[Block] = []
    start, follows_formula = 0, False
    while start < len(blocks):
        kind, text = blocks[start].kind, blocks[start].text
        if kind not in _FLOWING:
            joined.append(blocks[start])
            start, follows_formula = start + 1, False
            continue
        lines = _lines_of_formula(blocks[start : start + _MOST_LINES]) if _is_open(text) else [text]
        start, text = start + len(lines), " ".join(lines)
        if _MACRO.search(text) and not (text := FORMULA.sub(_without_macros, text).strip()):
            continue
        opening = FORMULA.match(text)
        goes_on = bool(opening and is_displayed(opening[0])) or (
            follows_formula and text[0].islower()
        )
        if goes_on and joined and joined[-1].kind in _FLOWING and joined[-1].text[-1] not in ".?!":
            joined[-1] = Block(joined[-1].kind, f"{joined[-1].text} {text}")
        else:
            joined.append(Block(kind, text))
        follows_formula = text.rstrip(",;").endswith(("$$", "\\]")) or "\\end{" in text[-30:]
    return tuple(joined)


def _is_open(text: str) -> bool:
    return text.count("$$") % 2 == 1 or text.count("\\begin{") > text.count("\\end{")


def _lines_of_formula(blocks: Sequence[Block]) -> list[str]:
    """The texts up to the one that closes the first one's formula, or else the first alone."""
    lines: list[str] = []
    for block in blocks:
        if block.kind not in _FLOWING:
            break
        lines.append(block.text)
        if not _is_open(" ".join(lines)):
            return lines
    return lines[:1]


def _without_macros(formula: re.Match[str]) -> str:
    rest = _MACRO.sub("", formula[0])
    return rest if rest.strip("$ ") else ""
