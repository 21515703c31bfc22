"""The blocks of a post written in HTML."""

import re
import threading

from lxml import etree

from cqa_models.errors import CqaError
from cqa_models.text.blocks import GLUE, Block, Kind, Span, code_block, tidy
from cqa_models.text.inline import image_text, script_text

MAX_NESTING = 200

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **dict.fromkeys(["li", "dd", "dt"], "item"),
    "blockquote": "quote",
}
BLOCK_TAGS = {
    *"p div br hr ul ol dl table td th caption section article header footer center".split(),
    *"figure figcaption details summary address".split(),
    *_KINDS,
}
# Discourse sets quotes of other posts and previews of links `aside`, and an upload's size `meta`.
_LEFT_OUT = {"strike", "s", "del", "script", "style", "title", "svg", "aside"}
_UPLOAD = "meta"
# A paragraph that is all bold is a heading by another name.
_WHOLE_BLOCK: dict[str, Kind] = {"a": "link", "b": "heading", "strong": "heading"}
# Code that ends in one does not end its sentence, if a small letter follows.
_MARKS = (".", "?", "!")
_DOCUMENT_END = re.compile(r"</(?i:body|html)>")


class _Parsers(threading.local):
    """One parser a thread: lxml's are not safe to share."""

    def __init__(self) -> None:
        self.html = etree.HTMLParser(
            encoding="utf-8",
            remove_comments=True,
            remove_pis=True,
            huge_tree=True,
            collect_ids=False,
        )


_parsers = _Parsers()


def html_blocks(html: str, spans: list[Span] | None = None) -> tuple[Block, ...]:
    """The post's blocks, in order, less what its author struck out. It adds to `spans`."""
    root = _parsed(html)
    body = root[0]
    if body.tail or len(root) > 1 or root.getnext() is not None:  # It goes on past </body>.
        body = _parsed(_DOCUMENT_END.sub("", html))[0]
    walk = _Walk([] if spans is None else spans)
    walk.visit(body, "prose", 0)
    if walk.inline:
        walk.end_block("prose")
    return tuple(walk.blocks)


def _parsed(html: str) -> etree._Element:
    return etree.fromstring(b"<body>" + html.encode(errors="ignore"), _parsers.html)


class _Walk:
    """Gathers inline text until an element ends the block."""

    def __init__(self, spans: list[Span]) -> None:
        self.spans = spans
        self.blocks: list[Block] = []
        self.inline: list[str] = []

    def end_block(self, kind: Kind) -> None:
        if text := tidy("".join(self.inline)):
            self.blocks.append(Block(kind, text))
        self.inline.clear()

    def visit(self, parent: etree._Element, kind: Kind, depth: int) -> None:
        if depth > MAX_NESTING:
            raise CqaError(f"its HTML is nested more than {MAX_NESTING} deep")
        inline = self.inline
        if text := parent.text:
            inline.append(text)
        for child in parent:
            tag = child.tag
            if tag in BLOCK_TAGS and (tag != "div" or child.get("class") != _UPLOAD):
                if inline:
                    self.end_block(kind)
                inner = kind if kind == "quote" else _KINDS.get(tag, kind)
                if len(child):
                    inner = _paragraph_kind(child) if inner == "prose" else inner
                    self.visit(child, inner, depth + 1)
                    if inline:
                        self.end_block(inner)
                elif (text := child.text) and (text := tidy(text)):
                    self.blocks.append(Block(inner, text))
            elif tag == "tr":
                self.end_block(kind)
                self.visit_row(child, depth + 1)
            elif tag == "img":
                before = self.last_text()
                if (word := image_text(child, before)) or before.strip():
                    inline.append(word)
                else:
                    self.blocks.append(Block("image", ""))
            elif tag == "pre":
                self.end_block(kind)
                self.blocks.append(code_block(_text_of(child)))
            elif tag in ("code", "kbd"):
                code = _text_of(child)
                self.spans.append(Span(code, None, self.last_text(), child.tail or ""))
                inline.append(code.replace(code.strip(), GLUE.join(code.split())))
                if code.endswith(_MARKS) and (child.tail or "")[1:2].islower():
                    child.tail = (child.tail or "").replace(" ", GLUE, 1)
            elif tag == "a":
                before, start = self.last_text(), len(inline)
                self.visit(child, kind, depth + 1)
                text, url = "".join(inline[start:]), child.get("href", "")
                self.spans.append(Span(text, url, before, child.tail or ""))
            elif tag in _LEFT_OUT or tag == "div":
                pass
            elif tag in ("sup", "sub") and (
                (script := script_text(child, _text_of(child), self.last_text())) is not None
            ):
                inline.append(script)
            elif len(child):
                self.visit(child, kind, depth + 1)
            else:
                inline.append(child.text or "")
            if (tail := child.tail) and (inline or not tail.isspace()):
                inline.append(tail)

    def last_text(self) -> str:
        return "".join(self.inline[-3:])

    def visit_row(self, row: etree._Element, depth: int) -> None:
        for column, cell in enumerate(row):
            inner = _Walk(self.spans)
            inner.visit(cell, "prose", depth + 1)
            inner.end_block("prose")
            text = tidy(" ".join([block.text for block in inner.blocks]))
            self.blocks.append(Block("cell" if column else "row", text))


def _text_of(element: etree._Element) -> str:
    if len(element):
        return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    return element.text or ""


def _paragraph_kind(paragraph: etree._Element) -> Kind:
    if len(paragraph) > 1 or paragraph.text:
        return "prose"
    only = paragraph[0]
    if (only.tail or "").strip(" \n.:") or _text_of(only).endswith((".", "!")):
        return "prose"
    return _WHOLE_BLOCK.get(only.tag, "prose")
