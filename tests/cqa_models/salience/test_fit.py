"""Fitting, on invented threads whose references follow a known rule, and on the gold sets."""

import copy
import random
import string
from dataclasses import replace
from itertools import compress

import numpy as np
import pytest

from benchmarks import points
from cqa_models import Answer, CqaError, Settings, Summarizer, Thread
from cqa_models.batch import Batch
from cqa_models.rouge import References
from cqa_models.salience.fit import cross_validate, fit, fitting_of
from cqa_models.salience.labels import Labels, letters_hash
from cqa_models.salience.model import SHIPPED
from cqa_models.salience.training import descent
from cqa_models.salience.training.fitting import FitOptions
from cqa_models.store import StoredModel
from cqa_models.text.blocks import Block
from transforms import read_threads

NAME = "salience"
WORDS = 6


def invented(count, wanted, seed=0):
    """Threads of one answer of three sentences, of which the reference is number `wanted`."""
    rng = random.Random(seed)
    threads = []
    for number in range(count):
        sentences = [
            " ".join(f"W{rng.randrange(10**6)}x" for _ in range(WORDS)) + "." for _ in range(3)
        ]
        answer = Answer.from_text("1", "\n".join(sentences))
        threads.append(Thread(str(number), "Why?", (answer,), references=(sentences[wanted],)))
    return threads


def test_a_model_in_the_models_folder_replaces_the_shipped_one_each_time_it_is_fitted(tmp_path):
    for wanted in (2, 1):
        fit([(invented(30, wanted), WORDS)], Settings()).save(tmp_path / NAME)
        unseen = invented(5, wanted, seed=1)
        summaries = Summarizer(models=tmp_path, words=WORDS).summarize_threads(unseen)
        assert [each.text for each in summaries] == [each.references[0] for each in unseen]


def test_a_set_is_scored_by_a_model_that_never_saw_it():
    gold = [(invented(40, 2), WORDS), (invented(5, 0, seed=1), WORDS)]
    large, small = cross_validate(gold, Settings())
    assert large == {"by_thread": [1] * 40, "other_sets": [0] * 40}
    assert small["other_sets"] == [0] * 5


def test_a_thread_is_scored_by_a_model_that_never_saw_it():
    threads = invented(1, 0) + invented(1, 2, seed=1)
    assert cross_validate([(threads, WORDS)], Settings()) == [{"by_thread": [0, 0]}]


def test_a_thread_with_a_reference_and_no_prose_scores_zero():
    threads = [*invented(10, 1), Thread("", "Why?", (), references=("Oil it.",))]
    assert cross_validate([(threads, WORDS)], Settings()) == [{"by_thread": [1] * 10 + [0]}]


def test_too_little_gold_is_an_error():
    with pytest.raises(CqaError, match="references"):
        fit([([replace(invented(1, 0)[0], references=())], WORDS)], Settings())
    with pytest.raises(CqaError, match="two threads"):
        cross_validate([(invented(1, 0), WORDS)], Settings())


def test_fitting_to_references_alone_keeps_noise_out(tmp_path):
    fit([(invented(30, 2), WORDS)], Settings()).save(tmp_path / NAME)
    summary = Summarizer(models=tmp_path).summarize("Why?", ["Oil the hinges. Hope this helps!"])
    assert summary.text == "Oil the hinges."


def test_threads_that_the_starting_weights_saw_get_no_score():
    seen = [
        replace(t, references=("Oil.",))
        for t in read_threads(points.LABELS.parent / "invented.jsonl")
    ]
    assert np.isnan(cross_validate([(seen[:5], WORDS)], Settings())[0]["by_thread"]).all()


def test_labels_find_their_sentences_whatever_the_order_and_the_punctuation():
    stored = [f"2 {letters_hash('oil it')}", {"answer_id": 1, "text": "Wax it!"}, "1 000000"]
    labels = Labels.from_json({"sentences": stored, "points": [[0]], "noise": [], "leans": []})
    answers = Answer.from_text("1", "New. Wax it."), Answer.from_text("2", "Oil it.")
    assert labels.numbers_in(Batch([Thread("", "", answers)]), 0) == [None, 1, 0]
    with pytest.raises(CqaError, match="not that of a sentence"):
        Labels.from_json({"sentences": stored, "points": [[3]], "noise": [], "leans": []})


