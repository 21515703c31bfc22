import pickle

import pytest

from cqa_models import Answer, CqaError, Summarizer

QUESTION = "Why does my door squeak?"


def test_an_answer_may_be_text_a_dict_or_an_answer():
    answers = [
        "Oil the hinges.",
        {"id": 7, "text": "<p>Wax them.</p>", "score": 2, "best": True},
        Answer("Use **graphite**.", score=4),
    ]
    thread = Summarizer().summarize(QUESTION, answers).thread
    assert [(each.id, each.score, each.best, each.sentences) for each in thread.answers] == [
        ("1", None, False, ["Oil the hinges."]),
        ("7", 2, True, ["Wax them."]),
        ("3", 4, False, ["Use graphite."]),
    ]


def test_a_markup_may_be_named():
    assert Summarizer(markup="plain").summarize(QUESTION, ["Use **oil**."]).text == "Use **oil**."
    with pytest.raises(CqaError, match="did you mean markdown"):
        Answer("Oil it.", markup="markdwn")


@pytest.mark.parametrize(
    ("question", "answers", "wanted"),
    [
        (None, [], "the question must be a str, not NoneType"),
        (QUESTION, "Oil it.", "answers must be a list, not str"),
        (QUESTION, {"text": "Oil it."}, "answers must be a list, not dict"),
        (QUESTION, ["Oil it.", b"Wax it."], "answer 2 must be a str, a dict .* not bytes"),
        (QUESTION, [{"msg": "Oil it."}], "answer 1: an answer needs the field text; found msg"),
        (QUESTION, [{"text": "Oil it.", "score": "many"}], "answer 1: score must be a number"),
    ],
)
def test_a_wrong_type_is_told_what_is_wanted(question, answers, wanted):
    with pytest.raises(TypeError, match=wanted):
        Summarizer().summarize(question, answers)


@pytest.mark.parametrize("method", ["salience", "tfidf"])
def test_a_summarizer_can_be_pickled_after_use(method):
    summarizer, answers = Summarizer(method, words=4), ["Oil the door's hinges. Or wait a while."]
    summary = summarizer.summarize(QUESTION, answers)
    assert pickle.loads(pickle.dumps(summarizer)).summarize(QUESTION, answers) == summary
    assert pickle.loads(pickle.dumps(summary)) == summary


@pytest.mark.parametrize("sentence", ["a\n", "It is. ", "<li>a", "是。"])
def test_a_thread_of_too_many_sentences_is_refused(sentence):
    with pytest.raises(CqaError, match="limit of 100,000 sentences"):
        Summarizer().summarize(QUESTION, [sentence * 60_000] * 2)


def test_a_thread_of_too_many_words_is_refused():
    with pytest.raises(CqaError, match="limit of 5,000,000 words"):
        Summarizer().summarize(QUESTION, ["a " * 5_000_001])
