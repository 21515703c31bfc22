"""Tokens, terms and cues. All the text here is invented."""

import sys
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Answer, Thread
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, cue_words
from cqa_models.salience.spelling import Spelling
from cqa_models.salience.wording import Wording
from cqa_models.text.words import spaced


def wording_of(*sentences, language="en"):
    answer = Answer.from_text("1", "\n".join(sentences))
    return Wording(Batch([Thread("", "Why?", (answer,))], language))


def names(cues):
    return {name for name, bit in BIT.items() if cues & bit}


@given(st.lists(st.text("abAsé1 .'_-\n", max_size=30), max_size=4))
def test_tokens_are_runs_of_letters_told_apart_by_their_length_and_first_eight(texts):
    runs = [
        ["".join(run).lower() for is_token, run in groupby(text, str.isalnum) if is_token]
        for text in texts
    ]
    spelling = Spelling(texts)
    assert np.diff(spelling.bounds).tolist() == list(map(len, runs))
    keys = [(token[:8], len(token)) for tokens in runs for token in tokens]
    hashes = spelling.token.tolist()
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
    first, second = Spelling([spaced(pair)]).term
    assert (first == second) == is_same


def test_a_link_is_one_token_and_a_word_with_vowel_signs_is_one():
    assert Spelling(["https://example.org/a?b=c", "www.example.org", "पानी"]).bounds[-1] == 3


def test_each_thread_of_a_batch_has_the_cues_of_its_own_language():
    answers = (Answer.from_text("1", "Perhaps"), Answer.from_text("2", "Nous"))
    threads = [Thread("", "Why?", answers, language=code) for code in ("en", "fr", "en")]
    english, french = [{"hedge"}, set()], [set(), {"function"}]
    found = [names(cues) - {"capital"} for cues in Wording(Batch(threads)).first]
    assert found == english + french + english


def test_any_character_that_makes_a_sentence_makes_a_token():
    characters = list(filter(str.isalnum, map(chr, range(sys.maxunicode))))
    assert (np.diff(Spelling(characters).bounds) == 1).all()


def test_a_sentence_has_the_cues_of_its_words_and_marks():
    wording = wording_of('(Perhaps graphite, or "wax"?)')
    assert names(wording.first[0]) == {"hedge", "capital", "bracket"}
    assert names(wording.second[0]) == {"comma"}
    assert names(wording.last[0]) == {"quoted", "asks"}
    assert wording.substance.tolist() == [3]


@pytest.mark.parametrize("language", ["en", "fr", "ru"])
def test_every_cue_word_is_found(language):
    words = {word: cues for word, cues in cue_words(language).items() if word.isalpha()}
    found = wording_of(*words, language=language).first.tolist()
    assert [cues & wanted for cues, wanted in zip(found, words.values(), strict=True)] == list(
        words.values()
    )
