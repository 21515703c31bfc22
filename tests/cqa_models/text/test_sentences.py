"""All the text here is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models.text.blocks import GLUE, Block, tidy
from cqa_models.text.sentences import ABBREVIATIONS, STARTERS, sentences_of


@pytest.mark.parametrize(
    "marked",
    [
        "Your yeast may be dead. |Test it in warm water, e.g. at 38 C.",
        "Dr. Moss sold me graphite for $3.50 and it worked. |Try it!",
        "It keeps files in v3.2.1 and later. |Is it safe? |Yes.",
        "Bring flour, salt, etc. and a bowl.",
        "Bring flour, salt, etc. |The rest is there.",
        "knead it longer. |let it rest",
        'He said "stop." |Then he left.',
        'Ask "why?" before you start.',
        "It came out in 2019. |Sales rose (a lot). |Turn on the 3. of May.",
        "Pour it into 5-oz. glasses.",
        "1. Open the lid. |Look inside.",
        "That is the end.|The next part is short.",
        "The loss is $a \\cdot n! + b$ per metre.",
        "So $$x = y. z$$ holds. |Is $a_1? b$ too? |Yes.",
        "It costs $5. |That is $2 less.",
        "先用温水。|然后等十分钟！|好吗？",
        "पानी गरम करो। |फिर रुको।",
        "هل هذا صحيح؟ |نعم.",
        "Il a dit « non. » |Puis il est parti.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    expected = [each.strip() for each in marked.split("|")]
    assert sentences_of(Block("prose", marked.replace("|", ""))) == expected


def test_no_sentence_ends_inside_inline_code():
    assert sentences_of(Block("prose", f"Write a?{GLUE}B:C there.")) == ["Write a? B:C there."]


def test_code_has_no_sentences_and_a_given_sentence_stays_whole():
    assert sentences_of(Block("code", "One. Two.")) == []
    assert sentences_of(Block("sentence", "One. Two.")) == ["One. Two."]


@given(st.text("aB1 .?!…。\"')»$\\e", max_size=40).map(tidy))
def test_splitting_loses_nothing_but_spaces(text):
    sentences = sentences_of(Block("prose", text))
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")
    assert all(sentences)


@pytest.mark.parametrize(
    "following", ["The", "the", "Smith", "However,", "It's", "3", "(see", "Él"]
)
@pytest.mark.parametrize("word", ["etc", "approx", "u.s", "half-oz", "j", "well..", "%"])
def test_a_doubtful_end_is_judged_as_punkt_judges_it(word, following):
    from nltk.tokenize import punkt

    parameters = punkt.PunktParameters()
    parameters.abbrev_types.update(ABBREVIATIONS)
    for starter in STARTERS:
        parameters.add_ortho_context(starter, punkt._ORTHO_MID_LC)
    ends = punkt.PunktSentenceTokenizer(parameters).text_contains_sentbreak(f"{word}. {following}")
    assert len(sentences_of(Block("prose", f"See {word}. {following} x"))) == 1 + ends
