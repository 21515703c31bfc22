import io

from hypothesis import given
from hypothesis import strategies as st

from transforms.storage import ranges


def opened(parts, fetched):
    def read_range(path, start, end):
        fetched.append(end - start)
        return parts[int(path)][start:end]

    return ranges.RangeFile(list(map(str, range(len(parts)))), list(map(len, parts)), read_range)


@given(
    st.lists(st.binary(max_size=40), max_size=4),
    st.lists(st.tuples(st.none() | st.integers(0, 200), st.integers(-1, 90)), max_size=8),
)
def test_it_reads_as_the_joined_bytes_do(parts, steps):
    ours, plain = opened(parts, []), io.BytesIO(b"".join(parts))
    for place, size in steps:
        if place is not None:
            assert ours.seek(place) == plain.seek(place)
        assert (ours.read(size), ours.tell()) == (plain.read(size), plain.tell())


def test_a_glance_fetches_little_and_a_long_pass_takes_few_requests():
    file = opened([bytes(100 << 20)], fetched := [])
    file.read(8)
    assert sum(fetched) <= 16 << 10
    while file.read(8192):
        pass
    assert sum(fetched) == 100 << 20 and len(fetched) < 60
