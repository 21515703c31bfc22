import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import CqaError
from transforms import read_threads
from transforms.dumps import streams
from transforms.dumps.plain import read_all

THREADS = [
    {"id": "7", "question": "Tea?", "answers": [{"id": "1", "text": "Boil it.\nThé, a < b."}]},
    {"id": "8", "question": "Rye?", "answers": [{"id": "1", "text": "Bake\u2028it."}]},
]
LINES = [json.dumps(thread, ensure_ascii=False) for thread in THREADS]
LOOSE = [
    {"id": 7.0, "question": "Tea?", "body": None, "answers": ["Boil it.\nThé, a < b.", None]},
    {"id": 8, "question": "Rye?", "references": float("nan"), "answers": ["Bake\u2028it."]},
]
FORMS = {
    "byte order mark and crlf": "\ufeff" + "\r\n".join(LINES) + "\r\n",
    "blank lines": "\n\n \n".join(["", *LINES, ""]),
    "utf-16": "\n".join(LINES).encode("utf-16"),
    "array": json.dumps(THREADS),
    "indented array": "\ufeff" + json.dumps(THREADS, indent=2),
    "indented objects": "\n".join(json.dumps(thread, indent=2) for thread in THREADS),
    "CR alone": "\r".join(LINES),
    "parts with no last line end": "\ufeff".join(LINES),
    "an array with NaN and a lone surrogate": json.dumps(LOOSE).replace("Tea", "T\\ud83dea"),
    "pages": "".join(json.dumps({"items": [each], "more": [{}]}) for each in THREADS),
    "a page with its rows last": json.dumps({"more": False, "items": THREADS}),
    "numbers, nulls and bare strings": "\n".join(map(json.dumps, LOOSE)),
    "parquet": pd.DataFrame(THREADS).assign(id=[7, 8], body=None).to_parquet(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_export_gives_the_same_threads(form, read_text):
    threads, rejects = read_text(FORMS[form])
    assert [(each.id, each.answers[0].sentences) for each in threads] == [
        ("7", ["Boil it.", "Thé, a < b."]),
        ("8", ["Bake it."]),
    ]
    assert (threads, rejects) == read_text("\n".join(LINES))


def test_a_given_split_is_kept(read_text):
    answer = {"text": "ignored", "sentences": ["One. Two.", "three"], "best": True, "score": 4}
    (thread,), _ = read_text(json.dumps({"question": "Q", "answers": [answer]}))
    (read,) = thread.answers
    assert (thread.id, read.sentences, read.best, read.score) == (
        "1",
        ["One. Two.", "three"],
        True,
        4,
    )


@pytest.mark.parametrize("null", ["NULL", "n/a", "\\N", "NaN", "None"])
def test_a_null_that_was_copied_from_csv_as_text_loses_no_answer(null, read_text):
    nulls = dict.fromkeys(["parent_id", "title", "score", "is_accepted", "deleted_at"], null)
    rows = [{"id": 1, "title": "Q", "body": ""}, {"id": 2, "parent_id": 1, "body": "None"}]
    (thread,), rejects = read_text("\n".join(json.dumps(nulls | row) for row in rows))
    (read,) = thread.answers
    assert (read.text, read.score, read.best, rejects) == ("None", None, False, [])


def test_a_repeated_id_is_rejected_and_not_merged(read_text):
    (thread,), (reject,) = read_text("\n".join([LINES[0], LINES[1].replace('"8"', '"7"')]))
    assert thread.question == "Tea?"
    assert (reject.place, reject.reason) == (
        "line 2",
        "the id 7 is repeated: it is first at line 1",
    )


def test_a_thread_without_an_id_does_not_take_another_threads(read_text):
    lines = ['{"question": "A", "answers": []}', '{"id": 1, "question": "B", "answers": []}']
    threads, rejects = read_text("\n".join(lines))
    assert ([each.question for each in threads], rejects) == (["A", "B"], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"question": "Q", "answers": ["cut', "not JSON, or cut off"),
        (b"[" * 100_000, "nested too deeply"),
        (
            b'{"question": "caf\xe9", "answers": []}',
            "not UTF-8 text: give its encoding, as in --encoding",
        ),
        (b'{"question": "Q", "answers": "One."}', "answers must be a list"),
        (b'{"question": "Q", "answers": [{"msg": "One."}]}', "needs the field text; found msg"),
        (b'{"question": null, "answers": []}', "the question is null"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_rejected_with_its_cause(line, cause, read_text):
    threads, (reject,) = read_text("\n".join([*LINES, ""]).encode() + line)
    assert len(threads) == 2
    assert reject.place == "line 3"
    assert cause in reject.reason


@pytest.mark.parametrize("form", ["array", "parquet"])
def test_a_cut_off_file_says_so(form, read_text):
    with pytest.raises(CqaError, match="cut off"):
        read_text(FORMS[form][:-20])


@pytest.mark.parametrize("opening", ["// Exported today", "```json", "var threads ="])
def test_what_stands_before_the_json_is_named(opening, tmp_path):
    (path := tmp_path / "threads.json").write_text(f"\n{opening}\n{json.dumps(THREADS, indent=1)}")
    with pytest.raises(CqaError, match=f"does not open as JSON objects do, but with: {opening}$"):
        read_threads(path)


def test_a_failed_download_of_json_is_quoted(tmp_path):
    (path := tmp_path / "threads.jsonl").write_text("404: Not Found")
    with pytest.raises(CqaError, match=r"but with: 404: Not Found$"):
        read_threads(path)


def test_row_groups_are_read_once_at_any_split(tmp_path):
    path = tmp_path / "threads.parquet"
    frame = pd.DataFrame({"id": range(50), "question": "Q", "answers": [["A."]] * 50})
    frame.to_parquet(path, row_group_size=7)
    assert list(read_all(path, span_bytes=100)) == read_threads(path)
    assert len(read_threads(path)) == 50


@given(st.lists(st.text('a"\\[]{},é😀\n', max_size=3000), max_size=4), st.integers(7, 5000))
def test_an_array_is_read_alike_in_chunks_of_any_size(tmp_path_factory, texts, size):
    rows = [{"question": "Q", "answers": [text * 9]} for text in texts]
    path = tmp_path_factory.getbasetemp() / "array.json"
    path.write_text(json.dumps([*THREADS, *rows], ensure_ascii=False))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "CHUNK_BYTES", size)
        threads = read_threads(path)[2:]
    assert [each.answers[0].text for each in threads] == [text * 9 for text in texts]


def test_a_records_size_is_that_of_its_text_and_not_of_its_escapes(read_text):
    line = json.dumps({"question": "Q", "answers": ["я" * (6 << 20)]})
    assert len(line) > 32 << 20
    threads, rejects = read_text(line)
    assert (len(threads), rejects) == (1, [])
