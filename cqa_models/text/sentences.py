"""Sentence splitting: a pattern finds the places, and the words around each decide."""

import re

from cqa_models.text.abbreviations import (
    CUT_SHORT,
    NEVER_LAST,
    OFTEN_LAST,
    STARTERS,
    Conventions,
    conventions_of,
)
from cqa_models.text.blocks import GLUE, Block
from cqa_models.text.maths import FORMULA, is_displayed, may_have_formulas

# The marks of other scripts, which end a sentence whatever follows them.
SCRIPT_ENDS = "。！？｡؟۔।॥։።፧။។"
_CLOSERS = "\"')\\]”’»」』）“«"
_FOOTNOTES = r"(?:\[\d{1,3}\]|[*†¹²³⁰⁴-⁹]){1,6}|(?<=[a-z)]{4}\.)\d{1,2}"
_AFTER_A_MARK = (
    # The usual cases come first, for speed.
    r"(?!\Z)(?:(?= \w)"
    # A space and "»" close a French quotation, and "»" and a letter open a German one.
    rf"|[{_CLOSERS}]{{0,4}}(?:(?: »)?(?= (?!»\B))|(?:{_FOOTNOTES})(?= [A-Z]))"
    # A forgotten space, as in "the end.The next".
    rf"|(?<=[a-z)][.?!])(?=(?:{'|'.join(sorted(map(str.title, STARTERS)))}),? [a-z]))"
)
_PLACE = re.compile(
    rf"[.?!…{SCRIPT_ENDS}]"
    rf"(?:(?<=[{SCRIPT_ENDS}])[{SCRIPT_ENDS}]*[{_CLOSERS[:-2]}]*|{_AFTER_A_MARK})"
)
# `re` finds one character much faster than any of several.
_FULL_STOP = re.compile(rf"\.{_AFTER_A_MARK}")
_STOP_IN_FORMULA = re.compile(r"(?<!\\right)\.[ $}\\]*(?:\]|(?:end\{\w+\*?\}[ $\\]*)*)$")
_FIRST_WORD = re.compile(r"[^\W\d_][\w'-]*+(?!\.)")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_LIST_NUMBER = re.compile(r"\d{1,2}[.)]")
_NO_VOWEL = re.compile("[b-df-hj-np-tv-xz]+")
_LONGEST_WORD = 40
# Of an abbreviation that no list has.
_MOST_LETTERS = 4


def sentences_of(block: Block, language: str = "en") -> list[str]:
    """The block's sentences. Code has none."""
    kind, text = block.kind, block.text
    if kind == "code":
        return []
    if kind == "sentence":
        return [text]
    conventions = conventions_of(language)
    if not may_have_formulas(text):
        return _split(text, conventions)
    sentences, pending, start = [], "", 0
    for formula in FORMULA.finditer(text):
        pending += text[start : formula.start()] + formula[0].replace(" ", GLUE)
        start = formula.end()
        if _ends_with(formula, conventions):
            sentences += _split(pending, conventions)
            pending, start = "", start + 1
    return sentences + _split(pending + text[start:], conventions)


def _split(text: str, conventions: Conventions) -> list[str]:
    only_stops = text.isascii() and "?" not in text and "!" not in text
    search, sentences, start, end = (_FULL_STOP if only_stops else _PLACE).search, [], 0, 0
    while place := search(text, end):
        mark, end = place.span()
        earliest = mark - _LONGEST_WORD if mark - start > _LONGEST_WORD else start
        word = text[earliest:mark].rpartition(" ")[2]
        is_plain = len(word) > 1 and word.isalpha() and word.lower() not in conventions.doubtful
        if is_plain and text[end + 1 : end + 2].isupper():
            stop = end
        elif text[mark - 3 : mark] == ": 1" and " 2. " in text[end : end + 1000]:
            stop = mark - 2  # A list within the line starts here.
        elif _ends_sentence(text, start, place, word, conventions):
            stop = end
        else:
            continue
        sentences.append(text[start:stop])
        start = stop + (text[stop : stop + 1] == " ")
    if rest := text[start:]:
        sentences.append(rest)
    return [each.replace(GLUE, " ") for each in sentences] if GLUE in text else sentences


def _ends_with(formula: re.Match[str], conventions: Conventions) -> bool:
    """Whether the sentence ends with the formula, whose last mark may be inside it or left out."""
    after = formula.string[formula.end() : formula.end() + _LONGEST_WORD]
    if after[:1] != " " or not after[1:2].isupper():
        return False
    has_stop = _STOP_IN_FORMULA.search(formula[0][-_LONGEST_WORD:].replace(GLUE, " "))
    return bool(has_stop or (is_displayed(formula[0]) and _starts(after[1:], conventions)))


def _ends_sentence(
    text: str, start: int, place: re.Match[str], word: str, conventions: Conventions
) -> bool:
    """Whether the sentence from `start` ends at this place, which follows the word."""
    mark, end = place.span()
    if text[mark] in SCRIPT_ENDS or text[end] != " ":
        return True
    following = text[end + 1 : end + _LONGEST_WORD].partition(" ")[0]
    goes_on = following[:1].islower() and not following.startswith(("http", "www."))
    # A small letter means nothing from a writer who uses no capitals.
    is_telling = not text[start].islower()
    if goes_on and (end > mark + 1 or (text[mark] != "." and (is_telling or not word))):
        return False
    if text[mark] != ".":
        return not (goes_on and text[mark] == "…")
    if mark - start <= 3 and _LIST_NUMBER.fullmatch(text, start, mark + 1):
        return False
    word = word.lstrip("([\"'“„«»¿¡").rpartition("/")[2].rpartition("-")[2].removeprefix("@")
    if "(" in word and ")" not in word:  # A forgotten space, as in "tokens(e.g. coins)".
        word = word.rpartition("(")[2]
    return _full_stop_ends(word, following, goes_on and is_telling, conventions)


def _full_stop_ends(word: str, following: str, goes_on: bool, conventions: Conventions) -> bool:
    """`goes_on` tells that a small letter follows, where this writer would have put a capital."""
    lower, initial = word.lower(), following[:1]
    if lower in NEVER_LAST and word != "MS":
        return False
    if lower in OFTEN_LAST:
        return initial.isupper()
    if not word:
        return initial != "." and not goes_on
    if word[-1].isdigit():
        is_ordinal = conventions.has_dotted_ordinals and word.isdigit() and len(word) < 3
        return _starts(following, conventions) if is_ordinal else not initial.islower()
    is_initial = len(word) == 1 and word.isalpha()
    if (
        is_initial
        or word[-1] == "."
        or lower in conventions.abbreviations
        or _DOTTED.fullmatch(word)
    ):
        return _starts(following, conventions)
    is_short = len(word) <= _MOST_LETTERS and word.isalpha()
    if initial.isdigit() and not _LIST_NUMBER.fullmatch(following):
        return not (lower in CUT_SHORT or (is_short and word.istitle()))
    looks_cut = is_short and (word.istitle() or _NO_VOWEL.fullmatch(lower))
    return not (goes_on and (looks_cut or lower in CUT_SHORT))


def _starts(following: str, conventions: Conventions) -> bool:
    """Whether the word shows a new sentence. Any other capital may be that of a name."""
    first = _FIRST_WORD.match(following)
    return bool(first and following[0].isupper() and first[0].lower() in conventions.starters)
