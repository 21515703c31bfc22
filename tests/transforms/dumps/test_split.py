import io
import itertools
import json
import zipfile

from hypothesis import example, given, settings
from hypothesis import strategies as st

from cqa_models import CqaError
from transforms.dumps.plain import read_all
from transforms.dumps.split import split_at

PIECES = st.lists(st.sampled_from([b"<row", b"<", b"<ro", b"w", b"\n", b"x", b"row"]), max_size=30)


@settings(max_examples=500)
@given(PIECES, st.sampled_from([b"<row", b"\n"]), st.integers(1, 9), st.integers(0, 12))
def test_splitting_chunks_is_splitting_the_whole(pieces, marker, step, limit):
    text = b"".join(pieces)
    chunks = [text[start : start + step] for start in range(0, len(text), step)]
    wanted = text.split(marker)
    lines = itertools.accumulate(((each + marker).count(b"\n") for each in wanted), initial=1)
    assert list(split_at(marker, chunks, limit)) == [
        (line, each if len(each) <= limit else None)
        for line, each in zip(lines, wanted)  # noqa: B905
    ]


def test_a_record_past_the_limit_is_not_held_in_memory():
    import tracemalloc

    chunks = itertools.chain(itertools.repeat(b"x" * 100_000, 1000), [b"\nnext"])
    tracemalloc.start()
    records = list(split_at(b"\n", chunks, limit=200_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert records == [(1, None), (2, b"next")]
    assert peak < 2_000_000


JSON = b'{"id": 1, "question": "Why?", "answers": ["So.", {"text": "Thus.", "score": 2}]}\n'
EXPORTS = ["api.json", "discourse/11.json", "joined.csv", "posts.csv", "preferences.jsonl"]
DAMAGE = st.sampled_from(
    [
        b"",
        b"<",
        b">",
        b'"',
        b"&",
        b"\0",
        b"\xff",
        b"\n",
        b"<row",
        b"<!--",
        b"{",
        b"[",
        b"null",
        b",",
        b";",
        b"7",
        b"\\",
    ]
)


def zipped(path):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()


@settings(max_examples=700)
@given(
    st.integers(0, 9), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), DAMAGE), max_size=4)
)
@example(3, [(0.0, 1, b"[")])
def test_damage_gives_rejects_or_a_plain_error(cases, tmp_path_factory, which, edits):
    data = [
        (cases / "webscope.xml").read_bytes(),
        (cases / "stackexchange/Posts.xml").read_bytes(),
        JSON * 3,
        b"[%b,%b]" % (JSON, JSON),
        *((cases / "exports" / name).read_bytes() for name in EXPORTS),
        zipped(cases / "exports/posts.csv"),
    ][which]
    for place, length, new in edits:
        start = int(place * len(data))
        data = data[:start] + new + data[start + length :]
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(data)
    try:
        whole = list(read_all(path))
    except CqaError as error:
        assert str(path) in str(error)
    else:
        assert len(list(read_all(path, span_bytes=97))) == len(whole)


KEYS = """id question answers answer text parent_id body tags url score best references sentences
post_stream posts post_number items""".split()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "1", "[", "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=4,
)


@settings(max_examples=500)
@given(
    st.sampled_from(["question answers", "question answer", "parent_id body", "post_stream"]),
    st.data(),
)
def test_a_value_of_any_type_gives_a_reject_or_a_plain_error(tmp_path_factory, needed, data):
    row = {name: data.draw(VALUES) for name in ["id", *needed.split()]}
    row |= data.draw(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
    (path := tmp_path_factory.getbasetemp() / "typed").write_text(json.dumps(row))
    try:
        found = list(read_all(path))
    except CqaError as error:
        assert str(path) in str(error)
    else:
        assert all(isinstance(getattr(each, "question", ""), str) for each in found)
