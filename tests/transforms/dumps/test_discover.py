import gzip
import json
import os
import shutil

import py7zr
import pytest

from cqa_models import CqaError
from transforms import read_threads
from transforms.dumps.discover import find_dumps
from transforms.dumps.plain import read_all
from transforms.dumps.reading import Reading

THREAD = {"id": 1, "question": "Why?", "answers": ["Because."]}
LINE = json.dumps(THREAD) + "\n"


@pytest.fixture
def site(cases, tmp_path):
    def make(name):
        shutil.copytree(cases / "stackexchange", tmp_path / name)
        (tmp_path / name / "Users.xml").write_text('<users><row Id="1"/></users>')
        return tmp_path / name

    return make


def test_sites_whose_ids_collide_stay_apart(site, tmp_path):
    for name in ("tea.stackexchange.com", "odd [1] *name %s é"):
        site(name)
    found = {(each.source, each.url) for each in read_threads(tmp_path) if each.id == "1"}
    assert found == {
        ("tea.stackexchange.com", "https://tea.stackexchange.com/questions/1"),
        ("odd [1] *name %s é", None),
    }


def test_sites_with_one_name_are_told_apart_by_path(site, tmp_path):
    site("2023/tea"), site("2024/tea")
    sources = [dump.source for dump in find_dumps([tmp_path])]
    assert sources == ["2023/tea/Posts.xml", "2024/tea/Posts.xml"]


def test_a_site_named_twice_or_beside_its_archive_is_read_once(site, tmp_path):
    posts = site("tea") / "Posts.xml"
    posts.with_suffix(".xml.gz").write_bytes(gzip.compress(posts.read_bytes()))
    assert [dump.paths for dump in find_dumps([tmp_path, posts])] == [(str(posts),)]


def test_one_address_is_not_given_to_several_sites(site, tmp_path):
    site("tea"), site("rye")
    with pytest.raises(CqaError, match="several sites"):
        find_dumps([tmp_path], Reading("https://tea.example"))
    urls = [dump.site_url for dump in find_dumps([tmp_path], Reading("{source}.example/"))]
    assert urls == ["https://rye.example", "https://tea.example"]


def test_a_broken_site_in_a_folder_is_not_passed_over(site, tmp_path):
    site("tea")
    (site("rye") / "Posts.xml").write_text("")
    with pytest.raises(CqaError, match=r"rye/Posts\.xml is empty"):
        find_dumps([tmp_path])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (" \n", "is empty"),
        ("id,question\n1,Why?", "holds no answers"),
        ("Some notes.", "unknown format: expected Stack Exchange's Posts.xml"),
        ('<?xml version="1.0"?><users/>', "root <users>: expected Stack Exchange's Posts.xml"),
        ('{"title": "Why?", "posts": []}', r"its columns \(title, posts\) are not those of"),
    ],
)
def test_what_is_no_dump_is_named_for_what_it_is(content, cause, tmp_path):
    if content is not None:
        (tmp_path / "input").write_text(content)
    with pytest.raises(CqaError, match=cause):
        find_dumps([tmp_path / "input"])


def test_data_that_is_passed_over_is_named(site):
    folder, causes = site("tea"), []
    (folder / "notes.txt").write_text("Mine.")
    (folder / "export.jsonl").write_text('{"title": "Why?"}')
    find_dumps([folder], passed_over=causes.append)
    assert [cause.partition(" are not")[0] for cause in causes] == [
        f"{folder}/export.jsonl: its columns (title)"
    ]


def sources(*inputs):
    return [dump.source for dump in find_dumps(inputs)]


def test_dumps_named_like_results_are_read_beside_a_run(tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({"product": "cqa-summarizer"}, indent=1))
    (tmp_path / "examples").mkdir()
    for name in ("examples_2024", "models-forum", "examples/mine"):
        (tmp_path / f"{name}.jsonl").write_text(LINE)
    assert sources(tmp_path) == ["mine", "examples_2024", "models-forum"]


def test_a_linked_folder_is_read_once_under_its_own_name(site, tmp_path):
    (tmp_path / "latest").symlink_to(site("tea"))
    (tmp_path / "tea/all").symlink_to(tmp_path)
    assert sources(tmp_path) == sources(tmp_path / "latest/Posts.xml", tmp_path / "tea") == ["tea"]


def test_an_archive_is_passed_over_only_if_it_holds_the_same_text(tmp_path):
    (tmp_path / "t.jsonl").write_text(LINE * 500)
    (tmp_path / "t.jsonl.gz").write_bytes(gzip.compress(LINE.encode() * 500))
    assert sources(tmp_path) == ["t"]
    (tmp_path / "t.jsonl.gz").write_bytes(gzip.compress(LINE.encode() * 501))
    assert sources(tmp_path) == ["t.jsonl", "t.jsonl.gz"]


def test_an_archive_beside_its_unpacked_folder_of_another_name_is_read_once(site, tmp_path):
    with py7zr.SevenZipFile(tmp_path / "tea.stackexchange.com.7z", "w") as archive:
        archive.write(site("unpacked/tea") / "Posts.xml", "Posts.xml")
    assert sources(tmp_path) == ["tea"]


def test_files_that_state_one_source_never_give_one_id_twice(tmp_path):
    rows = [{**THREAD, "source": "forum"}, {**THREAD, "source": "forum", "id": None}]
    for name in ("a", "b", "forum"):
        stated = [{**row, "source": None} for row in rows] if name == "forum" else rows
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, stated)))
    items = list(read_all(tmp_path))
    assert [each.id for each in items if hasattr(each, "id")] == ["1", "2", "0+2", "1+2"]
    assert [each.reason for each in items if hasattr(each, "reason")] == [
        f"the id 1 is repeated: it is first at line 1 of {tmp_path}/a.jsonl"
    ] * 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("rye.7z", b"", "is empty"),
        ("rye.7z", bytes(100_000), "holds only zeros"),
        ("rye.7z", b"<html>Not found</html>", "is not an archive"),
        ("rye.jsonl", bytes(100), "holds only zeros"),
        ("rye.parquet", b"", "is empty"),
    ],
    ids=range(5),
)
def test_a_failed_download_in_a_folder_stops_the_run(name, content, cause, site, tmp_path):
    site("tea")
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CqaError, match=f"{name} {cause}"):
        find_dumps([tmp_path])


def test_a_pipe_is_never_opened(site, tmp_path):
    site("tea")
    os.mkfifo(tmp_path / "feed.jsonl")
    assert sources(tmp_path) == ["tea"]
    with pytest.raises(CqaError, match="is a pipe"):
        find_dumps([tmp_path / "feed.jsonl"])
