"""A file as people really save it reads as the clean one does."""

import bz2
import gzip
import lzma
import random
import re

import py7zr
import pytest
from backports import zstd

from cqa_models import CqaError

POSTS, WEBSCOPE = "stackexchange/Posts.xml", "webscope.xml"


def text(data):
    return data.decode("utf-8-sig")


FORMS = {
    "clean": lambda data: data,
    "gzip": gzip.compress,
    "gzip of two members": lambda data: gzip.compress(data[:333]) + gzip.compress(data[333:]),
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zstd of two frames": lambda data: zstd.compress(data[:333]) + zstd.compress(data[333:]),
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "one line": lambda data: data.replace(b"\n", b""),
    "utf-16": lambda data: re.sub("(?i)utf-8", "utf-16", text(data)).encode("utf-16"),
    "utf-16, big end first": lambda data: ("\ufeff" + text(data)).encode("utf-16-be"),
    "utf-16 in gzip": lambda data: gzip.compress(text(data).encode("utf-16")),
    "declared latin-1": lambda data: re.sub("(?i)utf-8", "ISO-8859-1", text(data)).encode(
        "latin-1", "xmlcharrefreplace"
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", [POSTS, WEBSCOPE])
def test_every_form_gives_the_expected_sentences(case, form, cases, expected, sentences, tmp_path):
    (tmp_path / "dump").write_bytes(FORMS[form]((cases / case).read_bytes()))
    assert sentences(tmp_path / "dump") == expected[case]


@pytest.mark.parametrize("form", ["clean", "one line", "utf-16", "utf-16, big end first"])
@pytest.mark.parametrize("case", [POSTS, WEBSCOPE])
def test_each_record_is_read_once_at_any_split(case, form, cases, expected, sentences, tmp_path):
    (tmp_path / "dump").write_bytes(FORMS[form]((cases / case).read_bytes()))
    for span_bytes in (1, 7, 64, 333, 1001):
        assert sentences(tmp_path / "dump", span_bytes=span_bytes) == expected[case]


def test_rows_may_come_in_any_order(cases, read_text):
    lines = (cases / POSTS).read_bytes().split(b"\n")
    rows = lines[3:-1]
    random.Random(0).shuffle(rows)
    shuffled, _ = read_text(b"\n".join([*lines[:3], *rows, lines[-1]]))
    assert set(shuffled) == set(read_text(b"\n".join(lines))[0])


def test_two_parts_cut_at_any_byte_are_one_dump(cases, expected, sentences, tmp_path):
    data = (cases / WEBSCOPE).read_bytes()
    for cut in [*range(0, len(data), 37), data.index("é".encode()) + 1]:
        (tmp_path / "Full.xml.part1.gz").write_bytes(gzip.compress(data[:cut]))
        (tmp_path / "Full.xml.part2.gz").write_bytes(gzip.compress(data[cut:]))
        assert sentences(tmp_path / "*.gz") == expected[WEBSCOPE]
    with pytest.raises(CqaError, match="all of the dump's parts"):
        sentences(tmp_path / "Full.xml.part1.gz")
    with pytest.raises(CqaError, match="give its part 1 too"):
        sentences(tmp_path / "Full.xml.part2.gz")


def archive_of(cases, path):
    with py7zr.SevenZipFile(path, "w") as archive:
        archive.writestr("<users/>", "Users.xml")
        archive.write(cases / POSTS, "Posts.xml")
    return path.read_bytes()


def test_an_archive_is_read_without_unpacking_it(cases, expected, sentences, tmp_path):
    archive_of(cases, tmp_path / "site.7z")
    assert sentences(tmp_path / "site.7z") == expected[POSTS]
    assert [path.name for path in tmp_path.iterdir()] == ["site.7z"]


@pytest.mark.parametrize("form", ["clean", "gzip", "bzip2", "xz", "utf-16", "7z"])
def test_a_cut_off_download_says_so(form, cases, read_text, tmp_path):
    whole = (cases / POSTS).read_bytes()
    data = archive_of(cases, tmp_path / "site.7z") if form == "7z" else FORMS[form](whole)
    with pytest.raises(CqaError, match="cut off"):
        read_text(data[: len(data) * 3 // 4])
