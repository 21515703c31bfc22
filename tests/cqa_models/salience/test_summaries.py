"""`salience` as a whole. All the text here is invented."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cqa_models import Answer, Settings, Summarizer, Thread
from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.evidence import Evidence
from cqa_models.salience.model import judge
from cqa_models.store import StoredModel
from cqa_models.text.words import split_words

CASES = list(map(json.loads, (Path(__file__).parents[2] / "cases/summaries.jsonl").open()))
QUESTION = "How do I stop a door from squeaking?"
OIL = "Oil the hinges with a few drops of machine oil."
SOAP = "Rub a bar of soap on the hinge pin."
PIECES = (
    "oil|hinge|Door|the|This is|it.|Thanks!|EDIT:|Hi Jo,|try this:|why?|like this:|No.|, cheers|"
    "水|。|é|3.5|http://example.org|(see here)|\n|\n- pin\n|\n```\nx = 1\n```\n"
).split("|")
MARKUP = "<p>|<ul><li>|</ul>|<blockquote>|<table><tr><td>|<td>|<tr><td>|</table>|<img>|<pre>a</pre>"
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join)
HTML = st.lists(st.sampled_from([*PIECES, *MARKUP.split("|")]), max_size=25).map(" ".join)
VOTES = st.booleans(), st.none() | st.integers(-3, 50)
ANSWERS = st.builds(Answer.from_text, st.just("1"), TEXTS, *VOTES) | st.builds(
    Answer, HTML, id=st.just("1"), best=VOTES[0], score=VOTES[1], markup=st.just("html")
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


@settings(max_examples=300)
@given(THREADS, st.none() | st.integers(1, 30), st.none() | st.integers(1, 4))
def test_a_thread_gets_a_summary_of_its_own_words_within_the_limits(thread, words, sentences):
    (summary,) = Summarizer(words=words, sentences=sentences).summarize_threads([thread])
    own = Batch([thread], code_rows=True).texts
    assert bool(summary.text) == bool(own)
    assert summary.words == len(split_words(summary.prose))
    assert summary.words <= (words or (np.inf if sentences else 80))
    assert len(summary.sentences) <= (sentences or np.inf)
    for sentence in summary.sentences:
        assert any(sentence.text.removesuffix("…").lower() in each.lower() for each in own)
        assert sentence.text or sentence.block


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_cases_have_and_lack_what_they_should(case):
    answers = [
        Answer(each["text"], id=str(n), best=each.get("best", False), score=each["score"])
        for n, each in enumerate(case["answers"])
    ]
    text = Summarizer().summarize(case["question"], answers).text
    assert [part for part in case["has"] if part not in text] == []
    assert [part for part in case.get("lacks", []) if part in text] == []


@pytest.mark.parametrize("limit", [{}, {"words": 250}])
@pytest.mark.parametrize(
    "filler",
    [
        "Hi there!",
        "Great question.",
        "Welcome to the site, and thanks for the detailed photographs of your door.",
        "Hope this helps!",
        "Good luck with the door.",
        "Let me know if the noise comes back.",
        "Cheers,\nMara",
        "https://example.org/doors",
        "See this article for more details.",
        "Source: Wikipedia",
        "lol mine does that too",
        QUESTION,
    ],
)
def test_filler_is_left_out_though_there_is_room(filler, limit):
    for answers in ([f"{filler}\n{OIL}", SOAP], [f"{OIL}\n{filler}", SOAP], [OIL, filler, SOAP]):
        assert set(Summarizer(**limit).summarize(QUESTION, answers).text.splitlines()) <= {
            OIL,
            SOAP,
        }


@pytest.mark.parametrize("texts", [(OIL, SOAP), (SOAP, OIL)])
def test_votes_decide_between_two_good_answers(texts):
    answers = [Answer.from_text("1", texts[0], score=-2), Answer.from_text("2", texts[1], True, 30)]
    assert Summarizer().summarize(QUESTION, answers).sentences[0].answer_id == "2"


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
    assert set(summary.text.splitlines()) <= {point, echo}


class Fixed:
    """An encoder that puts only the second sentence near the question."""

    def encode(self, batch):
        return np.array([[0.0, 1], [1, 0], [1, 0]])


@pytest.mark.parametrize("name", ["ae", "lstm-ae"])
def test_either_auto_encoder_in_the_models_folder_has_a_say(tmp_path, name):
    StoredModel(name, {}, {}).save(tmp_path / name)
    answers = (Answer.from_text("1", "Oil the pin."), Answer.from_text("2", "Wax the pin."))
    encoders = Encoders(Settings())
    encoders[name] = Fixed()
    batch = Batch([Thread("", "Why?", answers)])
    alone, helped = (
        judge(Evidence(batch, encoders), Settings(models=each)).point for each in (None, tmp_path)
    )
    assert np.prod(helped - alone) < 0  # One gains what the other loses.


def test_ten_thousand_answers_are_summarized():
    answers = [f"Oil hinge h{n} with grade g{n % 97}. Then wait for w{n}." for n in range(10_000)]
    assert 0 < Summarizer().summarize("Which oil?", answers).words <= 80
    assert 200 < Summarizer(words=250).summarize("Which oil?", answers).words <= 250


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
        "assert Summarizer().summarize('Why?', ['Oil pins etc. Then wait.']).text;"
        "heavy = {'tensorflow', 'onnxruntime', 'sklearn', 'apache_beam', 'nltk'};"
        "print(*heavy & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
