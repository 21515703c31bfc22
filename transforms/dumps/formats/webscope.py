"""Yahoo! Answers, as in Webscope L5 and L6: a document a thread. Its user ids are never read."""

import re

from lxml import etree

from cqa_models.errors import CqaError
from cqa_models.text.blocks import Block, plain_blocks, prose_of, tidy
from cqa_models.thread import Answer, Thread
from transforms.dumps.dump import Dump, Location, Post
from transforms.dumps.formats.xml_records import XmlRecords

SCATTERED = False

_URI = re.compile(rb"<uri>\s*([^<\s]+)\s*</uri>")
# The text is plain but for its line breaks, so "x < 5" is text.
_LINE_BREAK = re.compile(r"<br ?/?>", re.I)

_xml = XmlRecords(root="ystfeed", record="vespaadd")
recognises, check, records = _xml.recognises, _xml.check, _xml.records


def locate(data: bytes) -> Location:
    """The thread's `uri`."""
    uri = _URI.search(data)
    if not uri:
        raise CqaError("the document has no uri")
    return Location(uri[1].decode(errors="replace"))


def parse(data: bytes, thread_id: str, dump: Dump) -> Post:
    """A whole thread, with its answers numbered from 1 and each text counted once."""
    record = _xml.element(data)
    fields = {field.tag: field for document in record for field in document}
    if "subject" not in fields:
        raise CqaError("the document has no subject")
    items = list(dict.fromkeys(filter(None, map(_blocks, record.iter("answer_item")))))
    best = _best_among(items, _blocks(fields.get("bestanswer")))
    answers = [*(blocks for blocks in best if blocks not in items), *items]
    categories = (_text(fields.get(name)).strip() for name in ("maincat", "cat", "subcat"))
    thread = Thread(
        thread_id,
        tidy(_text(fields["subject"])),
        tuple(Answer(str(n), blocks, blocks in best) for n, blocks in enumerate(answers, 1)),
        body=prose_of(_blocks(fields.get("content"))),
        source=dump.source,
        tags=tuple(dict.fromkeys(filter(None, categories))),
        language=_text(fields.get("qlang")).strip().lower()[:2] or None,
    )
    return Post(thread)


def _best_among(items: list[tuple[Block, ...]], best: tuple[Block, ...]) -> list[tuple[Block, ...]]:
    """The item that the best answer repeats, the two that it joins, or else itself."""
    if not best:
        return []
    if best in items:
        return [best]
    wanted, by_letters = _letters(best), {_letters(item): item for item in items}
    if wanted in by_letters:
        return [by_letters[wanted]]
    for letters, item in by_letters.items():
        if wanted.startswith(letters) and (rest := by_letters.get(wanted[len(letters) :])):
            return [item, rest]
    return [best]


def _letters(blocks: tuple[Block, ...]) -> str:
    return "".join(block.text for block in blocks).replace(" ", "")


def _blocks(element: etree._Element | None) -> tuple[Block, ...]:
    return plain_blocks(_text(element))


def _text(element: etree._Element | None) -> str:
    if element is None:
        return ""
    text = "\n".join(map(str, element.itertext())) if len(element) else element.text or ""
    return _LINE_BREAK.sub("\n", text) if "<" in text else text
