"""The methods that need no training. The threads are invented."""

import numpy as np
import pytest

from cqa_models import Answer, CqaError, Summarizer, Thread
from cqa_models.batch import Batch
from cqa_models.encoders.tfidf import ThreadTfidf
from cqa_models.store import StoredModel
from cqa_models.summarizer import BATCH_SIZE

ANSWERS = ["Oil the hinge. Wipe it after. Then rest.", "Soap a squeaking door. It is cheap."]


def lines(method, answers=ANSWERS, question="Why is my door squeaking?", **settings):
    return Summarizer(method, **settings).summarize(question, answers).text.split("\n")


def test_lead_takes_first_sentences_before_second_ones():
    assert lines("lead", sentences=3) == [
        "Oil the hinge.",
        "Wipe it after.",
        "Soap a squeaking door.",
    ]


def test_tfidf_takes_what_is_most_like_the_question():
    assert lines("tfidf", sentences=1) == ["Soap a squeaking door."]


def test_random_is_fixed_by_its_seed():
    picks = [tuple(lines("random", sentences=2, seed=seed)) for seed in (0, 0, 1, 2, 3, 4)]
    assert picks[0] == picks[1]
    assert len(set(picks)) > 2


@pytest.mark.parametrize(
    ("marks", "wanted"),
    [
        ([(False, 9), (True, 1)], "Second."),
        ([(False, 1), (False, 9)], "Second."),
        ([(False, None), (False, None)], "First."),
    ],
)
def test_best_answer_is_the_marked_else_the_top_voted_else_the_first(marks, wanted):
    texts = ["First.", "Second."]
    answers = [Answer.from_text(text, text, *mark) for text, mark in zip(texts, marks, strict=True)]
    assert lines("best-answer", answers) == [wanted]


def test_best_answer_stops_at_the_first_sentence_that_does_not_fit():
    assert lines("best-answer", words=5) == ["Oil the hinge."]


def test_lexrank_is_pagerank_on_the_cosines():
    answers = ["Oil the old hinge.", "Oil the door hinge.", "Soap the door.", "Buy graphite oil."]
    summary = Summarizer("lexrank").summarize("Why?", answers)
    vectors = ThreadTfidf().encode(Batch([summary.thread])).toarray()[:4]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = vectors @ vectors.T
    wanted = np.linalg.solve(np.eye(4) - 0.85 * cosines / cosines.sum(axis=0), np.full(4, 0.15))
    assert [each.score for each in summary.sentences] == pytest.approx(wanted, abs=1e-3)


def test_the_oracle_finds_an_extractive_reference():
    answers = tuple(Answer.from_text(str(n), text) for n, text in enumerate(ANSWERS))
    thread = Thread("1", "Why?", answers, references=("Wipe it after.\nIt is cheap.",))
    assert Summarizer("oracle").summarize_threads([thread])[0].text == thread.references[0]


def test_threads_of_several_batches_keep_their_order_and_their_summaries():
    sentences = [f"Oil hinge {n} " + "again and " * 20 + "again." for n in range(BATCH_SIZE // 200)]
    threads = [Thread("", "Why?", (Answer.from_text("1", text),)) for text in sentences]
    assert sum(map(Thread.size, threads)) > 2 * BATCH_SIZE
    assert [each.text for each in Summarizer().summarize_threads(iter(threads))] == sentences
    assert Summarizer().summarize_threads([]) == []


def test_a_copy_of_the_best_answer_is_held_out_with_it():
    texts = [("Oil it.", True), ("Oil it.", False), ("Soap it.", False)]
    answers = tuple(Answer.from_text(str(n), *each) for n, each in enumerate(texts))
    held = Thread("1", "Why?", answers).with_best_held_out()
    assert (held.references, held.answers) == (("Oil it.",), answers[2:])
    assert Thread("1", "Why?", answers[:2]).with_best_held_out().references == ()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "tfdif"}, "did you mean tfidf"),
        ({"words": 0}, "words must be at least 1"),
        ({"kappa": 2}, "between 0 and 1"),
        ({"language": "klingon"}, "unknown language"),
        ({"method": "ae"}, "needs a trained ae model"),
    ],
)
def test_a_wrong_setting_is_named(settings, cause):
    with pytest.raises(CqaError, match=cause):
        Summarizer(**settings).summarize("Why?", ANSWERS)


def test_a_model_from_a_later_release_is_refused(tmp_path):
    StoredModel("toy", {}, {"w": np.ones(2)}).save(tmp_path)
    assert StoredModel.load(tmp_path).arrays["w"].tolist() == [1, 1]
    (tmp_path / "model.json").write_text('{"format_version": 99, "kind": "toy"}')
    with pytest.raises(CqaError, match="upgrade"):
        StoredModel.load(tmp_path)
