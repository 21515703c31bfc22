"""Dumps of any size for benchmarks, made by repeating real Stack Exchange sites under new ids.

    python -m benchmarks.dumps SITES OUTPUT --threads 100000

The output's name picks the format: Posts.xml, any other .xml (Webscope), .jsonl or .parquet,
or one of the layouts in `exports`. A further ending, such as .gz or .7z, compresses it.
Each copy respells the rare words, so that the vocabulary grows with size as a real dump's does,
and a cache of words gains nothing from the repetition.
"""

import argparse
import bz2
import gzip
import itertools
import json
import lzma
import re
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import py7zr
import pyarrow.json
import pyarrow.parquet
from backports import zstd

from benchmarks.exports import LAYOUTS, write_export
from cqa_models.text.blocks import prose_of
from transforms import read_threads

_IDS = re.compile(r'(?<=\sId=")\d+|(?<=ParentId=")\d+|(?<=AcceptedAnswerId=")\d+')
_WORD = re.compile(r"(?<= )[A-Za-z]{5,}(?=[ ,.])")
# Holes in a template: for the copy's number, which leads each id, and for its respelling.
_NUMBER, _SPELLING = "\x01", "\x02"
# As Stack Exchange publishes a site.
_BZIP2_IN_7Z = ".bz2.7z"
_COMPRESSORS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma, ".zst": zstd}


def write_dump(sites: Path, output: Path, threads: int) -> None:
    """Writes that many answered threads. In Posts.xml, all questions come before all answers."""
    output.parent.mkdir(parents=True, exist_ok=True)
    if output.name in LAYOUTS:
        if not (posts := output.with_name("Posts.xml")).exists():
            write_dump(sites, posts, threads)
        write_export(posts, output)
        return
    if output.suffix in (*_COMPRESSORS, ".7z", ".zip"):
        ending = _BZIP2_IN_7Z if output.name.endswith(_BZIP2_IN_7Z) else output.suffix
        if not (plain := output.with_name(output.name.removesuffix(ending))).exists():
            write_dump(sites, plain, threads)
        _compress(plain, output)
        return
    if output.suffix == ".parquet":
        write_dump(sites, lines := output.with_suffix(".lines"), threads)
        pyarrow.parquet.write_table(pyarrow.json.read_json(lines), output, row_group_size=2000)
        lines.unlink()
        return
    if output.name == "Posts.xml":
        root, passes = "posts", _rows(sites)
    elif output.suffix == ".xml":
        root, passes = "ystfeed", [list(_documents(sites))]
    else:
        root, passes = "", [list(_lines(sites))]
    uses = Counter(word for texts in passes for text in texts for word in _WORD.findall(text))
    with output.open("w", encoding="utf-8") as file:
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n<{root}>\n' if root else "")
        for texts in passes:
            marked = [_WORD.sub(lambda m: m[0] + _SPELLING * (uses[m[0]] == 1), t) for t in texts]
            for copy, start in enumerate(range(0, threads, len(marked))):
                spelling = "".join(chr(ord("k") + int(digit)) for digit in str(copy)) * bool(copy)
                text = "".join(marked[: threads - start])
                file.write(text.replace(_NUMBER, str(copy + 2)).replace(_SPELLING, spelling))
        file.write(f"</{root}>\n" if root else "")


def _compress(plain: Path, output: Path) -> None:
    if output.suffix == ".zip":
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as packed:
            packed.write(plain, plain.name)
        return
    if output.suffix == ".7z":
        filters = [{"id": py7zr.FILTER_BZIP2}] if output.name.endswith(_BZIP2_IN_7Z) else None
        with py7zr.SevenZipFile(output, "w", filters=filters) as archive:
            archive.write(plain, plain.name)
        return
    with plain.open("rb") as source, _COMPRESSORS[output.suffix].open(output, "wb") as target:
        shutil.copyfileobj(source, target)


def _rows(sites: Path) -> list[list[str]]:
    """Each answered thread's question row, and its answer rows."""
    questions, answers = {}, dict[str, str]()
    for site, path in enumerate(sorted(sites.rglob("Posts.xml"))):
        for line in path.read_text(encoding="utf-8-sig").split("\n"):
            row = _IDS.sub(lambda m, site=site: f"{_NUMBER}{site:02}{m[0]:0>6}", line) + "\n"  # type: ignore[misc]
            if 'PostTypeId="1"' in row:
                questions[re.findall(r' Id="([^"]+)', row)[0]] = row
            elif parent := re.search(r'PostTypeId="2" ParentId="([^"]+)', row):
                answers[parent[1]] = answers.get(parent[1], "") + row
    order = sorted(answers, key=lambda id: id[::-1])  # Mixes the sites.
    return [[questions[id] for id in order], [answers[id] for id in order]]


def _plain(sites: Path) -> Iterator[tuple[str, str, str, list[str]]]:
    threads = sorted(read_threads(sites), key=lambda thread: thread.id[::-1])
    numbers = itertools.count()
    for thread in threads:
        if thread.answers:
            texts = [prose_of(answer.blocks) for answer in thread.answers]
            yield f"{_NUMBER}{next(numbers):08}", thread.question, thread.body, texts


def _documents(sites: Path) -> Iterator[str]:
    def element(tag: str, text: str) -> str:
        return f"<{tag}>{escape(text).replace(chr(10), '&lt;br /&gt;&#xa;')}</{tag}>\n"

    for id, question, body, answers in _plain(sites):
        fields = {"uri": id, "subject": question, "content": body, "bestanswer": answers[0]}
        items = "".join(element("answer_item", answer) for answer in answers)
        yield (
            f'<vespaadd><document type="wisdom">{"".join(map(element, fields, fields.values()))}'
            f"<nbestanswers>{items}</nbestanswers>\n<qlang>en</qlang>\n</document></vespaadd>\n"
        )


def _lines(sites: Path) -> Iterator[str]:
    for id, question, body, answers in _plain(sites):
        line = json.dumps({"id": id, "question": question, "body": body, "answers": answers})
        yield line.replace("\\u0001", _NUMBER) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--threads", type=int, required=True)
    write_dump(**vars(parser.parse_args()))
