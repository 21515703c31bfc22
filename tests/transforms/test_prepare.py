import math
from pathlib import Path

import apache_beam as beam
import numpy as np
import pytest
import tensorflow as tf
from apache_beam.testing.util import assert_that

from cqa_models import Answer, Thread
from cqa_models.batch import Batch
from cqa_models.networks.rows import term_rows, token_rows
from cqa_models.store import StoredModel
from cqa_models.training.threads import Threads, parsed
from cqa_models.vocabulary import BUCKETS, Vocabulary
from transforms.prepare import PrepareExamples


def thread(question, *answers, references=()):
    numbered = tuple(Answer.from_text(str(n), text) for n, text in enumerate(answers))
    return Thread(question, question, numbered, references=references)


def prepare(folder, sample, threads):
    """The vocabulary and the examples. Checks that the transform names every file it wrote."""
    output = folder / "output"

    def are_the_files(paths):
        assert sorted(map(Path, paths)) == sorted(output.glob("*/*"))

    with beam.Pipeline("FnApiRunner") as pipeline:
        inputs = {"sample": sample, "threads": threads}
        reads = {name: pipeline | name >> beam.Create(each) for name, each in inputs.items()}
        step = PrepareExamples(f"{output}/examples", f"{output}/vocabulary", f"{folder}/temp")
        assert_that(reads | step, are_the_files)
    records = tf.data.TFRecordDataset(list(map(str, output.glob("examples/*"))))
    vocabulary = Vocabulary.from_stored(StoredModel.load(output / "vocabulary"))
    return vocabulary, [Threads.of(values) for values in parsed(records, 1)]


BREAD = thread(
    "Why is bread dense?",
    "Old yeast makes bread dense. It is so.",
    "Knead the dough, rest the dough, bake 2 loaves. Crème fraîche helps.",
    references=("Old yeast makes bread dense.",),
)
UNSEEN = thread("Is bread with zucchini dense?", "Zucchini wets bread, and zucchini sinks.")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    threads = [BREAD, thread("Unanswered?"), UNSEEN]
    vocabulary, examples = prepare(tmp_path_factory.mktemp("small"), [BREAD], threads)
    return vocabulary, sorted(examples, key=lambda each: -len(each.positions))


def test_idf_counts_the_rows_of_the_sample_alone(small):
    vocabulary, _ = small
    idf = dict(zip(vocabulary.terms, vocabulary.idf, strict=True))
    assert idf["bread"] == pytest.approx(1 + math.log(6 / 3))
    assert idf["dough"] == pytest.approx(1 + math.log(6 / 2))
    assert vocabulary.rare_idf == pytest.approx(idf["dough"])
    assert "zucchini" not in idf
    assert {"the", "crème", "<num>", "<dot>", "<eos>"} <= set(vocabulary.tokens)


def test_summarizing_computes_what_tf_transform_wrote(small):
    vocabulary, examples = small
    for source, example in zip([BREAD, UNSEEN], examples, strict=True):
        batch = Batch([source])
        question_first = np.roll(np.arange(len(batch) + 1), 1)
        written = example.terms.toarray()[:, : BUCKETS + len(vocabulary.terms)]
        listed = vocabulary.tfidf(batch.terms).toarray()[question_first]
        with_rare = term_rows(batch.terms, vocabulary).toarray()[question_first]
        np.testing.assert_allclose(written[:, BUCKETS:], listed, rtol=1e-6)
        np.testing.assert_allclose(written, with_rare, rtol=1e-6)
        tokens = token_rows(batch.tokens, vocabulary).toarray()[question_first]
        np.testing.assert_array_equal(example.tokens.toarray(), tokens)
        assert written[:, :BUCKETS].any() == (source is UNSEEN)


def test_sentences_have_positions_and_labels_where_there_are_references(small):
    _, (bread, unseen) = small
    assert bread.positions.tolist() == [-1, 0, 1, 0, 1]
    assert bread.labels.tolist() == [-1, 1, 0, 0, 0]
    assert unseen.labels.tolist() == [-1, -1]


def test_a_large_input_lists_only_the_terms_seen_ten_times(tmp_path):
    filler = thread("Bread?", "bread " * 60_000)
    threads = [filler] * 10 + [thread("Rye?", "rye " * 9, "spelt " * 9)]
    vocabulary, _ = prepare(tmp_path, threads, threads[-1:])
    assert vocabulary.terms == ["bread", "rye"]


@pytest.mark.parametrize("threads", [[thread("Why?", "It is so.")], []], ids=["no terms", "empty"])
def test_an_input_without_terms_gives_an_empty_vocabulary(tmp_path, threads):
    vocabulary, examples = prepare(tmp_path, threads, threads)
    assert vocabulary.terms == []
    assert [example.terms.nnz for example in examples] == [0] * len(threads)
