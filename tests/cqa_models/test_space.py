import numpy as np
import pytest
from scipy import sparse

from cqa_models import Answer, Thread
from cqa_models.batch import Batch
from cqa_models.space import blend, space_of

BATCH = Batch(
    [Thread("", "", (Answer.from_text("1", text),)) for text in ("A\nB\nC", "", "D\nE")],
)
# Five sentences, then three questions.
VECTORS = np.array([[3.0, 4], [1, 0], [0, 0], [0, 2], [4, 3], [0, 1], [1, 1], [1, 0]])


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize(
    ("targets", "wanted"),
    [([1, 3], [0.6, 1, 0, 1, 0.6]), ([4], [0, 0, 0, 0.6, 1]), ([5, 6, 7], [0.8, 0, 0, 0, 0.8])],
)
def test_each_sentence_is_compared_with_its_own_threads_target(form, targets, wanted):
    assert space_of(form(VECTORS), BATCH).cosines(np.array(targets)) == pytest.approx(wanted)


def test_a_blend_weighs_the_cosines_of_its_vectors():
    space = blend([VECTORS, np.ones((8, 1))], [0.25, 0.75], BATCH)
    assert space.cosines(np.array([1])) == pytest.approx([0.9, 1, 0.75, 0, 0])
