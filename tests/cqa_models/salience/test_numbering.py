"""A typed number stays only among the others of its list. All the text is invented."""

import numpy as np
import pytest

from cqa_models import Summarizer
from cqa_models.batch import Batch
from cqa_models.salience.numbering import without_stray_numbers
from cqa_models.thread import Answer, Thread

LISTS = ["1. 2. 3.", "1) 2) 3)", "(a) (b) (c)", "i) ii) iii)"]


def items(labels):
    return [f"{label} Oil it." for label in labels.split()]


def shown(rows, *answers):
    parsed = tuple(Answer("\n".join(each), markup="sentences") for each in answers)
    return without_stray_numbers(Batch([Thread("1", "How?", parsed)]), np.array(rows))


@pytest.mark.parametrize("labels", LISTS)
@pytest.mark.parametrize("rows", [[0], [2], [0, 2], [1, 2], [1, 0]])
def test_a_number_goes_if_it_is_alone_after_a_gap_or_out_of_order(labels, rows):
    assert shown(rows, items(labels)) == ["Oil it."] * len(rows)


@pytest.mark.parametrize("labels", LISTS)
def test_numbers_stay_where_they_run_from_the_first(labels):
    assert shown([0, 1], items(labels)) == items(labels)[:2]


def test_two_answers_make_no_list():
    assert shown([0, 3], items("1) 2)"), items("1) 2)")) == ["Oil it."] * 2


@pytest.mark.parametrize(
    "answer",
    [
        ["7. That is the most."],
        ["1. One is enough.", "More will drip."],
        ["3. Oktober 1990.", "9. November ist falsch."],
        ["7. That is the most.", *items("1. 2.")],
        ["1) Oil it and 2) wipe it.", *items("2)")],
    ],
)
def test_a_number_stays_if_it_is_no_item_or_its_list_goes_on_within_the_sentence(answer):
    assert shown([0], answer) == answer[:1]


def test_a_summary_has_no_stray_number():
    answer = "1) Hello!\n\n2) Put a drop of oil on the pin to quiet the hinge."
    summary = Summarizer(markup="plain", sentences=1).summarize("How do I quiet a hinge?", [answer])
    assert summary.text == "Put a drop of oil on the pin to quiet the hinge."
