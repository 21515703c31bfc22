import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models.text.blocks import tidy
from cqa_models.text.words import count_words, cut_to, spaced, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("oil  the\thinges.", ["oil", "the", "hinges."]),
        ("aún\u00a0menos", ["aún", "menos"]),
        ("用 rsync 复制", ["用", "rsync", "复", "制"]),
        ("กขคงจฉ", ["กขคง", "จฉ"]),
    ],
)
def test_words_are_counted_at_white_space_where_the_script_has_it(text, words):
    assert split_words(text) == words


@given(st.text("ab \t\n\x1fé水ก.", max_size=12).map(tidy).filter(bool))
def test_a_spaced_line_has_one_space_between_its_words(line):
    assert spaced(line).split(" ") == split_words(line)


def test_a_cut_ends_at_a_word_with_an_ellipsis():
    assert cut_to("oil the hinges well", 2) == "oil the…"
    assert cut_to("oil the hinges", 3) == "oil the hinges"


@given(st.text("ab é水ก.", max_size=30), st.integers(1, 8))
def test_a_cut_is_a_start_of_the_text_within_the_limit(text, limit):
    cut = cut_to(text, limit)
    assert len(split_words(cut)) <= limit
    assert text.startswith(cut.removesuffix("…"))


@given(st.lists(st.text()))
def test_words_are_counted_in_bulk_as_they_are_split(texts):
    lines = [spaced(tidy(text)) for text in texts]
    assert count_words(lines).tolist() == [len(line.split()) for line in lines]
