"""The aids to teaching the small reader, on random vectors."""

import numpy as np
import pytest

from cqa_models.arrays import unit_rows
from cqa_models.salience.head import JUDGEMENTS
from cqa_models.salience.training import descent, small
from cqa_models.salience.training.descent import Example, Hyperparameters
from cqa_models.salience.training.head import initial_head, initial_hint_layer
from cqa_models.salience.training.small import SmallEncoder, Words
from cqa_models.salience.training.taught import TaughtEncoder

# Words come in groups of nine, whose vectors are nearly the same. Word 0 is the unknown one.
GROUPS, ALIKE, DIMENSIONS = 80, 9, 8
WORDS = np.arange(1, GROUPS * ALIKE + 1)
HYPER = Hyperparameters(8, 16, dict.fromkeys(["aid", "small", "head"], 0.01))


def group_of(words):
    return (words - 1) // ALIKE


@pytest.fixture(scope="module")
def encoder():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(GROUPS, 32))[group_of(WORDS)]
    vectors = unit_rows(vectors + random.normal(0, 0.05, vectors.shape))
    return TaughtEncoder(vectors - vectors.mean(axis=0), WORDS[:-ALIKE])


def one_sentence(words):
    return Words(words, np.zeros_like(words), np.array([len(words)]))


def example_of(word):
    """No judgement is known of it, and its one hint tells whether its group is odd."""
    targets = np.array([[*[np.nan] * len(JUDGEMENTS), group_of(word) % 2 * 2 - 1]])
    return Example(one_sentence(np.array([word] * 3)), np.ones((1, 1)), np.zeros(1, int), targets)


@pytest.fixture(scope="module")
def weights(encoder):
    """Taught on two words of every three, with a random table that is not trained."""
    random = np.random.default_rng(0)
    start = small.initial_weights(random.normal(0, 0.1, (len(WORDS) + 1, DIMENSIONS)), random)
    start |= initial_head(2 * small.WIDTH, 1, random) | encoder.initial_weights(DIMENSIONS, random)
    start |= initial_hint_layer(start, 1)
    return descent.train(encoder, start, list(map(example_of, WORDS[WORDS % 3 > 0])), HYPER)


def test_only_rarer_words_of_the_threads_are_replaced_and_only_by_like_ones(encoder):
    words = WORDS.repeat(20)
    after = encoder.batch_of([one_sentence(words)], np.random.default_rng(0))["words"]
    is_replaced = (after != words) & (after > 0)
    assert (group_of(after) == group_of(words))[is_replaced].all()
    may_be = (words > 500) & (words <= len(WORDS) - ALIKE)
    assert not is_replaced[~may_be].any()
    assert 0.1 < is_replaced[may_be].mean() < 0.2
    assert (encoder.batch_of([one_sentence(words)], None)["words"] == words).all()


def test_the_table_alone_reads_as_it_did_with_the_word_network(encoder, weights):
    examples, alone = (
        list(map(example_of, WORDS[::50])),
        {**weights, "words": encoder.table(weights)},
    )
    wanted = descent.predict(encoder, weights, examples)
    assert wanted.std(axis=0).min() > 0.01
    np.testing.assert_allclose(descent.predict(SmallEncoder(), alone, examples), wanted, atol=1e-4)


def test_hints_alone_teach_words_that_no_thread_had(encoder, weights):
    unseen = WORDS[(WORDS % 3 == 0) & (WORDS < 500)]
    batch = encoder.batch_of([example_of(word).inputs for word in unseen], None)
    vectors = encoder.vectors(weights, batch, lambda values, share: values).numpy()
    guesses = np.hstack([vectors, np.ones((len(unseen), 1))]) @ weights["aid.hints"]
    assert ((guesses[:, 0] > 0) == group_of(unseen) % 2).mean() > 0.95
