"""The blocks of a post written in HTML, which is parsed as a browser would parse it."""

from turbohtml import Element, Text, parse_fragment

from cqa_models.errors import CqaError
from cqa_models.text.blocks import GLUE, Block, Kind, Span, code_block, tidy
from cqa_models.text.inline import image_text, script_text, text_after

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
_SCRIPTS = ("sup", "sub")
# A paragraph that is all bold is a heading by another name.
_WHOLE_BLOCK: dict[str, Kind] = {"a": "link", "b": "heading", "strong": "heading"}
# Code that ends in one does not end its sentence, if a small letter follows.
_MARKS = (".", "?", "!")


def html_blocks(html: str, spans: list[Span] | None = None) -> tuple[Block, ...]:
    """The post's blocks, in order, less what its author struck out. It adds to `spans`."""
    walk = _Walk([] if spans is None else spans)
    walk.visit(parse_fragment(html), "prose", 0)
    if walk.inline:
        walk.end_block("prose")
    return tuple(walk.blocks)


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

    def visit(self, parent: Element, kind: Kind, depth: int) -> None:
        """Takes in its children. `kind` is that of the block that they are in."""
        if depth > MAX_NESTING:
            raise CqaError(f"its HTML is nested more than {MAX_NESTING} deep")
        inline = self.inline
        for node in parent:
            if type(node) is Text:
                if not (text := node.data).isspace() or inline:
                    inline.append(text)
            elif type(node) is not Element:  # A comment.
                pass
            elif (tag := node.tag) not in BLOCK_TAGS:
                self.visit_other(node, tag, kind, depth + 1)
            elif tag != "div" or node.attr("class") != _UPLOAD:
                if inline:
                    self.end_block(kind)
                inner = kind if kind == "quote" else _KINDS.get(tag, kind)
                if not (size := len(node)):
                    continue
                if type(first := node[0]) is Text and size == 1:  # As most are.
                    if text := tidy(first.data):
                        self.blocks.append(Block(inner, text))
                    continue
                if inner == "prose" and type(first) is Element and size <= 2:
                    inner = _paragraph_kind(first)
                self.visit(node, inner, depth + 1)
                if inline:
                    self.end_block(inner)

    def visit_other(self, element: Element, tag: str, kind: Kind, depth: int) -> None:
        """Takes in an element that is inline, or is a block with rules of its own."""
        inline = self.inline
        if tag == "a":
            before, start = self.last_text(), len(inline)
            self.visit(element, kind, depth)
            text, url = "".join(inline[start:]), element.attr("href") or ""
            self.spans.append(Span(text, url, before, text_after(element)))
        elif tag in ("code", "kbd"):
            self.visit_code(element)
        elif tag == "pre":
            self.end_block(kind)
            self.blocks.append(code_block(element.text))
        elif tag == "tr":
            self.end_block(kind)
            self.visit_row(element, depth)
        elif tag == "img":
            before = self.last_text()
            if (word := image_text(element, before)) or before.strip():
                inline.append(word)
            else:
                self.blocks.append(Block("image", ""))
        elif tag in _SCRIPTS and (script := script_text(element, self.last_text())) is not None:
            inline.append(script)
        elif tag not in _LEFT_OUT:
            self.visit(element, kind, depth)

    def visit_code(self, element: Element) -> None:
        code, after = element.text, text_after(element)
        self.spans.append(Span(code, None, self.last_text(), after))
        self.inline.append(code.replace(code.strip(), GLUE.join(code.split())))
        goes_on = code.endswith(_MARKS) and after[1:2].islower()
        if goes_on and type(following := element.next_sibling) is Text:
            following.data = after.replace(" ", GLUE, 1)

    def visit_row(self, row: Element, depth: int) -> None:
        for column, cell in enumerate(node for node in row if type(node) is Element):
            inner = _Walk(self.spans)
            inner.visit(cell, "prose", depth + 1)
            inner.end_block("prose")
            text = tidy(" ".join([block.text for block in inner.blocks]))
            self.blocks.append(Block("cell" if column else "row", text))

    def last_text(self) -> str:
        return "".join(self.inline[-3:])


def _paragraph_kind(first: Element) -> Kind:
    """That of a paragraph of this element and at most one more node."""
    has_more = type(first.next_sibling) is Element or text_after(first).strip(" \n.:")
    if has_more or first.text.endswith((".", "!")):
        return "prose"
    return _WHOLE_BLOCK.get(first.tag, "prose")
