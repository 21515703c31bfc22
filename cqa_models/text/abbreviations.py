"""The words that decide whether a full stop ends a sentence, by language."""

import functools
from typing import NamedTuple

from cqa_models.text.languages import language_of

# Titles, and words that introduce what follows.
NEVER_LAST = frozenset(
    """mr mrs ms dr prof vs v e.g i.e eg ie cf viz a.k.a p.s n.b incl excl esp sra mme mlle z.b bzw
    d.h ggf vgl p.ex p.ej т.е т.к""".split()
)
# These close a list, so before a capital they close the sentence too.
OFTEN_LAST = frozenset("etc usw usf т.д т.п".split())
# These may be words in their own right, but not before a number or a small letter.
CUT_SHORT = frozenset(
    """no nos nr art est pg para chap ver min max avg ibid et ex acc alc diff eng imp info gal rep
    aka""".split()
)
# Capitalised, one of these shows that an English sentence starts.
STARTERS = frozenset(
    """the this that these those there it its i you your we they he she if in on for but and so
    however also when while what how why as some most many other then to""".split()
)

_ENGLISH = frozenset(
    """sr jr st mt al fig figs eq eqs eqn sec ch vol pp approx appr ca dept inc ltd co corp gov govt
    resp ref refs oz fl lb lbs tsp tbsp ft hr hrs jan feb aug sept oct nov dec subsp univ phys rev
    lett proc""".split()
)
# The languages that write "2nd" as "2.".
_DOTTED_ORDINALS = frozenset("cs da de et fi hr hu is lv no pl sk sl sr tr".split())


class Conventions(NamedTuple):
    """How a language is written.

    Attributes:
        doubtful: The words after which a full stop and a capital may not end a sentence.
        starters: Those that are capitalised only to start a sentence.
    """

    abbreviations: frozenset[str]
    doubtful: frozenset[str]
    starters: frozenset[str]
    has_dotted_ordinals: bool


@functools.lru_cache(maxsize=64)
def conventions_of(language: str) -> Conventions:
    """For an ISO 639-1 code. Abbreviations in other languages than English are those of Moses."""
    listed, starters = _ENGLISH, language_of(language).stop_words
    if language == "en" or not starters:
        starters |= STARTERS | {"please", "note", "see"}
    if language != "en":
        from sacremoses.corpus import NonbreakingPrefixes

        lines = NonbreakingPrefixes().words(language)
        listed = frozenset(word.lower() for word in lines if "#" not in word and not word.isdigit())
    return Conventions(listed, listed | NEVER_LAST, starters, language in _DOTTED_ORDINALS)
