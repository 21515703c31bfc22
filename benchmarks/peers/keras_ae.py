"""The deep auto-encoder in plain Keras: dense input, and a softmax over all the words.

python -m benchmarks.peers.keras_ae TFIDF.npz STEPS
"""

import sys
from collections.abc import Iterator

import keras
import numpy as np
from scipy import sparse

BATCH = 128
WIDTHS = (256, 192, 128)
MIDDLE = 100


def batches(tfidf: sparse.csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Sentences at random, as both input and target."""
    random = np.random.default_rng(0)
    while True:
        dense = tfidf[random.integers(tfidf.shape[0], size=BATCH)].toarray()
        yield dense, dense


def auto_encoder(words: int) -> keras.Model:
    """Four layers in and four out."""
    model = keras.Sequential(
        [
            keras.Input((words,)),
            *[keras.layers.Dense(width, "tanh") for width in WIDTHS],
            keras.layers.Dense(MIDDLE),
            *[keras.layers.Dense(width, "tanh") for width in reversed(WIDTHS)],
            keras.layers.Dense(words),
        ]
    )
    model.compile("adam", keras.losses.CategoricalCrossentropy(from_logits=True))
    return model


if __name__ == "__main__":
    tfidf = sparse.load_npz(sys.argv[1])
    model = auto_encoder(tfidf.shape[1])
    model.fit(batches(tfidf), steps_per_epoch=int(sys.argv[2]), shuffle=False, verbose=0)
