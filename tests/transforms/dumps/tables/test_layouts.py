"""Exports in any layout give the threads that their authors wrote. All text here is invented."""

import json
import shutil

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmarks.exports import LAYOUTS, write_export
from cqa_models import CqaError, Summarizer
from transforms import read_threads
from transforms.dumps.discover import find_dumps
from transforms.dumps.join import threads_in
from transforms.dumps.plain import read_all
from transforms.dumps.scan import entries_of, plan_scans

EXPORTS = "api.json discourse joined.csv posts.csv preferences.jsonl two_csv two_tables".split()


def answers_of(*inputs, **options):
    return {
        thread.id: [(each.id, each.sentences[0], each.score, each.best) for each in thread.answers]
        for thread in read_threads(*inputs, **options)
    }


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (path := tmp_path / "forum" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return tmp_path / "forum"

    return write


@pytest.mark.parametrize("name", EXPORTS)
def test_each_layout_needs_no_options(name, cases):
    threads = {each.id: each for each in read_threads(cases / "exports" / name, span_bytes=50)}
    found = {id: {each.id: each.sentences for each in t.answers} for id, t in threads.items()}
    assert found == json.loads((cases / "exports_expected.json").read_text())
    jam, is_marked = threads["11"], name not in ("joined.csv", "two_csv")
    assert (jam.question, jam.body) == ("Why won't my jam set?", "It stays runny.")
    assert [(each.score, each.best) for each in jam.answers] == [(9, is_marked), (2, False)]
    assert jam.tags == (() if name in ("joined.csv", "preferences.jsonl") else ("jam", "fruit"))


@pytest.mark.parametrize("name", EXPORTS)
def test_a_trial_takes_the_first_thread_whole(name, cases):
    dumps = find_dumps([cases / "exports" / name])
    entries = (entry for scan in plan_scans(dumps, limit=1) for entry in entries_of(dumps, scan))
    (thread,) = (each for each in threads_in(dumps, entries) if hasattr(each, "answers"))
    assert (thread.id, len(thread.answers)) == ("11", 2)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_real_site_in_each_layout_gives_the_summaries_of_its_dump(name, real_data, tmp_path):
    def summaries(path):
        every = Summarizer().summarize_threads(read_threads(path))
        return {each.thread.id: (each.text, each.sentences) for each in every if each.text}

    write_export(posts := real_data / "stackexchange/ai/Posts.xml", tmp_path / name)
    assert summaries(tmp_path / name) == summaries(posts)


@pytest.mark.parametrize(
    "text",
    [
        "ID,Parent_ID,TITLE,Body,Up Votes,Is-Accepted\n1,0,Why?,Hm,5,\n2,1,Re: Why?,Oil it.,3,yes",
        "question_id,question,answer_id,answer,votes,accepted\n1,Why?,2,Oil it.,3,TRUE",
        "Id,Title,Body,AcceptedAnswerId,Score,Id,Score,Body\n1,Why?,Hm,2,5,2,3,Oil it.",
        "question_id,title,answer_id,body,score,is_accepted\n1,Why?,,Hm,5,\n1,,2,Oil it.,3,t",
        "id,title,answers\n1,Why?,\"[{'id': 2, 'body': 'Oil it.', 'likes': 3, 'best': True}]\"",
        '{"qid": 1, "Question": "Why?", "bestAnswerId": 2, '
        '"replies": [{"answerId": 2.0, "content": "Oil it.", "voteCount": "3"}]}',
        '{"id": 1, "title": "Why?"}\n'
        '{"id": 2, "parentId": 1, "text": "Oil it.", "score": 3, "best": 1}',
    ],
)
def test_ids_votes_and_marks_are_found_under_any_known_name(text, folder):
    assert answers_of(folder({"export.txt": text})) == {"1": [("2", "Oil it.", 3, True)]}


def test_other_names_are_refused_with_a_command_and_can_be_mapped(folder):
    path = folder({"f.csv": "nr,re,head,msg,up,ok\n1,,Why?,Hm,5,\n2,1,,Oil it.,3,1"})
    with pytest.raises(CqaError, match=r"\(nr, re, head, msg, up, ok\).*`cqa summarize .* --field"):
        read_threads(path)
    fields = {
        "id": "nr",
        "parent_id": "re",
        "question": "head",
        "body": "msg",
        "score": "up",
        "best": "OK",
    }
    assert answers_of(path, fields=fields) == {"1": [("2", "Oil it.", 3, True)]}
    with pytest.raises(CqaError, match="--field score=ups: the input has no column"):
        read_threads(path, fields=fields | {"score": "ups"})
    with pytest.raises(CqaError, match="unknown field 'parent': did you mean parent_id"):
        read_threads(path, fields={"parent": "re"})


def test_the_fields_of_nested_answers_can_be_mapped(folder):
    row = {"id": 1, "q": "Why?", "a": [{"n": 2, "msg": "Oil it.", "up": 3}]}
    fields = {"question": "q", "answers": "a", "answer_id": "n", "answer": "msg", "score": "up"}
    found = answers_of(folder({"f.jsonl": json.dumps(row)}), fields=fields)
    assert found == {"1": [("2", "Oil it.", 3, False)]}


def test_a_parent_column_of_an_unknown_name_is_not_taken_for_no_answers(folder):
    with pytest.raises(CqaError, match=r"holds no answers.*\(id, title, body, re\)"):
        read_threads(folder({"f.csv": "id,title,body,re\n1,Why?,Hm,\n2,,Oil it.,1"}))


def test_rows_with_no_question_id_are_joined_by_their_question(folder):
    path = folder({"f.csv": "id,question,answer\n7,Why?,Oil it.\n8,How?,Slowly.\n9,Why?,Wax it."})
    found = {each.question: [answer.id for answer in each.answers] for each in read_threads(path)}
    assert found == {"Why?": ["7", "9"], "How?": ["8"]}


def test_a_join_that_repeats_an_answer_for_each_tag_gives_it_once(folder):
    rows = "".join(f"\n1,Why?,2,Oil it.,{tag}" for tag in ("door", "oil"))
    (thread,) = read_threads(folder({"f.csv": f"qid,title,answer_id,answer,tag{rows}"}))
    assert (len(thread.answers), thread.tags) == (1, ("door", "oil"))


def test_deleted_hidden_and_other_posts_are_ignored(folder):
    rows = [
        "1,,1,,0,Why?,",
        "2,1,2,,0,,Oil it.",
        "3,1,2,2020-01-01,0,,No.",
        "4,1,2,,t,,No.",
        "5,1,4,,0,,No.",
    ]
    path = folder(
        {"f.csv": "\n".join(["id,parent_id,post_type,deleted_at,hidden,title,body", *rows])}
    )
    assert answers_of(path) == {"1": [("2", "Oil it.", None, False)]}


QUESTIONS, ANSWERS = "question_id,title\n1,Why?", "id,question_id,body\n1,1,Oil it."


@pytest.mark.parametrize(
    ("pairs", "sources"),
    [
        (["Questions.csv Answers.csv"], ["forum"]),
        (["q.csv a.csv"], ["q"]),
        (["posts_questions/000.csv posts_answers/part-00001-c000.csv"], ["forum"]),
        (["QueryResults_(1).csv QueryResults_(2).csv"], ["QueryResults"]),
        (["posts/year=2019/0.csv posts/year=2020/0.csv"], ["forum"]),
        (["teaQuestions.csv teaAnswers.csv", "rye_questions.csv rye_answers.csv"], ["rye", "tea"]),
        (["a/questions.csv a/answers.csv", "b/questions.csv b/answers.csv"], ["a", "b"]),
    ],
)
def test_the_files_of_one_table_are_joined_and_no_others(pairs, sources, folder):
    files = {
        n: t for pair in pairs for n, t in zip(pair.split(), (QUESTIONS, ANSWERS), strict=True)
    }
    found = [(each.source, each.id, len(each.answers)) for each in read_threads(folder(files))]
    assert sorted(found) == [(source, "1", 1) for source in sources]


@pytest.mark.parametrize(
    "files",
    [
        {"posts.csv": "id,parent_id,title,body,replies\n1,,Why?,Hm,1\n2,1,,Oil it.,"},
        {"questions.csv": "id,title,answers\n1,Why?,1", "answers.csv": ANSWERS},
    ],
)
def test_a_count_of_answers_is_not_taken_for_their_list(files, folder):
    (thread,) = read_threads(folder(files))
    assert [each.text for each in thread.answers] == ["Oil it."]


def test_an_answer_with_no_parent_does_not_displace_the_question_of_its_id(folder):
    answers = "id,question_id,body\n1,,Lost.\n2,1,Oil it."
    reject, thread = read_all(folder({"answers.csv": answers, "questions.csv": QUESTIONS}))
    assert (reject.place, thread.question, len(thread.answers)) == ("line 2", "Why?", 1)


def test_two_forums_taken_for_shards_never_swap_answers(folder):
    table = "id,parent_id,title,body\n1,,{0}?,\n{1},1,,{0} it."
    path = folder({"site_1.csv": table.format("Oil", 2), "site_2.csv": table.format("Wax", 3)})
    *rejects, thread = read_all(path)
    assert [each.sentences for each in thread.answers] == [["Oil it."]]
    assert [each.fate for each in rejects] == ["rejected"] * 2


MAPS = pa.list_(pa.map_(pa.string(), pa.string()))


@pytest.mark.parametrize(
    "answers",
    [
        [[{"text": "Oil it.", "score": 3}]],
        [{"text": ["Oil it."], "score": [3]}],
        ['[{"text": "Oil it.", "score": 3}]'],
        pa.array([[{"text": "Oil it.", "score": "3"}]], MAPS),
        [[{"text": b"Oil it.", "score": 3.0, "when": pd.Timestamp("2020")}]],
    ],
    ids=["objects", "object of lists", "JSON", "maps", "bytes and dates"],
)
def test_every_writers_parquet_gives_the_same_thread(answers, tmp_path):
    (part := tmp_path / "language=fr" / "id=a%2Fb").mkdir(parents=True)
    pq.write_table(pa.table({"question": ["Why?"], "answers": answers}), part / "0.parquet")
    assert answers_of(tmp_path) == {"a/b": [("1", "Oil it.", 3, False)]}
    assert read_threads(tmp_path)[0].language == "fr"


@pytest.mark.parametrize(
    ("name", "site", "url"),
    [
        ("exports/two_csv", "jam.example", "https://jam.example/questions/11"),
        ("exports/joined.csv", "http://jam.example/?t={id}", "http://jam.example/?t=11"),
        ("exports/discourse", "jam.example/", "https://jam.example/t/11"),
        ("exports/api.json", "jam.example", "https://example.org/questions/11"),
        ("webscope.xml", "jam.example", "https://jam.example/questions/"),
    ],
)
def test_a_site_url_gives_links_in_any_format(name, site, url, cases):
    assert read_threads(cases / name, site_url=site)[0].url.startswith(url)


@pytest.fixture
def topic(cases, tmp_path):
    def read(change):
        shutil.copy(cases / "exports/discourse/11.json", path := tmp_path / "11.json")
        change(found := json.loads(path.read_text()), found["post_stream"]["posts"])
        path.write_text(json.dumps(found))
        return list(read_all(path))

    return read


@pytest.mark.parametrize(
    "mark",
    [{"hidden": True}, {"deleted_at": "2020"}, {"user_deleted": True}, {"post_type": 4}],
    ids=str,
)
def test_what_a_visitor_cannot_see_is_never_read(mark, topic):
    *_, thread = topic(lambda _, posts: posts[2].update(mark))
    assert [each.id for each in thread.answers] == ["12"]
    assert "Staff only" not in repr(thread)
    assert "Boil" not in repr(topic(lambda _, posts: posts[0].update(mark)))


def test_a_private_message_is_never_read(topic):
    found = topic(lambda whole, _: whole.update(archetype="private_message"))
    assert {each.reason for each in found} == {"private_message"}


def test_a_topic_that_is_cut_off_is_counted_and_still_read(topic):
    assert "missing" not in repr(topic(lambda *_: None))
    *_, missing, thread = topic(lambda whole, _: whole["post_stream"]["stream"].append(99))
    assert (missing.fate, len(thread.answers)) == ("missing", 2)
