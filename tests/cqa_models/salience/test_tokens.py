"""Tokens, terms and marks. All the text here is invented."""

import sys
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Answer, Thread
from cqa_models.batch import Batch
from cqa_models.salience.tokens import Lexicon, Tokens
from cqa_models.salience.wording import CLASS, Wording
from cqa_models.text.words import spaced


@given(st.lists(st.text("abAsé1 .'_-\n", max_size=30), max_size=4))
def test_tokens_are_runs_of_letters_told_apart_by_their_length_and_first_eight(texts):
    runs = [
        ["".join(run).lower() for is_token, run in groupby(text, str.isalnum) if is_token]
        for text in texts
    ]
    tokens = Tokens(texts)
    assert np.diff(tokens.bounds).tolist() == list(map(len, runs))
    keys = [(token[:8], len(token)) for run in runs for token in run]
    hashes = tokens.hash.tolist()
    assert list(map(hashes.index, hashes)) == list(map(keys.index, keys))


@pytest.mark.parametrize(
    ("pair", "is_same"),
    [
        ("Door doors", True),
        ("squeaking squeaked", True),
        ("ПРОГРАММА программы", True),
        ("gas ga", False),
        ("form from", False),
        ("水火", False),
    ],
)
def test_a_term_is_the_start_of_a_token_less_a_final_s(pair, is_same):
    first, second = Tokens([spaced(pair)]).term
    assert (first == second) == is_same


def test_a_link_is_one_token_and_a_word_with_vowel_signs_is_one():
    assert Tokens(["https://example.org/a?b=c", "www.example.org", "पानी"]).bounds[-1] == 3


def test_each_thread_of_a_batch_has_the_stop_words_of_its_own_language():
    answers = (Answer.from_text("1", "The nous"),)
    threads = [Thread("", "", answers, language=code) for code in ("en", "fr", "en")]
    assert Wording(Batch(threads)).is_term.tolist() == [False, True, True, False, False, True]


def test_any_character_that_makes_a_sentence_makes_a_token():
    characters = list(filter(str.isalnum, map(chr, range(sys.maxunicode))))
    assert (np.diff(Tokens(characters).bounds) == 1).all()


def test_a_sentence_has_the_classes_of_its_marks():
    wording = Wording(Batch([Thread("", "", (Answer.from_text("1", "(Wax, or 2 pins?"),))]))
    names = list(CLASS)
    assert [names[each] for each in wording.initial] == ["capital", "lower", "digit", "lower"]
    assert [names[each] for each in wording.follower] == ["comma", "other", "other", "asks"]
    assert (names[wording.opening[0]], names[wording.ending[0]]) == ("opens", "asks")


WORDS = st.lists(st.text("abé", min_size=1, max_size=8), max_size=8, unique=True)


@given(WORDS, WORDS)
def test_a_lexicon_finds_what_a_list_does(listed, asked):
    found = Lexicon(listed).find(Tokens([*asked, *listed]).hash)
    assert found.tolist() == [listed.index(w) + 1 if w in listed else 0 for w in asked + listed]
