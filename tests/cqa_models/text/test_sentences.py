"""All the text here is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models.text.abbreviations import STARTERS, conventions_of
from cqa_models.text.blocks import GLUE, Block, tidy
from cqa_models.text.sentences import sentences_of


@pytest.mark.parametrize(
    "marked",
    [
        "Your yeast may be dead. |Test it in warm water, e.g. at 38 C.",
        "Use a raising agent(e.g. Bicarb) instead. |Call it with rise(). |Wait.",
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
        r"So $x = 1.$ |Then $$y \right.$$ Bob is in. |We get $$z$$ |The end.",
        "As T.E.D. said, the B.C.E. dates are wrong. |Ask J. A. Moss.",
        "Use S. bayanus or Sacc. instead (Phys. 54, No. 1). |3 of them work.",
        "Keep it (salted, dried, etc.) in a jar. |Is it safe? asks the label.",
        "Use a few drops of oil. |lol mine does that too",
        "is it safe? |yes it is",
        "It keeps.[1][2] |Hops are used.3 |Malt is too.* |See the page. |http://example.org",
        "先用温水。|然后等十分钟！|好吗？",
        "पानी गरम करो। |फिर रुको।",
        "هل هذا صحيح؟ |نعم.",
        "Il a dit « non. » |Puis il est parti.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    expected = [each.strip() for each in marked.split("|")]
    assert sentences_of(Block("prose", marked.replace("|", ""))) == expected


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (
            "de",
            "Nimm z. B. Roggen, evtl. Dinkel. |Das war im 19. Jahrhundert. "
            "|Es sind 12. |Die reichen.",
        ),
        ("es", "La Sra. Ruiz vive en EE.UU. desde 1990. |¿Ves la pág. 3? |¡Sí!"),
        ("fr", "M. Roux met env. 3 œufs, du sel, etc. |Pourquoi ? |Il l'est. |Voir chap. 2."),
        ("ru", "Живу на ул. Ленина, д. 5. |Нужны соль, мука и т.д. |Тесто ставят на ночь."),
    ],
)
def test_each_language_has_its_own_abbreviations(language, marked):
    expected = [each.strip() for each in marked.split("|")]
    assert sentences_of(Block("prose", marked.replace("|", "")), language) == expected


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
@pytest.mark.parametrize("word", ["approx", "u.s", "half-oz", "well..", "%"])
def test_a_doubtful_end_is_judged_as_punkt_judges_it(word, following):
    from nltk.tokenize import punkt

    parameters = punkt.PunktParameters()
    parameters.abbrev_types.update({"u.s", *conventions_of("en").abbreviations})
    for starter in STARTERS:
        parameters.add_ortho_context(starter, punkt._ORTHO_MID_LC)
    ends = punkt.PunktSentenceTokenizer(parameters).text_contains_sentbreak(f"{word}. {following}")
    assert len(sentences_of(Block("prose", f"See {word}. {following} x"))) == 1 + ends
