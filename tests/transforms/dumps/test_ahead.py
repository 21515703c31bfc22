import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models.errors import CqaError
from transforms.dumps.ahead import read_ahead


@given(st.lists(st.integers(0, 400_000)))
def test_the_items_are_the_same_whatever_their_sizes(sizes):
    assert list(read_ahead(sizes, int)) == sizes


@pytest.mark.parametrize(("size", "most"), [(0, 2000), (100_000, 3), (10**9, 1)])
def test_only_a_little_is_held(size, most):
    source = itertools.count()
    next(read_ahead(source, lambda _: size))
    assert next(source) <= most


def test_an_error_comes_after_the_items_before_it():
    def cut_off():
        yield from "ab"
        raise CqaError("cut off")

    items = read_ahead(cut_off(), len)
    assert [next(items), next(items)] == ["a", "b"]
    with pytest.raises(CqaError, match="cut off"):
        next(items)
