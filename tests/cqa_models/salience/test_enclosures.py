"""A quotation or a bracket is shown with both its marks. All the text is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Summarizer
from cqa_models.batch import Batch
from cqa_models.salience.enclosures import missing_marks
from cqa_models.thread import Answer, Thread

PAIRS = ['""', "“”", "«»", "()"]


def shown(rows, *answers):
    parsed = tuple(Answer("\n".join(each), markup="sentences") for each in answers)
    batch = Batch([Thread("1", "How?", parsed)])
    before, after = missing_marks(batch, rows)
    return " ".join(before.get(row, "") + batch.texts[row] + after.get(row, "") for row in rows)


@pytest.mark.parametrize(("opening", "closing"), PAIRS)
@given(st.sets(st.integers(0, 4), min_size=1))
def test_what_is_shown_of_it_is_between_both_marks_or_neither(opening, closing, rows):
    words = ["Listen.", "Oil.", "Wipe.", "Wait.", "Done."]
    answer = [words[0], opening + words[1], words[2], words[3] + closing, words[4]]
    within = " ".join(words[row] for row in sorted(rows & {1, 2, 3}))
    expected = [
        words[0] * (0 in rows),
        f"{opening}{within}{closing}" if rows & {1, 3} else within,
        words[4] * (4 in rows),
    ]
    assert shown(sorted(rows), answer) == " ".join(filter(None, expected))


def test_the_inner_one_closes_first():
    assert shown([0], ['Ask Ann ("Oil it.', 'Then wait.") first.']) == 'Ask Ann ("Oil it.")'


@pytest.mark.parametrize(
    "answer",
    [
        ['Use a 2" pin.', 'A 3" pin is too long.'],
        ["It squeaks :(", "Oil helps :)"],
        ["Oil it (or not.", "It helps :-)"],
        ['The label says "oil it.', "Nobody does."],
        ["Call oil(pin.", "Then wipe)."],
    ],
)
@pytest.mark.parametrize("row", [0, 1])
def test_inches_faces_code_and_a_mark_that_the_author_left_out_get_none(answer, row):
    assert shown([row], answer) == answer[row]


def test_two_answers_make_no_pair():
    assert shown([0], ['It says "Oil it.'], ['Then wait."']) == 'It says "Oil it.'


def test_a_summary_closes_its_quotation():
    answer = 'The maker says: "Put a drop of oil on the pin to quiet the hinge. Thanks for asking!"'
    summary = Summarizer(markup="plain", sentences=1).summarize("How do I quiet a hinge?", [answer])
    assert summary.text == 'The maker says: "Put a drop of oil on the pin to quiet the hinge."'
