"""A typed number stays only among the others of its list. All the text is invented."""

import pytest

from cqa_models import Summarizer
from cqa_models.salience.numbering import without_stray_numbers


def shown(*texts):
    return without_stray_numbers(texts, [0] * len(texts))


@pytest.mark.parametrize("number", ["1.", "3)", "(2)", "b)", "(iv)", "12."])
def test_a_number_on_its_own_goes(number):
    assert shown("It squeaks.", f"{number} Oil it.") == ["It squeaks.", "Oil it."]


@pytest.mark.parametrize("labels", ["1. 2.", "1) 2) 3)", "(a) (b)", "i) ii) iii)"])
def test_numbers_stay_where_they_run_from_the_first(labels):
    texts = [f"{label} Oil it." for label in labels.split()]
    assert shown(*texts) == texts


@pytest.mark.parametrize("labels", ["1) 3)", "2) 1)", "2. 3."])
def test_numbers_with_a_gap_or_out_of_order_go(labels):
    assert shown(*(f"{label} Oil it." for label in labels.split())) == ["Oil it."] * 2


def test_two_answers_make_no_list():
    assert without_stray_numbers(["1) Oil it.", "2) Wax it."], [0, 1]) == ["Oil it.", "Wax it."]


@pytest.mark.parametrize(
    "text",
    ["A. Moss says oil.", "3. of May is best.", "1.5 Litres do.", "1) Oil it and 2) wipe it."],
)
def test_what_only_looks_like_one_or_starts_a_list_within_the_sentence_stays(text):
    assert shown(text) == [text]


def test_a_summary_has_no_stray_number():
    summary = Summarizer().summarize(
        "How do I quiet a hinge?", ["2) Put a drop of oil on the pin."]
    )
    assert summary.text == "Put a drop of oil on the pin."