def test_the_careful_reader_is_fitted_resumes_after_a_stop_and_teaches(
    minilm, monkeypatch, tmp_path
):
    monkeypatch.setattr(descent, "_STEPS_A_CHECKPOINT", 3)
    steps = []

    def stop_once(label, done, most):
        if label == "minilm":
            steps.append(done)
            if steps == [1, 2, 3, 4]:
                raise KeyboardInterrupt

    unlabelled = [replace(each, references=()) for each in invented(4, 0, seed=1)]
    gold = [(invented(12, 2), WORDS), (unlabelled, WORDS)]
    settings = Settings(encoder=minilm.weights_file.parent)
    fitting = fitting_of(
        gold, settings, FitOptions(progress=stop_once, checkpoints=tmp_path / "work")
    )
    with pytest.raises(KeyboardInterrupt):
        fitting.model()
    fitting.model().save(tmp_path / NAME)
    assert steps == [1, 2, 3, 4, 4, 5, 6]
    before, after = (StoredModel.load(f / "minilm").arrays for f in (SHIPPED, tmp_path / NAME))
    assert (before["update.0.mix.up"] != after["update.0.mix.up"]).any()
    assert (
        StoredModel.load(tmp_path / NAME).arrays.keys() == StoredModel.load(SHIPPED).arrays.keys()
    )
    for encoder in (None, "minilm"):
        summarizer = Summarizer(models=tmp_path, encoder=encoder, words=WORDS)
        assert [s.sentences[0].position for s in summarizer.summarize_threads(unlabelled)] == [
            2
        ] * 4


@pytest.fixture(scope="module")
def labelled(real_data):
    labels = points.labels_of()
    threads = read_threads(real_data / "stackexchange")
    return [each for each in threads if (each.source, each.id) in labels], labels


def test_a_model_from_scratch_is_good_on_sites_that_it_never_saw(labelled, minilm, tmp_path):
    threads, labels = labelled
    unseen = [each for each in threads if each.source in ("ai", "bicycles.meta")]
    seen = [each for each in threads if each.source not in ("ai", "bicycles.meta")]
    fitting_of([(seen, 80)], Settings(), FitOptions(labels, True)).model().save(tmp_path / NAME)
    means = points.mean_measures(Summarizer(models=tmp_path).summarize_threads(unseen), labels)
    assert means.direct > 0.7 and means.clean > 0.8 and means.covered > 0.58 and means.words < 65


def test_fitting_to_a_few_threads_keeps_what_the_model_knew(labelled, tmp_path):
    threads, labels = labelled
    few = [each for each in threads if each.source == "beer"][:40]
    others = [each for each in threads if each.source != "beer"]
    fitting_of([(few, 80)], Settings(), FitOptions(labels)).model().save(tmp_path / NAME)
    before, after = (
        points.mean_measures(Summarizer(models=models).summarize_threads(others[::2]), labels)
        for models in (None, tmp_path)
    )
    assert min(np.subtract(after, before)[:3]) > -0.04


def test_in_an_unknown_language_it_does_as_well_as_with_no_words(labelled, tmp_path):
    threads, labels = labelled
    threads = threads[::3]
    letters = string.ascii_lowercase
    swapped = "".join(random.Random(0).sample(letters, 26))
    swap = str.maketrans(letters + letters.upper(), swapped + swapped.upper())

    def in_other_letters(answer):
        blocks = [Block(b.kind, b.text.translate(swap)) for b in answer.blocks]
        object.__setattr__(swapped := copy.copy(answer), "blocks", tuple(blocks))
        return swapped

    def means(summarizer, shown):
        found = []
        for thread, summary in zip(threads, summarizer.summarize_threads(shown), strict=True):
            batch, other = (Batch([each], code_rows=True) for each in (thread, summary.thread))
            rows = points.shown_rows(summary, other)
            found.append(points.measures_by_row(rows, batch, labels[thread.source, thread.id], 0))
        return np.mean(found, axis=0)[:3]

    foreign = [
        replace(
            t, question=t.question.translate(swap), answers=tuple(map(in_other_letters, t.answers))
        )
        for t in threads
    ]
    # Abbreviations are words too, so a few threads are split differently.
    is_alike = [len(Batch([a])) == len(Batch([b])) for a, b in zip(threads, foreign, strict=True)]
    threads, foreign = (list(compress(each, is_alike)) for each in (threads, foreign))
    model = StoredModel.load(SHIPPED)
    replace(model, config={**model.config, "words": []}).save(tmp_path / NAME)
    without_words, in_swapped = (
        means(Summarizer(models=tmp_path), threads),
        means(Summarizer(), foreign),
    )
    print(len(threads), without_words, in_swapped)
    assert in_swapped.sum() >= without_words.sum()


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("sosum", {"words": 100}),
        ("mediqa_validation", {"words": 190}),
        ("answersumm_validation", {"words": 45}),
        ("lfqa", {"sentences": 2}),
    ],
)
def test_the_shipped_weights_beat_lead_on_each_gold_set(name, limit, real_data):
    """They were fitted to these sets, so this guards against a fault and is no measure."""
    threads = read_threads(real_data / "gold" / f"{name}.jsonl")

    def rouge(method):
        summaries = Summarizer(method, **limit).summarize_threads(threads)
        return np.mean(
            [References(s.thread.references).score(s.prose)["rouge2_f"] for s in summaries]
        )

    assert rouge("salience") > rouge("lead") + 0.01
