"""CSV as people save it. All text here is invented."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import CqaError
from transforms import read_threads

ROWS = [
    ["Id", "ParentId", "Score", "Title", "Body"],
    ["100000", "", "1", "Thé?", ""],
    ["12", "100000", "3", "", 'Boil it, "hard";\nthen wait.\n\n{"a": 1}'],
    ["13", "100000", "", "", "None"],
]


def saved(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def with_cells(change):
    return saved([ROWS[0], *([change(cell) for cell in row] for row in ROWS[1:])])


FORMS = {
    "semicolons and a mark": "\ufeff" + saved(delimiter=";"),
    "tabs in utf-16": saved(delimiter="\t").encode("utf-16"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "old Mac line ends": saved(lineterminator="\n").replace("\n", "\r"),
    "no last line end": saved().rstrip(),
    "a title": saved([["Forum export, May"], [], ["sep=,"], *ROWS]),
    "empty rows": saved([ROWS[0], [], [""] * 5, *ROWS[1:], [""] * 5]),
    "an index and an empty column": saved([[n or "", *row, ""] for n, row in enumerate(ROWS)]),
    "two files end to end": saved(ROWS[:2]) + "\ufeff" + saved([ROWS[0], *ROWS[2:]]),
    "NA": with_cells(lambda cell: cell or "NA"),
    "n/a for no votes": saved(
        [ROWS[0], *([*row[:2], row[2] or "n/a", *row[3:]] for row in ROWS[1:])]
    ),
    "floats": with_cells(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "R's round numbers": saved().replace("100000", "1e+05"),
    "votes with an exponent": saved().replace(",3,", ",3.00E+00,"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_thread(form, read_text):
    (thread,), rejects = read_text(FORMS[form], "forum.csv")
    assert (thread.id, thread.question, thread.body, rejects) == ("100000", "Thé?", "", [])
    assert [(each.id, each.score, each.sentences) for each in thread.answers] == [
        ("12", 3, ['Boil it, "hard"; then wait.', '{"a": 1}']),
        ("13", None, ["None"]),
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "mac-roman"])
def test_another_encoding_is_asked_for_and_then_read(encoding, tmp_path):
    (path := tmp_path / "forum.csv").write_bytes(saved().encode(encoding))
    with pytest.raises(CqaError, match="--encoding"):
        read_threads(path)
    assert read_threads(path, encoding=encoding)[0].question == "Thé?"


def test_an_unknown_encoding_is_named(tmp_path):
    with pytest.raises(CqaError, match="unknown encoding 'hex'"):
        read_threads(tmp_path, encoding="hex")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("14,100000,1,,Oil, or wax.", "the row has 6 cells, and the header 5"),
        ('14,100000,1,,"Say "no" to it."', "a quote in a cell must be doubled"),
        ("14,100000,many,,Oil.", "score must be a number, not 'many'"),
        ("1.23457E+11,100000,1,,Oil.", "a spreadsheet has rounded Id"),
    ],
)
def test_a_bad_row_is_rejected_with_its_line_and_spoils_no_other(line, cause, read_text):
    (thread,), (reject,) = read_text(f"{saved()}{line}\n15,100000,1,,Wax.", "forum.csv")
    assert (len(thread.answers), reject.place) == (3, "line 8")
    assert cause in reject.reason


def test_a_file_cut_off_within_a_cell_says_so(read_text):
    with pytest.raises(CqaError, match="line 3: the file is cut off"):
        read_text(saved().partition("then")[0], "forum.csv")


@given(st.lists(st.text('a,;"\t\n\r é\u2028', min_size=1), min_size=1), st.sampled_from(",;\t"))
def test_any_text_in_a_cell_is_read_as_it_was_written(tmp_path_factory, texts, delimiter):
    rows = [["question_id", "question", "answer"], *([1, "Why?", text] for text in texts)]
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(saved(rows, delimiter=delimiter).encode())
    assert [each.text for each in read_threads(path)[0].answers] == texts


def test_a_join_needs_no_title(read_text):
    header = ["QuestionId", "QuestionBody", "AnswerId", "AnswerBody"]
    rows = [header, ["7", "It squeaks.", "8", "Oil it."], ["7", "It squeaks.", "9", "Wax it."]]
    (thread,), rejects = read_text(saved(rows), "forum.csv")
    assert (thread.id, thread.question, rejects) == ("7", "It squeaks.", [])
    assert [(each.id, each.text) for each in thread.answers] == [("8", "Oil it."), ("9", "Wax it.")]
