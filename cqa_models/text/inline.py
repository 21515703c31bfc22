"""The plain text of inline elements whose look carries meaning: raised or lowered text, images."""

import re

from turbohtml import Element, Text

_LONGEST_SCRIPT = 12
_FOOTNOTE_MARK = re.compile(r"\[.{1,10}\]|[*†‡]{1,3}")
_ORDINAL = re.compile(r"st|nd|rd|th|e|er|re|ère|è?me|nde?|[oºª®™°]|TM")
_LONG_WORD = re.compile(r"[^\W\d_]{4}")
_ONE_TERM = re.compile(r"[-−+]?[\w.]+|\W")
_NO_DESCRIPTION = re.compile(r"|(?:enter )?(?:image|img|alt)\b.*|.*\.\w{3,4}|:[\w+-]+:", re.I)


def text_after(element: Element) -> str:
    """The text from its end up to the next tag."""
    return following.data if type(following := element.next_sibling) is Text else ""


def script_text(element: Element, before: str) -> str | None:
    """A `sup` or a `sub` as `^8` or `_i`, or empty for a footnote's mark. None for small print.

    `before` is the text that it follows in its block.
    """
    text, last = element.text.strip(), before[-1:].strip()
    if not 0 < len(text) <= _LONGEST_SCRIPT or (" " in text and not last):
        return None
    gap = " " * text_after(element)[:1].isalnum()
    if element.tag == "sub":
        is_chemical = text.isdigit() and (last.isupper() or last == ")")
        return f"_{_as_one(text)}{gap}" if last and not is_chemical else None
    if not before.strip():  # The note itself.
        return f"[{text}]{gap}" if text.isdigit() and len(text) < 3 else None
    if _is_footnote_mark(element, text, before):
        return gap
    if last.isalnum() or last in (")", "]"):
        return text if _ORDINAL.fullmatch(text) else f"^{_as_one(text)}{gap}"
    return f"^{text}" if gap and not last else None  # As in carbon's ^14C.


def image_text(image: Element, before: str) -> str:
    """The description of an image that stands for a word of its sentence."""
    description, following = (image.attr("alt") or "").strip(), text_after(image).lstrip()[:1]
    is_word = following.islower() or (following in (".", ",") and before.rstrip()[-1:].isalpha())
    return description if is_word and not _NO_DESCRIPTION.fullmatch(description) else ""


def _is_footnote_mark(element: Element, text: str, before: str) -> bool:
    if _FOOTNOTE_MARK.fullmatch(text) or element.xpath("a | parent::a"):
        return True
    if _LONG_WORD.fullmatch(before[-4:]):  # It may be squared or cubed.
        return text.isdigit() and text not in ("2", "3")
    is_loose = before[-1].isspace() and not text_after(element)[:1].isalnum()
    return len(text) <= 3 and (is_loose or before[-1] in ".,;:?!\"”'’»")


def _as_one(script: str) -> str:
    return script if _ONE_TERM.fullmatch(script) else f"({script})"
