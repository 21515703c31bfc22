"""Block quotes that only repeat the question, and so are no part of an answer."""

import re
from collections.abc import Callable

from cqa_models.text.blocks import Block

# Where a quote may leave something out.
_OMISSION = re.compile(r"\.\.\.|…|[.?!] ")
_WORD = re.compile(r"\w+")
# Other letters may be escaped in the source.
_PLAIN_WORD, _TELLING_CHARACTERS = re.compile(r"[a-z]{3,}"), 80
# Twice what Stack Exchange allows a question. Every quote is searched for in this much text.
_MOST_CHARACTERS = 60_000


class Asked:
    """A question, to be found in quotes whatever their case and punctuation.

    `source` is its text with any markup. `prose` gives it without, and is called only if need be.
    """

    def __init__(self, source: str, prose: Callable[[], str] | None = None) -> None:
        self._source, self._prose = source[:_MOST_CHARACTERS], prose
        self._lower = self._plain = self._bare = ""

    def removed_from(self, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        """The blocks, less the quotes of this question."""
        return tuple([b for b in blocks if b.kind != "quote" or not self._holds(b.text)])

    def _holds(self, quote: str) -> bool:
        # Most quotes are exact copies, or are from elsewhere, which their first words show.
        if quote in self._source:
            return True
        source = self._lower = self._lower or self._source.lower()
        for word in _PLAIN_WORD.findall(quote := quote.lower(), 0, _TELLING_CHARACTERS):
            if word not in source:
                return False
        if not self._plain:
            self._plain = self._prose()[:_MOST_CHARACTERS].lower() if self._prose else source
        if quote in self._plain:
            return True
        self._bare = self._bare or _bare(self._plain)
        return all(_bare(part) in self._bare for part in _OMISSION.split(quote))


def _bare(text: str) -> str:
    return " ".join(_WORD.findall(text))
