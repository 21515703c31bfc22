import numpy as np
import pytest
from scipy import sparse

from cqa_models.space import Space

VECTORS = np.array([[3.0, 4], [1, 0], [0, 0], [0, 2], [4, 3]])
OWNERS = np.array([0, 0, 0, 1, 1])


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_each_row_is_compared_with_its_own_threads_target(form):
    cosines = Space.of(form(VECTORS), OWNERS).cosines(np.array([1, 3]))
    assert cosines == pytest.approx([0.6, 1, 0, 1, 0.6])


def test_a_blend_weighs_the_cosines_of_its_spaces():
    spaces = [Space.of(VECTORS, OWNERS), Space.of(np.ones((5, 1)), OWNERS)]
    cosines = Space.blend(spaces, [0.25, 0.75]).cosines(np.array([1]))
    assert cosines == pytest.approx([0.9, 1, 0.75, 0, 0])
