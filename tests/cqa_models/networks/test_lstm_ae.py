import numpy as np
import tensorflow as tf
from scipy.special import expit

from cqa_models.networks.lstm_ae import LstmAutoEncoder
from cqa_models.networks.rows import by_place
from cqa_models.vocabulary import Vocabulary

RANDOM = np.random.default_rng(0)
WEIGHTS = {
    name: RANDOM.normal(0, 0.7, shape).astype(np.float32)
    for name, shape in {"words": (6, 3), "encoder": (5, 8), "encoder_bias": (8,)}.items()
}
SENTENCES = [[4, 0, 2], [1], [5, 5, 3, 0, 1], [2, 3]]
ROWS = by_place(np.concatenate(SENTENCES), np.array(list(map(len, SENTENCES))))


def network(**changed):
    weights = {name: tf.convert_to_tensor(each) for name, each in (WEIGHTS | changed).items()}
    return LstmAutoEncoder(Vocabulary([], np.zeros(0)), weights, is_paper=True)


def test_the_papers_vector_is_the_last_state_of_a_textbook_lstm():
    vectors = network().vectors(ROWS, np.zeros(4, bool))
    for sentence, vector in zip(SENTENCES, vectors, strict=True):
        cell = state = np.zeros(2)
        for word in WEIGHTS["words"][sentence]:
            gates = np.concatenate([word, state]) @ WEIGHTS["encoder"] + WEIGHTS["encoder_bias"]
            admit, new, keep, show = np.split(gates, 4)
            cell = expit(keep + 1) * cell + expit(admit) * np.tanh(new)
            state = expit(show) * np.tanh(cell)
        np.testing.assert_allclose(vector, state, atol=1e-5)


def test_the_fused_lstms_gradient_is_the_numerical_one():
    inputs = network().inputs(ROWS)
    (exact,), (numerical,) = tf.test.compute_gradient(
        lambda kernel: network(encoder=kernel).forward(inputs), [WEIGHTS["encoder"]], delta=1e-2
    )
    np.testing.assert_allclose(exact, numerical, atol=1e-3)
