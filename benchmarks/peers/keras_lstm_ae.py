"""The LSTM auto-encoder in plain Keras: padded sentences, and a softmax over all the words.

python -m benchmarks.peers.keras_lstm_ae TOKENS.npz STEPS
"""

import sys

import keras
import numpy as np
from scipy import sparse

BATCH = 128
WORDS = 20_000
WORD_WIDTH = 96
UNITS = 64


def auto_encoder(length: int) -> keras.Model:
    """From a sentence, and the same one step late, to the logits of its words. 0 is padding."""
    sentence, before = (keras.Input((length,), dtype="int32") for _ in range(2))
    embed = keras.layers.Embedding(WORDS + 1, WORD_WIDTH, mask_zero=True)
    _, *state = keras.layers.LSTM(UNITS, return_state=True)(embed(sentence))
    decoded = keras.layers.LSTM(UNITS, return_sequences=True)(embed(before), initial_state=state)
    model = keras.Model([sentence, before], keras.layers.Dense(WORDS + 1)(decoded))
    model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    return model


if __name__ == "__main__":
    rows = sparse.load_npz(sys.argv[1])
    chosen = np.random.default_rng(0).integers(rows.shape[0], size=int(sys.argv[2]) * BATCH)
    tokens = rows[chosen].toarray()
    late = np.pad(tokens[:, :-1], [(0, 0), (1, 0)], constant_values=WORDS)
    auto_encoder(tokens.shape[1]).fit([tokens, late], tokens, batch_size=BATCH, verbose=0)
