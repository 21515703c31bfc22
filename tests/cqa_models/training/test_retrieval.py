import math

import numpy as np
import pytest

from cqa_models.training.retrieval import is_collapsed, retrieval_score


def test_the_score_is_the_ndcg_of_the_cosines():
    vectors = np.array([[1.0, 0], [0, 1], [5, 1], [1, 1]])
    wanted = {"questions": [0], "sentences": [1, 2, 3], "gains": np.array([[0, 0, 1.0]])}
    assert retrieval_score(vectors, wanted) == pytest.approx(1 / math.log2(3))


def test_one_direction_zeros_and_nan_count_as_collapse():
    assert is_collapsed(np.array([[1.0, 2], [2, 4.001]]))
    assert is_collapsed(np.zeros((3, 2)))
    assert is_collapsed(np.array([[1.0, 0], [0, np.nan]]))
    assert not is_collapsed(np.array([[1.0, 2], [2, 1]]))
