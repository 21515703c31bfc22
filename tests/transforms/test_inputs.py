import gzip
import shutil

import pytest

from cqa_models import CqaError
from transforms import read_threads
from transforms.inputs import find_dumps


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
        find_dumps([tmp_path], "https://tea.example")
    urls = [dump.site_url for dump in find_dumps([tmp_path], "{source}.example/")]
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
        ("id,question\n1,Why?", "unknown format: expected Stack Exchange's Posts.xml"),
        ('<?xml version="1.0"?><users/>', "root <users>: expected Stack Exchange's Posts.xml"),
        ('{"title": "Why?", "replies": []}', "fields question and answers; found title, replies"),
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
    assert causes == [
        f"{folder}/export.jsonl: a thread needs the fields question and answers; found title"
    ]
