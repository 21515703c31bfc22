import json
import shutil

import pytest

from cqa_models import Thread
from transforms.dumps.discover import find_dumps
from transforms.dumps.plain import read_all
from transforms.dumps.scan import entries_of, plan_scans


def topic(id, title="Why?", **dumped):
    posts = [{"id": id * 10 + n, "post_number": n, "cooked": f"<p>Post {n}.</p>"} for n in (1, 2)]
    return json.dumps({"post_stream": {"posts": posts}, "id": id, "title": title}, **dumped)


@pytest.fixture
def forum(tmp_path):
    for id in range(10, 40):
        (tmp_path / f"{id}.json").write_text(topic(id, indent=id % 2 or None))
    return tmp_path


@pytest.mark.parametrize("span_bytes", [1, 1000, 1 << 20])
def test_a_folder_of_topics_is_one_dump_however_it_is_split(forum, span_bytes):
    (dump,) = find_dumps([forum])
    assert dump.size == sum(path.stat().st_size for path in forum.iterdir())
    threads = list(read_all(forum, span_bytes=span_bytes))
    assert [thread.id for thread in threads] == list(map(str, range(10, 40)))


def test_a_trial_takes_the_first_topics(forum):
    dumps = find_dumps([forum])
    entries = [entry for scan in plan_scans(dumps, limit=3) for entry in entries_of(dumps, scan)]
    assert [entry.thread_id for entry in entries] == ["10", "11", "12"]


def test_other_files_among_the_topics_are_inspected_as_ever(forum):
    (forum / "20-site.json").write_text('{"default_archetype": "regular"}')
    (forum / "21-wide.json").write_text(topic(50), encoding="utf-16")
    notes = []
    assert len(find_dumps([forum], passed_over=notes.append)) == 2
    assert ["20-site.json" in note for note in notes] == [True]
    assert len(list(read_all(forum))) == 31


def test_a_reject_names_its_own_file(forum):
    (forum / "22.json").write_text(topic(22)[:-20])
    (forum / "24.json").write_text(topic(24)[:-20])
    (forum / "40.json").write_text(topic(12, "Another forum's topic"))
    rejects = {each.file: each.reason for each in read_all(forum) if not isinstance(each, Thread)}
    assert sorted(rejects) == [str(forum / f"{id}.json") for id in (22, 24, 40)]
    assert rejects[str(forum / "40.json")].endswith(f"line 1 of {forum / '12.json'}")


def test_a_zip_of_the_same_topics_is_passed_over(forum, tmp_path_factory):
    packed = shutil.make_archive(tmp_path_factory.mktemp("packed") / "forum", "zip", forum)
    assert list(read_all(forum, packed)) == list(read_all(forum))
