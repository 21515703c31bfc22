"""The limits on a thread's text, which keep summarizing it within about 1.5 GB."""

import re
from collections.abc import Sequence
from itertools import islice

from cqa_models.errors import CqaError
from cqa_models.text.sentences import SCRIPT_ENDS

MAX_SENTENCES, MAX_WORDS = 100_000, 5_000_000

_LINES = re.compile(r"\S[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*")
# A stray `</p>` makes an element too, and a comment a node.
_TAGS, _END_TAGS = re.compile(r"<[a-zA-Z!?]"), re.compile("</")
_WORDS = re.compile(r"\w+")
_ENDS_WITHIN_LINES = re.compile(rf"[.?!…](?=[^\w\s]{{0,4}}(?: +[^\s<]|[A-Z]))|[{SCRIPT_ENDS}]")


def require_within_limits(texts: Sequence[str]) -> None:
    """Raises at a thread that is too long, by counts that need none of it parsed."""
    if sum(map(len, texts)) < MAX_SENTENCES:
        return
    whole = "\n".join(texts)

    def count(pattern: re.Pattern[str], most: int = MAX_SENTENCES) -> int:
        return sum(1 for _ in islice(pattern.finditer(whole), most + 1))

    if max(map(count, (_LINES, _TAGS, _END_TAGS))) + count(_ENDS_WITHIN_LINES) > MAX_SENTENCES:
        raise CqaError(f"the thread is past the limit of {MAX_SENTENCES:,} sentences or lines")
    if len(whole) > 2 * MAX_WORDS and count(_WORDS, MAX_WORDS) > MAX_WORDS:
        raise CqaError(f"the thread is past the limit of {MAX_WORDS:,} words")
