"""XML dumps, read a record at a time: one bad record spoils no other.

A record is parsed without its document's DTD, so it can define no entity to expand or fetch.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from turbohtml import Element, HTMLParseError, parse_xml

from cqa_models.errors import CqaError
from transforms.dumps import split, streams
from transforms.dumps.dump import NOT_UTF8, RECORD_TOO_LARGE, Dump, Location, Record, Shape, Span
from transforms.dumps.posts import Posts

# What XML 1.0 forbids and real dumps hold: control characters, and halves of surrogate pairs.
_FORBIDDEN = re.compile(
    rb"&#(?:x0*(?:[0-8bcef]|1[0-9a-f]|fff[ef])|0*(?:[0-8]|1[124-9]|2\d|3[01]));|[\0-\x08\v\f\x0e-\x1f]",
    re.I,
)
_SURROGATES = re.compile(rb"(?:&#x[dD][89a-fA-F][0-9a-fA-F]{2};)+")
_TAIL_BYTES = 4096


def root_of(head: bytes) -> str | None:
    """The name of the root element, if the text is XML."""
    if not head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        return None
    root = re.search(rb"<(\w+)", re.sub(rb"<!--.*?(?:-->|\Z)", b"", head, flags=re.S))
    return root[1].decode() if root else None


@dataclass(frozen=True)
class XmlFormat:
    """The `record` elements inside a `root` element.

    Attributes:
        locate: Finds a record's thread in its data, as cheaply as can be.
        posts_in: Gives the posts in its element.
    """

    root: str
    record: str
    shapes: frozenset[Shape]
    locate: Callable[[bytes], Location]
    posts_in: Callable[[Element, Dump], Posts]

    def recognises(self, head: bytes) -> bool:
        """Whether the text opens with the root."""
        return root_of(head) == self.root

    def inspect(self, dump: Dump, head: bytes) -> Dump:
        """Raises now, where that is cheap, if the dump is cut off."""
        if dump.is_plain:
            start = max(dump.size - _TAIL_BYTES, 0) // 2 * 2
            tail = b"".join(streams.between(dump.paths[0], start, dump.size))
            self._require_end(dump, tail.decode(dump.encoding, "ignore").encode())
        return replace(dump, shapes=self.shapes)

    def records(self, dump: Dump, span: Span, on_read: streams.OnRead) -> Iterator[Record]:
        """The span's records, each from after its tag's name up to the next record."""
        marker, last, unknown = f"<{self.record}", b"", Location("", not dump.is_scattered)

        def remembering_the_end() -> Iterator[bytes]:
            nonlocal last
            for chunk in split.text_of(dump, span, marker, on_read):
                last = (last + chunk[-_TAIL_BYTES:])[-_TAIL_BYTES:]
                yield chunk

        pieces = split.split_at(marker.encode(), remembering_the_end())
        _, opening = next(pieces)
        if dump.member and not self.recognises(opening or b""):  # It was known by its name alone.
            raise CqaError(f"{dump.name} is not XML with the root <{self.root}>")
        for line, data in pieces:
            try:
                if data is None:
                    raise CqaError(RECORD_TOO_LARGE)
                yield line, self.locate(data), data
            except CqaError as error:
                yield line, unknown, str(error)
        if not dump.is_plain:
            self._require_end(dump, last)

    def posts(self, data: bytes, dump: Dump) -> Posts:
        """Those of a record, which is parsed only now."""
        return self.posts_in(self.element(data), dump)

    def element(self, data: bytes) -> Element:
        """The parsed record."""
        xml = b"<" + self.record.encode() + data
        try:
            return _parsed(xml)
        except (HTMLParseError, UnicodeDecodeError):
            xml = xml.partition(f"</{self.root}".encode())[0]  # The last record runs on.
            xml = _SURROGATES.sub(_join_surrogates, _FORBIDDEN.sub(b" ", xml))
        try:
            return _parsed(xml)
        except UnicodeDecodeError as error:
            raise CqaError(NOT_UTF8) from error
        except HTMLParseError as error:
            fault = error.error.code.removeprefix("xml-").replace("-", " ")
            raise CqaError(f"not well-formed XML: {fault}") from error

    def _require_end(self, dump: Dump, tail: bytes) -> None:
        if not re.search(rf"</{self.root}\s*>|<{self.root}\s*/>".encode(), tail):
            raise streams.cut_off(dump.paths[-1])


def _parsed(xml: bytes) -> Element:
    return parse_xml(xml.decode()).root  # type: ignore[return-value]  # XML always has one.


def _join_surrogates(references: re.Match[bytes]) -> bytes:
    units = bytes.fromhex(re.sub(r"[&#x;]", "", references[0].decode()))
    return units.decode("utf-16-be", "ignore").encode()
