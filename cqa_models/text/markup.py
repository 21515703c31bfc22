"""How a post is written, and so which way its text becomes blocks."""

import re
from collections.abc import Callable

from cqa_models.text.blocks import Block, Span, tidy
from cqa_models.text.html import BLOCK_TAGS, html_blocks
from cqa_models.text.markdown import html_of
from cqa_models.text.maths import may_have_formulas, with_whole_formulas
from cqa_models.text.plain import FENCED_CODE, plain_blocks, unwrapped

# HTML's, old and new, and a few that SVG and Word add.
_ELEMENTS = frozenset(
    """a abbr acronym address applet area article aside audio b base basefont bdo big blink
    blockquote body br button canvas caption center cite code col colgroup command datalist dd del
    details dfn dir div dl dt em embed fieldset figcaption figure font footer form frameset h1 h2 h3
    h4 h5 h6 head header hgroup hr html i iframe img input ins isindex kbd keygen label legend li
    link main map mark marquee math menu meta meter nav noscript o object ol optgroup option output
    p param path picture pre progress q rp rt ruby s samp script section select small source span
    strike strong style sub summary sup svg table tbody td textarea tfoot th thead time title tr
    track tt u ul use var video wbr""".split()
)
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)([^<>]{0,2000}+)>")
# An image with a source needs no end to be markup.
_TAG_NAME = re.compile(r"<(?!img src=)(/?[a-zA-Z][a-zA-Z0-9]*)")
_BOTH_ENDS = re.compile("> (?:and|or) </")
_BLOCK_TAG = re.compile(rf"<(?:pre|{'|'.join(sorted(BLOCK_TAGS))})\b[^<>]{{0,2000}}+>", re.I)
_CELL, _TABLE = re.compile(r"</?t[dh]\b[^<>]{0,2000}+>", re.I), re.compile("<table", re.I)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|nbsp|apos|#\d{2,6}|#x[\da-fA-F]{2,5});")
# Each sign of Markdown, by a character that is quick to look for first.
_SIGNS = {
    "`": re.compile(r"(?<![`\w])`[^`'\s](?:[^`\n]{0,200}[^`\s])?`(?![`\w])|`'[^`\n]{0,200}'`"),
    "*": re.compile(r"(?<![\w*])(\*{1,3})[^\W\d_][^*\n]{0,300}(?<!\s)\1(?![\w*])"),
    "]": re.compile(r"\]\((?:https?://|/|#)\S*[^)\n]{0,200}\)|^ {0,3}\[[^]\n]{1,50}\]: http", re.M),
    "#": re.compile(r"^#{2,6} \w|\A# \w.*\n\r?\n", re.M),
    "~": re.compile(r"~~\w[^~\n]{0,300}(?<!\s)~~"),
    "|": re.compile(r"^\|? ?:?-{3,}:? ?\|[ :|-]*\r?$", re.M),
    ">": re.compile(r"(?:\A|\n\r?\n)> ?[^\W\d]"),
    ":": re.compile(r":\r?\n\r?\n(?: {4}|\t) *\S"),
}


def blocks_of(text: str, markup: str, spans: list[Span] | None = None) -> tuple[Block, ...]:
    """The blocks of a text in one of the markups of `_READERS`. It adds to `spans`."""
    blocks = _READERS[markup](text, spans)
    has_formulas = may_have_formulas(text) and markup != "sentences"
    return with_whole_formulas(blocks) if has_formulas else blocks


def markup_of(text: str) -> str:
    """`html` or `markdown` if the text is plainly that, or else `plain`."""
    if opens_as_html(text):
        return "html"
    prose = FENCED_CODE.sub("", text) if "```" in text else text
    for character, sign in _SIGNS.items():
        if character in prose and sign.search(prose):
            return "markdown"
    if "&" in prose and _ENTITY.search(prose):
        return "html"
    has_tags = "<" in prose and _TAG.search(_with_mentioned_tags_escaped(prose))
    return "plain" if not has_tags else "html" if prose is text else "markdown"


def opens_as_html(text: str) -> bool:
    """Whether it starts with the tag of a block, and does not just speak of that tag."""
    tag = _BLOCK_TAG.match(text := text.lstrip())
    return bool(tag and (text[tag.end() : tag.end() + 1] != " " or "</" in text))


def _with_mentioned_tags_escaped(html: str) -> str:
    """Keeps as text what only looks like markup: `List<String>`, "put <script> in the head"."""
    names = {name.lower() for name in set(_TAG_NAME.findall(html))}
    closed = {name[1:] for name in names if name[0] == "/"}
    is_sound = all(name[0] == "/" or name in closed or name in ("br", "hr") for name in names)
    if is_sound and not _BOTH_ENDS.search(html):
        return html

    def escaped(tag: re.Match[str]) -> str:
        name, rest = tag[2].lower(), tag[3]
        if name in closed:  # But for "between <b> and </b>".
            is_markup = not html.startswith((f" and </{name}>", f" or </{name}>"), tag.end())
            is_markup &= not html.endswith((f"<{name}> and ", f"<{name}> or "), 0, tag.start())
        elif name in ("br", "hr", "img") or name not in _ELEMENTS:
            is_markup = name in _ELEMENTS and (name != "img" or "=" in rest)
        elif name in BLOCK_TAGS or name == "tr":  # Their ends are often left out.
            is_markup = tag.start() == 0 or html[tag.start() - 1] != " " or "=" in rest
            is_markup &= not html.startswith(" ", tag.end()) or "=" in rest
        else:
            is_markup = '="' in rest and name not in ("script", "style", "iframe", "textarea")
        return tag[0] if is_markup else f"&lt;{tag[0][1:]}"

    return _TAG.sub(escaped, html)


def _mended(html: str) -> str:
    """HTML that no site has checked. Cells outside a table would be run together."""
    html = _with_mentioned_tags_escaped(html)
    return _CELL.sub("<br>", html) if _CELL.search(html) and not _TABLE.search(html) else html


def _typed_html_blocks(html: str, spans: list[Span] | None) -> tuple[Block, ...]:
    html = _mended(html)
    if "\n" in html and not _BLOCK_TAG.search(html):  # Lines of text, with some inline tags.
        html = "<br>".join(unwrapped(list(map(tidy, html.splitlines()))))
    return html_blocks(html, spans)


# Beside the markups that a user may name, formats imply these: HTML that a site has rendered,
# lines that are never wrapped, and a sentence a line.
IMPLIED_MARKUPS = ("rendered", "lines", "sentences")

_READERS: dict[str, Callable[[str, list[Span] | None], tuple[Block, ...]]] = {
    "html": _typed_html_blocks,
    "markdown": lambda text, spans: html_blocks(_mended(html_of(text)), spans),
    "plain": lambda text, _: plain_blocks(text),
    "rendered": html_blocks,
    "lines": lambda text, _: plain_blocks(text, joins_lines=False),
    "sentences": lambda text, _: tuple(Block("sentence", s) for s in text.split("\n") if s),
}
