"""`salience` as a whole. All the text here is invented."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Answer, Settings, Summarizer, Thread
from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.evidence import Evidence
from cqa_models.salience.overlap import Overlap
from cqa_models.salience.rank import salience
from cqa_models.salience.wording import Wording
from cqa_models.store import StoredModel
from cqa_models.text.words import split_words

PIECES = (
    "oil|hinge|Door|the|This is|it.|Thanks!|EDIT:|Hi Jo,|try this:|why?|like this:|No.|, cheers|"
    "水|。|é|3.5|http://example.org|(see here)|\n|\n- pin\n|\n```\nx = 1\n```\n"
).split("|")
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join)
ANSWERS = st.builds(
    Answer.from_text, st.just("1"), TEXTS, st.booleans(), st.none() | st.integers(-3, 50)
)
THREADS = st.builds(
    Thread,
    st.just(""),
    TEXTS,
    st.lists(ANSWERS, max_size=4).map(tuple),
    TEXTS,
    language=st.sampled_from([None, "fr", "zh"]),
)


@given(st.lists(THREADS, max_size=5), st.sampled_from([{}, {"words": 6}, {"sentences": 3}]))
def test_a_summary_does_not_depend_on_the_rest_of_its_batch(threads, limit):
    summarize = Summarizer(**limit).summarize_threads
    assert summarize(threads) == [summarize([thread])[0] for thread in threads]


@given(THREADS, st.integers(1, 30))
def test_any_prose_gets_a_summary_of_its_own_words_within_the_limit(thread, words):
    (summary,) = Summarizer(words=words).summarize_threads([thread])
    prose = Batch([thread]).texts
    assert bool(summary.text) == bool(prose)
    assert summary.words == len(split_words(summary.text)) <= words
    for sentence in summary.sentences:
        assert any(sentence.text.removesuffix("…") in each for each in prose)


@given(THREADS, st.integers(1, 6))
def test_a_count_of_sentences_is_met_where_the_thread_has_them(thread, count):
    (summary,) = Summarizer(sentences=count).summarize_threads([thread])
    distinct = {text.lower() for text in Batch([thread]).texts}
    assert len(summary.sentences) == min(count, len(distinct))


@pytest.mark.parametrize(
    ("language", "question", "aside", "point", "echo"),
    [
        (
            "en",
            "Why is my bread dense?",
            "My aunt once kept a shop by the harbour.",
            "Dense bread usually means that the yeast is dead.",
            "Buy fresh yeast and let the bread rise.",
        ),
        (
            "es",
            "¿Por qué mi pan queda denso?",
            "Mi tía tenía una tienda junto al puerto.",
            "El pan queda denso cuando la levadura está muerta.",
            "Compra levadura fresca y deja subir el pan.",
        ),
        (
            "zh",
            "面包为什么发不起来？",
            "我姑姑以前在港口旁边开过商店。",
            "面包发不起来通常是酵母失效了。",
            "买新鲜酵母再做面包。",
        ),
    ],
)
def test_what_answers_agree_on_beats_an_aside(language, question, aside, point, echo):
    summary = Summarizer(language=language, sentences=2).summarize(question, [aside, point, echo])
    assert summary.text.splitlines() == [point, echo]


def test_a_term_weighs_by_its_rarity_in_its_own_thread():
    answer = Answer.from_text("1", "Oil the hinges, oil!\nOil pins.\nWax.")
    batch = Batch([Thread("1", "", (answer,)), Thread("2", "", (Answer.from_text("1", "Oil."),))])
    oil, other = np.log(1 + 3 / 3), np.log(1 + 3 / 2)
    cosines = Overlap(batch, Wording(batch)).cosines(np.array([0]))
    assert cosines[1:] == pytest.approx([oil**2 / (oil**2 + other**2), 0, 0])


class Fixed:
    """An encoder that puts only the second sentence near the question."""

    def encode(self, batch):
        return np.array([[0.0, 1], [1, 0], [1, 0]])


@pytest.mark.parametrize("name", ["ae", "lstm-ae"])
def test_either_auto_encoder_in_the_models_folder_has_a_small_say(tmp_path, name):
    StoredModel(name, {}, {}).save(tmp_path / name)
    answers = (Answer.from_text("1", "Oil the pin."), Answer.from_text("2", "Wax the pin."))
    encoders = Encoders(Settings())
    encoders[name] = Fixed()
    evidence = Evidence(Batch([Thread("", "Why?", answers)]), encoders)
    alone, helped = (
        salience(evidence, Settings(models=each)).relevance for each in (None, tmp_path)
    )
    assert -0.02 < (helped - alone)[0] < 0 < (helped - alone)[1] < 0.02


def test_ten_thousand_answers_are_summarized():
    answers = [f"Oil hinge h{n} with grade g{n % 97}. Then wait for w{n}." for n in range(10_000)]
    assert 240 < Summarizer().summarize("Which oil?", answers).words <= 250


@pytest.mark.parametrize(
    "piece", ["a", "1.", "edit: ", "(", "like this ", "hope this ", "$a ", "水"]
)
def test_a_huge_line_is_summarized(piece):
    summary = Summarizer(words=20).summarize("Why?", [f"Oil {piece * 100_000}:"])
    assert summary.text.startswith("Oil")
    assert summary.words <= 20


def test_the_default_imports_no_heavy_library():
    program = (
        "import sys; from cqa_models import Summarizer;"
        "assert Summarizer().summarize('Why?', ['Oil the hinges.']).text;"
        "print(*{'tensorflow', 'onnxruntime', 'sklearn', 'apache_beam'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
