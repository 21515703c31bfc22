import gzip

import numpy as np
import pytest

from cqa_models import Answer, CqaError, Settings, Thread
from cqa_models.batch import Batch
from cqa_models.encoders import word2vec
from cqa_models.vocabulary import Vocabulary
from cqa_models.word_vectors import WordVectors

VECTORS = {"the": (9, 9), "Yeast": (7, 7), "yeast": (1, 0), "Ovens": (0, 1)}
TEXT = b"4 2\n" + "".join(f"{word} {x} {y}\n" for word, (x, y) in VECTORS.items()).encode()
BINARY = b"4 2\n" + b"".join(
    word.encode() + b" " + np.float32(vector).tobytes() for word, vector in VECTORS.items()
)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", TEXT), ("a.bin", BINARY), ("a.bin.gz", gzip.compress(BINARY))],
    ids=["text", "binary", "gzip"],
)
def test_a_sentence_is_the_tfidf_weighted_mean_of_a_files_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    Vocabulary(["yeast", "oven"], np.array([1.0, 6.0])).stored().save(tmp_path / "vocabulary")
    batch = Batch([Thread("", "The?", (Answer.from_text("1", "The yeast, yeast and ovens."),))])
    encoder = word2vec.load(Settings(models=tmp_path, word_vectors=tmp_path / name))
    np.testing.assert_allclose(encoder.encode(batch), [[2 / 8, 6 / 8], [0, 0]])

    weights = np.array([2 * (1 + np.log(3)), 1 + np.log(4)])
    by_rank = word2vec.load(Settings(word_vectors=tmp_path / name))
    np.testing.assert_allclose(by_rank.encode(batch)[0], weights / weights.sum())


def test_an_unknown_word_has_one_vector_of_its_own():
    vectors = WordVectors(["rye"], np.array([[1.0, -1.0]]))
    spelt, emmer, again = vectors.of(["spelt", "emmer", "spelt"])
    assert spelt.tolist() == again.tolist() != emmer.tolist()


@pytest.mark.parametrize("content", [None, b"", b"no header\n", b"0 2\n", BINARY[:-3]])
def test_a_bad_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(CqaError, match="vectors: "):
        WordVectors.read(tmp_path / "vectors")
