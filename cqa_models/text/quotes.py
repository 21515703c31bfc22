"""Block quotes that only repeat the question, and so are no part of an answer."""

import re
from itertools import islice

from cqa_models.text.blocks import Block

# Where a quote may leave something out.
_OMISSION = re.compile(r"\.\.\.|…|[.?!] ")
_WORD = re.compile(r"\w+")
_TELLING_WORDS = 8
# Twice what Stack Exchange allows a question. Every quote is searched for in this much text.
_MOST_CHARACTERS = 60_000


class Asked:
    """The text of a question, to be found in quotes whatever their case and punctuation."""

    def __init__(self, text: str) -> None:
        self._text = text[:_MOST_CHARACTERS].lower()
        self._bare: str | None = None

    def removed_from(self, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        """The blocks, less the quotes of this question."""
        return tuple([b for b in blocks if b.kind != "quote" or not self._holds(b.text.lower())])

    def _holds(self, quote: str) -> bool:
        # Most quotes are from elsewhere, which their first words show at little cost.
        if any(word[0] not in self._text for word in islice(_WORD.finditer(quote), _TELLING_WORDS)):
            return False
        asked = self._bare = self._bare or _bare(self._text)
        return all(_bare(part) in asked for part in _OMISSION.split(quote))


def _bare(text: str) -> str:
    return " ".join(_WORD.findall(text))
