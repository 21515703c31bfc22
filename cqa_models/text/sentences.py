"""Sentence splitting: a pattern finds the places, and the words around each decide.

The doubtful places are judged as NLTK's Punkt judges them, and a test holds the two together.
Importing NLTK itself takes two seconds.
"""

import re

from cqa_models.text.blocks import GLUE, Block

ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof sr jr st mt vs etc e.g i.e eg ie cf viz al fig figs eq eqs eqn sec ch vol
    pp approx appr ca dept est inc ltd co corp gov govt resp ref refs a.m p.m u.s u.s.a u.k ph.d
    oz fl lb lbs tsp tbsp ft hr hrs jan feb aug sept oct nov dec w.r.t a.k.a n.b p.s sra mme mlle
    z.b bzw usw d.h ggf vgl p.ex т.е т.д т.к""".split()
)
# Capitalised, one of these shows that a sentence starts, even after an abbreviation.
STARTERS = frozenset(
    """the this that these those there it its i you your we they he she if in on for but and so
    however also when while what how why as some most many other then to""".split()
)
# Titles, and words that introduce what follows, never end a sentence.
_NEVER_LAST = frozenset("mr mrs ms dr prof vs e.g i.e eg ie cf viz a.k.a p.s n.b".split())

_SCRIPT_ENDS = "。！？｡؟۔।॥։።፧။។"
_CLOSERS = "\"')\\]”’»」』）"
_AFTER_A_MARK = (
    rf"(?:(?<=[{_SCRIPT_ENDS}])[{_SCRIPT_ENDS}]*[{_CLOSERS}]*"
    rf"|[{_CLOSERS}]{{0,4}}(?: »)?(?= [^»])"
    # A forgotten space, as in "the end.The next".
    rf"|(?<=[a-z)][.?!])(?=(?:{'|'.join(sorted(map(str.title, STARTERS)))}),? [a-z]))"
)
_PLACE = re.compile(f"[.?!…{_SCRIPT_ENDS}]{_AFTER_A_MARK}")
# `re` finds one character much faster than any of several.
_FULL_STOP = re.compile(rf"\.{_AFTER_A_MARK}")
_MATHS = re.compile(
    r"\$(?:\$[^$]{1,2000}+\$|(?=[^\s$\d])[^$\\^_=]{0,500}+[\\^_=][^$]{0,1000}+(?<! ))\$"
)
_FIRST_WORD = re.compile(r"[^\W\d_][\w-]*")
_LONGEST_WORD = 40


def sentences_of(block: Block) -> list[str]:
    """The block's sentences. Code has none."""
    kind, text = block
    if kind == "code":
        return []
    if kind == "sentence":
        return [text]
    only_stops = text.isascii() and "?" not in text and "!" not in text
    places = [*(_FULL_STOP if only_stops else _PLACE).finditer(text)]
    if places and "$" in text:
        text = _MATHS.sub(lambda maths: maths[0].replace(" ", GLUE), text)
    sentences, start = [], 0
    for place in places:
        mark, end = place.span()
        if _ends_sentence(text, start, mark, end):
            sentences.append(text[start:end].lstrip())
            start = end
    if rest := text[start:].lstrip():
        sentences.append(rest)
    return [each.replace(GLUE, " ") for each in sentences] if GLUE in text else sentences


def _ends_sentence(text: str, start: int, mark: int, end: int) -> bool:
    if text[mark] in _SCRIPT_ENDS:
        return True
    if text[end] != " ":
        return text[end] != GLUE
    earliest = mark - _LONGEST_WORD if mark - start > _LONGEST_WORD else start
    word = text[earliest:mark].rpartition(" ")[2].lstrip("(\"'“").lower()
    if text[mark] != ".":
        # Quoted, bracketed, spaced or trailing off, the mark may be inside a sentence.
        inside = end > mark + 1 or not word or text[mark] == "…"
        return not (inside and text[end + 1].islower())
    is_abbreviation = len(word) <= 1 or word.rpartition("-")[2] in ABBREVIATIONS
    if not is_abbreviation and word[-1] not in ".0123456789":
        return True
    is_list_number = word.isdigit() and len(word) < 3 and mark - start <= 3
    if is_list_number or word in _NEVER_LAST:
        return False
    following = text[end + 1 : end + _LONGEST_WORD].partition(" ")[0]
    if word[-1:].isdigit():
        return not following[:1].islower()
    if not word:
        return not following.startswith(".")
    if not (word[-1] == "." or word.isalpha() or len(word) > 1):
        return True
    # After an abbreviation, an ellipsis or an initial, a capital may be that of a name.
    first = _FIRST_WORD.match(following)
    if first and first[0][0].isupper() and first[0].lower() in STARTERS:
        return True
    return len(word) == 1 and word.isalpha() and not first and following[:1] not in ";:,.!?"
