"""The blocks of a post written in plain text."""

import re
from collections.abc import Iterator
from itertools import groupby

from cqa_models.text.blocks import Block, code_block, tidy
from cqa_models.text.sentences import sentences_of

FENCED_CODE = re.compile(r"^ *```[\w+#-]* *\r?\n(.*?)(?:^ *``` *\r?$|\Z)", re.M | re.S)

_BULLET = re.compile(r"(?:[-*•·]|\(?\d{1,2}[.)]) ")
_ENDS = tuple(".?!…:。！？")
_CLOSERS = "\"')]”’»"
# No sentence stops at one of these.
_UNFINISHED = frozenset("a an the of and or but than your my its their never should must".split())
_SELDOM_LAST = frozenset("as at by for from in into is are on that to with".split())
# Editors and mail programs wrap lines at a width in this range.
_NARROWEST, _WIDEST = 40, 120


def plain_blocks(text: str, joins_lines: bool = True) -> tuple[Block, ...]:
    """One block a line, and one for each stretch of fenced code. Wrapped lines count as one."""
    blocks = []
    for index, part in enumerate(FENCED_CODE.split(text) if "```" in text else [text]):
        if index % 2:
            blocks.append(code_block(part))
            continue
        lines = list(map(tidy, part.splitlines()))
        for line in unwrapped(lines) if joins_lines else filter(None, lines):
            blocks.append(Block("item" if _is_item(line) else "prose", line))
    return tuple(blocks)


def unwrapped(lines: list[str]) -> Iterator[str]:
    """The lines that are not blank, with those joined that a writer or an editor wrapped."""
    for has_text, run in groupby(lines, bool):
        if not has_text:
            continue
        paragraph = list(run)
        if len(paragraph) == 1:
            yield paragraph[0]
            continue
        width, start = max(map(len, paragraph)), 0
        is_punctuated = paragraph[-1].rstrip(_CLOSERS).endswith(_ENDS)
        for end, following in enumerate(paragraph[1:], 1):
            line, opening = paragraph[end - 1], paragraph[start]
            if not _goes_on(line, following, opening, width, is_punctuated):
                yield " ".join(paragraph[start:end])
                start = end
        yield " ".join(paragraph[start:])


def _goes_on(line: str, following: str, opening: str, width: int, is_punctuated: bool) -> bool:
    """Whether the next line goes on with this one, which goes on from the `opening` line."""
    has_end, is_lower_case = line.rstrip(_CLOSERS).endswith(_ENDS), following[0].islower()
    if (has_end and not is_lower_case) or _is_item(following) or following.startswith("http"):
        return False
    next_word = following.partition(" ")[0]
    is_full = _NARROWEST <= width <= _WIDEST and len(line) + len(next_word) + 5 > width
    last_word = line.rpartition(" ")[2]
    if has_end:  # Unless it is an abbreviation's.
        return is_full and len(sentences_of(Block("prose", f"So {last_word} {next_word}"))) == 1
    if last_word in _UNFINISHED:
        return True
    is_closed = is_punctuated or any(f"{mark} " in following for mark in ".?!")
    if is_lower_case:
        return line[-1] == "," or (is_closed and (is_full or not opening[0].islower()))
    # A capital may be a name's, or start a line that stands alone.
    breaks_off = line[-1] == "," or next_word == "I" or last_word in _SELDOM_LAST
    return is_full and is_closed and (breaks_off or line is not opening)


def _is_item(line: str) -> bool:
    return not line[0].isalpha() and _BULLET.match(line) is not None
