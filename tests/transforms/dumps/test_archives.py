import bz2
import gzip
import random
import zipfile

import py7zr
import pytest
from backports import zstd

from cqa_models import CqaError
from cqa_models.errors import StoreError
from transforms import read_threads
from transforms.dumps import bzip2, sevenzip
from transforms.dumps.discover import find_dumps
from transforms.dumps.reading import Reading
from transforms.dumps.scan import entries_of, plan_scans
from transforms.storage.ranges import RangeFile

POSTS = "stackexchange/Posts.xml"
BZIP2 = [{"id": py7zr.FILTER_BZIP2}]


def pack(path, members, mode="w", **options):
    kind = zipfile.ZipFile if path.suffix == ".zip" else py7zr.SevenZipFile
    with kind(path, mode, **options) as archive:
        for name, source in members.items():
            archive.write(source, name)
    return path


def cut_up(path, ending, size=300):
    data = path.read_bytes()
    path.unlink()
    for number, start in enumerate(range(0, len(data), size), 1):
        path.with_name(path.name + ending.format(number)).write_bytes(data[start : start + size])


@pytest.mark.parametrize("ending", ["zip", "7z"])
def test_the_tables_in_an_archive_are_joined(ending, cases, tmp_path):
    members = {f"{path.name}": path for path in (cases / "exports/two_csv").iterdir()}
    members |= {"README.md": cases / "README.md", "__MACOSX/._Answers.csv": cases / "README.md"}
    threads = read_threads(pack(tmp_path / f"two_csv.{ending}", members))
    assert threads == read_threads(cases / "exports/two_csv")


@pytest.mark.parametrize("ending", ["zip", "7z"])
def test_a_site_in_volumes_is_found_from_its_first(ending, cases, expected, sentences, tmp_path):
    cut_up(pack(tmp_path / f"tea.{ending}", {"Posts.xml": cases / POSTS}), ".{:03}")
    first = tmp_path / f"tea.{ending}.001"
    assert sentences(first) == expected[POSTS]
    assert {thread.source for thread in read_threads(tmp_path)} == {"tea"}
    max(tmp_path.iterdir()).unlink()
    with pytest.raises(CqaError, match="cut off"):
        sentences(first)


def test_a_file_that_was_compressed_and_then_cut_is_one(cases, expected, sentences, tmp_path):
    (path := tmp_path / "Posts.xml.gz").write_bytes(gzip.compress((cases / POSTS).read_bytes()))
    cut_up(path, ".part{}")
    assert sentences(tmp_path) == expected[POSTS]


def test_zstd_with_a_skippable_frame_and_the_widest_window(cases, expected, sentences, tmp_path):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    frame = packer.compress((cases / POSTS).read_bytes()) + packer.flush()
    skippable = b"\x50\x2a\x4d\x18\4\0\0\0" + len(frame).to_bytes(4, "little")
    (path := tmp_path / "Posts.xml.zst").write_bytes(skippable + frame)
    assert sentences(path) == expected[POSTS]


def test_a_replaced_archive_is_read_afresh(cases, tmp_path):
    for name, source in {"joined.csv": "11", "../webscope.xml": None}.items():
        path = pack(tmp_path / "a.zip", {"data": cases / "exports" / name})
        assert (read_threads(path)[0].id == "11") == bool(source)


def test_an_intact_archive_that_cannot_be_read_is_not_called_damaged(cases, tmp_path):
    with py7zr.SevenZipFile(locked := tmp_path / "a.7z", "w", password="x") as archive:
        archive.write(cases / POSTS, "Posts.xml")
    with pytest.raises(CqaError, match="locked with a password"):
        read_threads(locked)
    with zipfile.ZipFile(other := tmp_path / "a.zip", "w") as archive:
        archive.write(cases / POSTS, "Posts.xml")
        archive.filelist[0].compress_type = 9  # Deflate64, which Windows uses for large files.
    with pytest.raises(CqaError, match="a method that Python lacks"):
        read_threads(other)
    with pytest.raises(CqaError, match="save it as CSV"):
        read_threads(pack(tmp_path / "b.zip", {"[Content_Types].xml": cases / POSTS}))


def test_a_7z_in_bzip2_is_read_wherever_the_posts_lie_in_it(cases, expected, sentences, tmp_path):
    other, posts = cases / "webscope.xml", cases / POSTS
    path = pack(tmp_path / "a.7z", {"Badges.xml": other, "Comments.xml": other}, filters=BZIP2)
    pack(path, {"Links.xml": other, "Posts.xml": posts, "Users.xml": other}, "a", filters=BZIP2)
    assert sentences(path) == expected[POSTS]


def test_a_store_that_fails_is_not_taken_for_damaged_bzip2():
    def refuse(*_):
        raise StoreError("the store is down")

    with pytest.raises(StoreError), bzip2.opened(RangeFile(["a"], [99], refuse)) as stream:
        stream.read()


@pytest.mark.parametrize("name", ["Posts.xml.bz2", "site.7z"])
def test_one_wrong_bit_in_bzip2_is_called_damage(name, cases, tmp_path):
    if (path := tmp_path / name).suffix == ".7z":
        pack(path, {"Posts.xml": cases / POSTS}, filters=BZIP2)
    else:
        path.write_bytes(bz2.compress((cases / POSTS).read_bytes()))
    data = path.read_bytes()
    path.write_bytes(data[:300] + bytes([data[300] ^ 1]) + data[301:])
    with pytest.raises(CqaError, match="is damaged"):
        read_threads(path)


@pytest.mark.parametrize("filters", [None, BZIP2])
def test_a_sites_archive_is_known_by_name_and_tells_of_what_it_skips(
    filters, cases, monkeypatch, tmp_path
):
    (history := tmp_path / "history").write_bytes(random.Random(0).randbytes(3 << 20))
    members = {"PostHistory.xml": history, "Posts.xml": cases / POSTS}
    paths = [pack(tmp_path / f"{name}.7z", members, filters=filters) for name in ("tea", "rye")]
    with monkeypatch.context() as patch:
        patch.setattr(sevenzip, "open_member", None)
        dumps = find_dumps(paths, Reading.of(encoding="cp1252"))
    steps = []
    next(entries_of(dumps, plan_scans(dumps)[0], steps.append))
    assert len(steps) > 2 and sum(steps) == pytest.approx(dumps[0].size, rel=0.05)


def test_a_member_that_is_known_by_name_still_tells_its_encoding_or_that_it_is_no_dump(
    cases, expected, sentences, tmp_path
):
    (posts := tmp_path / "posts").write_text((cases / POSTS).read_text("utf-8-sig"), "utf-16")
    assert sentences(pack(tmp_path / "a.7z", {"Posts.xml": posts})) == expected[POSTS]
    posts.write_text((cases / POSTS).read_text("utf-8-sig"), "utf-16-be")
    path = pack(tmp_path / "c.7z", {"Posts.xml": posts})
    assert len(read_threads(path, encoding="utf-16-be")) == len(read_threads(cases / POSTS))
    with pytest.raises(CqaError, match="is not XML with the root <posts>"):
        read_threads(pack(tmp_path / "b.7z", {"Posts.xml": cases / "webscope.xml"}))
