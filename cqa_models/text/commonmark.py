"""Users' text as Markdown, in which it stays text: no raw HTML, and links only to the web."""

import re
from collections.abc import Sequence
from urllib.parse import quote, urljoin

from msgspec import Struct, structs

from cqa_models.text.blocks import GLUE, Span
from cqa_models.text.maths import FORMULA, may_have_formulas

_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Not an underscore within a word, nor an ampersand that starts no entity.
_SPECIAL = re.compile(r"[\\*\[\]<~$|_&](?<!&(?!#?\w+;))(?<![^\W_]_(?=[^\W_]))")
_NOT_PLAIN = re.compile(r"[\\*\[\]<~$|_&`/]")
_OPENS_BLOCK = re.compile(r"\d{1,9}(?=[.)])|(?=[-+>#=:])")
_ADDRESS_OR_FORMULA = re.compile(
    rf"(?P<url>https?://[^\s<>]*[^\s<>.,;:!?)\]'\"])|{FORMULA.pattern}"
)
_PLAIN_URL = re.compile(r"https?://[\w./:?#&=%+~@,-]+", re.A)
# What would be live if a renderer took a span of code for a part of a formula.
_RISKY = re.compile(r"<|\]\(")
_MAY_OPEN = re.compile(r"<(?! )|\](?=[(:])|!(?=\[)")
_CONTEXT = 12


class _Mark(Struct, frozen=True):
    """A stretch of a text that is a link or, with no address, code."""

    start: int
    end: int
    url: str | None


class _Style(Struct, frozen=True):
    """What may be written where a text stands."""

    formulas: bool
    links: bool
    in_table: bool


class Inline:
    """Writes texts of one answer, with the links and the inline code that its `spans` had."""

    def __init__(self, spans: Sequence[Span], base_url: str | None) -> None:
        self._spans = [(" ".join(_shown(span.text).split()), span) for span in spans]
        self._base_url = base_url

    def __call__(self, text: str, in_table: bool = False) -> str:
        """The text as Markdown. See `line` for the start of one."""
        text = _shown(text)
        marks = [mark for own, span in self._spans if (mark := self._mark(text, own, span))]
        if not marks and not _NOT_PLAIN.search(text):
            return text
        if in_table:  # A bar would end the cell, even within code.
            marks = [mark for mark in marks if mark.url or "|" not in text[mark.start : mark.end]]
        marks.sort(key=lambda mark: (mark.start, -mark.end, mark.url is None))
        is_risky = any(span.url is None and _RISKY.search(span.text) for _, span in self._spans)
        return _written(text, marks, 0, len(text), _Style(not is_risky, True, in_table))

    def _mark(self, text: str, own: str, span: Span) -> _Mark | None:
        if own in text:
            place = _place(text, own, span) if own else None
        else:  # A link may hold several sentences.
            place = (0, len(text)) if span.url and len(text) > _CONTEXT and text in own else None
        if not place:
            return None
        url = web_address(span.url, self._base_url)
        return _Mark(*place, url) if url or span.url is None else None


def escaped(text: str) -> str:
    """The text, with whatever could start markup escaped."""
    # An escaped backtick could still end a span of code.
    return _SPECIAL.sub(lambda special: f"\\{special[0]}", text).replace("`", "&#96;")


def line(markdown: str) -> str:
    """Inline Markdown that cannot be taken for a heading, a list or a quote."""
    markdown = markdown.strip()
    if markdown[:1].isalpha() or not (opening := _OPENS_BLOCK.match(markdown)):
        return markdown
    return f"{opening[0]}\\{markdown[opening.end() :]}"


def fenced(code: str) -> str:
    """A block of code."""
    fence = "`" * max(_most_backticks(code := undirected(code)) + 1, 3)
    return f"{fence}\n{code}\n{fence}"


def undirected(text: str) -> str:
    """The text without the marks that reorder a line."""
    return text if text.isascii() else _DIRECTION.sub("", text)


def web_address(url: str | None, base_url: str | None = None) -> str | None:
    """The address as a link's target, if it is one of the web."""
    if not url or _PLAIN_URL.fullmatch(url):
        return url or None
    try:
        url = urljoin(base_url or "", url.strip())
    except ValueError:
        return None
    is_web = url.lower().startswith(("http://", "https://"))
    return quote(url, safe="/:?#&=%+@,;!'", errors="ignore") if is_web else None


def _written(text: str, marks: list[_Mark], start: int, end: int, style: _Style) -> str:
    """A stretch of the text. Code may lie within a link, and no other marks overlap."""
    written = ""
    for mark in marks:
        first, last, url = mark.start, mark.end, mark.url
        joins_code = first == start and url is None and written.endswith("`")
        if first < start or last > end or joins_code or (url and not style.links):
            continue
        written += _prose(text[start:first], style)
        if url:
            inner = _written(text, marks, first, last, structs.replace(style, links=False))
            written = written[:-1] + "\\!" if written.endswith("!") else written  # Not an image.
            written += f"[{inner}]({url})"
        else:
            written += _code(text[first:last])
        start = last
    return written + _prose(text[start:end], style)


def _prose(text: str, style: _Style) -> str:
    if not _NOT_PLAIN.search(text):
        return text
    written, start = "", 0
    if may_have_formulas(text) or "://" in text:
        for found in _ADDRESS_OR_FORMULA.finditer(text):
            if found["url"]:
                own = style.links and (url := web_address(found[0])) and f"<{url}>"
            else:
                own = style.formulas and _formula(found[0], style.in_table)
            written += escaped(text[start : found.start()]) + (own or escaped(found[0]))
            start = found.end()
    written += escaped(text[start:])
    return written.replace("\\|", "&#124;") if style.in_table else written


def _place(text: str, own: str, span: Span) -> tuple[int, int] | None:
    """Where the span is in the text, if it is there. It is known by what stands around it."""
    start, before, after = -1, _bare(span.before[-_CONTEXT:]), _bare(span.after[:_CONTEXT])
    while (start := text.find(own, start + 1)) >= 0:
        end = start + len(own)
        ahead = _bare(text[max(start - _CONTEXT, 0) : start])
        behind = _bare(text[end : end + _CONTEXT])
        # At the text's own ends, the words around the span must be another sentence's.
        opens, closes = not (ahead or before[-1:].isalnum()), not (behind or after[:1].islower())
        fits_before = opens or (ahead and before and _agree(ahead[::-1], before[::-1]))
        if fits_before and (closes or (behind and _agree(behind, after))):
            return start, end
    return None


def _bare(text: str) -> str:
    return "".join(_shown(text).split())


def _agree(first: str, second: str) -> bool:
    return first.startswith(second) or second.startswith(first)


def _shown(text: str) -> str:
    return text if text.isascii() else undirected(text.replace(GLUE, " "))


def _code(code: str) -> str:
    ticks, pad = "`" * (_most_backticks(code) + 1), " " * ("`" in code)
    return f"{ticks}{pad}{code}{pad}{ticks}"


def _most_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text))) if "`" in text else 0


def _formula(tex: str, in_table: bool) -> str | None:
    """As it was, but for spaces that mean nothing to TeX and keep it from being a tag or a link."""
    if "`" in tex:
        return None
    tex = _MAY_OPEN.sub(lambda opening: f"{opening[0]} ", tex)
    return tex.replace("\\|", r"\Vert ").replace("|", r"\vert ") if in_table else tex
