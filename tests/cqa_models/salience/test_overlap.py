"""The sorted arrays of `Overlap` against sets and dictionaries."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Answer, Thread
from cqa_models.batch import Batch
from cqa_models.salience.overlap import Overlap
from cqa_models.salience.wording import Wording

TEXT = st.lists(st.sampled_from(["oil", "pin", "wax", "door", "the"]), min_size=1, max_size=5)
THREAD = st.tuples(TEXT, st.lists(st.lists(TEXT, min_size=1, max_size=3), min_size=1, max_size=3))


def dot(one, other):
    return sum(value * other.get(term, 0) for term, value in one.items())


def unit(vector):
    return {term: value / math.sqrt(dot(vector, vector)) for term, value in vector.items()}


def plain_overlap(question, answers):
    sentences = [(number, words) for number, answer in enumerate(answers) for words in answer]
    terms = [set(words) - {"the"} for _, words in sentences]
    uses = Counter(term for each in terms for term in each)
    weight = {term: math.log1p(len(sentences) / (count + 1)) for term, count in uses.items()}
    vectors = [unit({term: weight[term] for term in each}) for each in terms]
    centroid = unit({term: sum(each.get(term, 0) for each in vectors) for term in uses})
    asked = unit({term: weight[term] for term in uses if term in question})
    in_answers = Counter(term for answer in answers for term in {w for s in answer for w in s})
    for row, (number, words) in enumerate(sentences):
        given = {w for earlier, each in sentences[:row] if earlier == number for w in each}
        yield {
            "centrality": [dot(vectors[row], centroid)],
            "question": [dot(vectors[row], asked)],
            "agreement": [sum(math.log(in_answers[t]) for t in terms[row]) / (len(terms[row]) + 1)],
            "density": [(len(terms[row]) + 1) / (len(words) + 1)],
            "is_asked": [word in question and word != "the" for word in words],
            "is_given": [word in given and word != "the" for word in words],
            "with_first": [dot(vectors[row], vectors[0])] * (row > 0),
        }


@given(st.lists(THREAD, min_size=1, max_size=3))
def test_a_batch_gives_what_plain_loops_give_for_each_thread(threads):
    def answer(sentences):
        return Answer("\n".join(map(" ".join, sentences)), markup="lines")

    batch = Batch([Thread("", " ".join(q), tuple(map(answer, answers))) for q, answers in threads])
    overlap = Overlap(batch, Wording(batch))
    overlap.with_first = np.delete(overlap.cosines(batch.starts[:-1]), batch.starts[:-1])
    rows = [row for thread in threads for row in plain_overlap(*thread)]
    for name in rows[0]:
        wanted = [float(value) for row in rows for value in row[name]]
        assert getattr(overlap, name).astype(float) == pytest.approx(wanted, abs=1e-6), name
