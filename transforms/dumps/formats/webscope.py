"""Yahoo! Answers, as in Webscope L5 and L6: a document a thread. Its user ids are never read."""

import re

from turbohtml import Element

from cqa_models.errors import CqaError
from cqa_models.raw_answer import RawAnswer
from transforms.dumps.dump import Dump, Location
from transforms.dumps.formats.xml_records import XmlFormat
from transforms.dumps.posts import Posts, RawQuestion

_URI = re.compile(rb"<uri>\s*([^<\s]+)\s*</uri>")
# The text is plain but for its line breaks, so "x < 5" is text. No line is wrapped.
_LINE_BREAK = re.compile(r"<br ?/?>", re.I)


def _locate(data: bytes) -> Location:
    uri = _URI.search(data)
    if not uri:
        raise CqaError("the document has no uri")
    return Location(uri[1].decode(errors="replace"))


def _posts(record: Element, dump: Dump) -> Posts:
    """A whole thread, in which each answer's text counts once."""
    nodes = (node for document in record for node in document)
    fields = {node.tag: node for node in nodes if type(node) is Element}
    if "subject" not in fields:
        raise CqaError("the document has no subject")
    items = {
        letters: t
        for t in map(_text, record.iter_elements("answer_item"))
        if (letters := _letters(t))
    }
    best = _best_among(items, _text(fields.get("bestanswer")))
    markup = dump.markup or "lines"
    texts = {letters: text for letters, text in best.items() if letters not in items} | items
    question = RawQuestion(
        _text(fields["subject"]),
        _text(fields.get("content")),
        markup,
        url=dump.link(_text(fields.get("uri")).strip()),
        language=_text(fields.get("qlang")).strip().lower()[:2] or None,
        created=_text(fields.get("date")).strip() or None,
        is_ordered=True,
    )
    answers = [
        RawAnswer(text, "", letters in best, None, markup) for letters, text in texts.items()
    ]
    categories = (_text(fields.get(name)).strip() for name in ("maincat", "cat", "subcat"))
    return Posts(question, answers, list(filter(None, categories)))


def _best_among(items: dict[bytes, str], best: str) -> dict[bytes, str]:
    """By their letters: the item that the best answer repeats, the two that it joins, or itself."""
    if not (wanted := _letters(best)):
        return {}
    if wanted not in items:
        for letters, item in items.items():
            if wanted.startswith(letters) and (rest := wanted[len(letters) :]) in items:
                return {letters: item, rest: items[rest]}
    return {wanted: best}


def _letters(text: str) -> bytes:
    return text.encode().translate(None, b" \t\r\n")


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    text = "\n".join(element.strings) if len(element) > 1 and element.find() else element.text
    return _LINE_BREAK.sub("\n", text) if "<" in text else text


FORMAT = XmlFormat("ystfeed", "vespaadd", frozenset(["thread"]), _locate, _posts)
