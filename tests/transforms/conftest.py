import json
from pathlib import Path

import pytest

from cqa_models import Thread
from transforms.dumps.plain import read_all

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture(scope="session")
def cases():
    return CASES


@pytest.fixture(scope="session")
def expected():
    found = json.loads((CASES / "expected.json").read_text())
    return {name: {id: sorted(each) for id, each in case.items()} for name, case in found.items()}


@pytest.fixture(scope="session")
def sentences():
    """Each answered thread's sentences, sorted, by id."""

    def read(*inputs, **options):
        threads = [each for each in read_all(*inputs, **options) if isinstance(each, Thread)]
        assert len({thread.id for thread in threads}) == len(threads)
        return {
            thread.id: sorted(each for answer in thread.answers for each in answer.sentences)
            for thread in threads
            if thread.answers
        }

    return read


@pytest.fixture
def read_text(tmp_path):
    """The threads in a file with this content, and what was rejected."""

    def read(content, name="dump"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        items = list(read_all(path))
        threads = [each for each in items if isinstance(each, Thread)]
        return threads, [each for each in items if getattr(each, "fate", "") == "rejected"]

    return read
