"""Text is read as its author wrote it. All of it here is invented."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Answer
from cqa_models.text.markup import markup_of

CASES = Path(__file__).parents[2] / "cases/sentences.jsonl"


@pytest.mark.parametrize(
    "case", [*map(json.loads, CASES.read_text().splitlines())], ids=lambda case: case["name"]
)
def test_each_case_gives_its_sentences_whether_or_not_its_markup_is_named(case):
    for markup in (case["markup"], None):
        answer = Answer(case["answer"], markup=markup)
        assert answer.sentences_in(case.get("language", "en")) == case["sentences"]


@pytest.mark.parametrize(
    "text",
    [
        "It holds while x < 5 and y > 2 <3",
        "put <script> in the head",
        "<p> starts a paragraph.",
        "Wrap it in <b> and </b> for bold.",
        "Return a List<String> or a Map<K, V> to <me@example.org>.",
        "So 2**3 is 8, 2*3*4 is 24, and a * b * c is more.",
        "Call __init__ on my_first_thing, see `this' or a[i](x).",
        "# of cups: two",
        "Salt & pepper; R&D; AT&T.",
    ],
)
def test_what_only_looks_like_markup_stays_text(text):
    assert (markup_of(text), Answer(text).sentences) == ("plain", [text])


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Oil it<br>then wait<BR />and go", ["Oil it", "then wait", "and go"]),
        ("Oil it.<p>Then wait.<p>Go.", ["Oil it.", "Then wait.", "Go."]),
        ('use <a href="x">oil</a>\nwax is fine', ["use oil", "wax is fine"]),
        ("Salt &amp; pepper&#39;s fine.", ["Salt & pepper's fine."]),
        ("<p>put <script> in the head</p><p>Go.</p>", ["put <script> in the head", "Go."]),
        ("**Do** put <script> in a List<T>.", ["Do put <script> in a List<T>."]),
        ("Use `<b>x</b>` for <i>bold</i>.", ["Use <b>x</b> for bold."]),
        ("<p>Write `a` or **b**.</p>", ["Write `a` or **b**."]),
        ("**So** 2*3*4 costs $5-$10.", ["So 2*3*4 costs $5-$10."]),
        (r"**So** $a*b*c \\ \{d\}$ holds.", [r"So $a*b*c \\ \{d\}$ holds."]),
        ("a | b\n--- | ---\n1 | 2", ["a", "b", "1", "2"]),
        ("<p>CO<sub>2</sub> on the 1<sup>st</sup>.</p>", ["CO2 on the 1st."]),
        ("<p>x<sub>i</sub> is 2<sup>n+1</sup> m<sup>2</sup></p>", ["x_i is 2^(n+1) m^2"]),
        ("<p>Hops<sup>1</sup> and malt<sup>[2]</sup> keep.</p>", ["Hops and malt keep."]),
        (
            "<p><sup>1</sup>A note. <sub>And small print.</sub></p>",
            ["[1] A note.", "And small print."],
        ),
        ('<p>It looks so: <img alt="a jar"> Fill it.</p>', ["It looks so: Fill it."]),
        ("<p>So $$a<br>= b.$$</p><p>$$c$$</p><p>Then go.</p>", ["So $$a = b.$$ $$c$$", "Then go."]),
        ("Then\n\\begin{align}\na &= b\n\\end{align}", ["Then \\begin{align} a &= b \\end{align}"]),
    ],
)
def test_markup_is_told_from_the_text(text, sentences):
    assert Answer(text).sentences == sentences


def test_a_named_markup_settles_it():
    assert Answer("<b>a</b> **b**", markup="plain").sentences == ["<b>a</b> **b**"]
    assert Answer("<b>a</b> **b**", markup="html").sentences == ["a **b**"]
    assert Answer("_a_\nb", markup="markdown").sentences == ["a b"]


@pytest.mark.parametrize(
    "marked",
    [
        "you should never\nset the heartbeat to zero",
        "Do not let it\nboil over.",
        "If the hinge squeaks in the winter months, then ask at the shop for\n"
        "Brand X graphite, which is dry and lasts for years (it costs approx.\n"
        "five dollars).\n|Oil attracts dust.",
        "Use less water\n|Basmati is less sticky.",
        "you are probably using too much water when you cook it\n|long grain rice is less sticky",
        "You need:\n|- flour\n|- salt",
        "Ask at the shop\n\n|they will know.",
    ],
)
def test_wrapped_lines_are_joined_and_no_others(marked):
    wanted = [" ".join(each.split()) for each in marked.split("|")]
    assert Answer(marked.replace("|", "")).sentences == wanted


PIECES = r"""<p> </p> <b> </b> <br> <sup> </sup> <td> <pre> &lt; ** ` . 1 A
$ $$ \begin{a} \end{a}""".split()


@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "word", "\ud800"])).map("".join))
def test_no_word_outside_a_tag_is_lost_in_any_markup(text):
    for markup in (None, "html", "markdown", "plain"):
        answer = Answer(text, markup=markup)
        kept = "".join(block.text for block in answer.blocks)
        assert "<sup>" in text or kept.count("word") == text.count("word")
        assert all(re.search(r"\S", sentence) for sentence in answer.sentences)
