"""The `markdown` of a summary, as two CommonMark libraries render it. All text is invented."""

import html
import re

import lxml.html
import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cqa_models import Answer, Summarizer
from cqa_models.brief import brief
from cqa_models.credit import Credit
from cqa_models.sentence import Sentence
from cqa_models.text.blocks import Block

STRICT = MarkdownIt("commonmark").enable("table")
STRICT.validateLink = lambda url: True  # It would hide an unsafe link.
URL = "https://example.org/a/1"


def markdown_of(text, **more):
    """That of a summary of all the answer's sentences."""
    answer = Answer(text, id="1", **more)
    sentences = [Sentence(each, "1", n, 0) for n, each in enumerate(answer.sentences)]
    return brief(sentences, {}, {"1": answer})


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("<p>Pass <code>a</code> as a flag.</p>", "Pass `a` as a flag."),
        ("<p>As a flag, pass <code>a</code>.</p>", "As a flag, pass `a`."),
        (
            '<p>Go here, or <a href="http://x.org/a b">here</a>.</p>',
            "Go here, or [here](http://x.org/a%20b).",
        ),
        ('<p>Use <a href="http://x.org"><code>ls</code></a>!</p>', "Use [`ls`](http://x.org)!"),
        ('<p>Use <a href="javascript:go()">this</a>.</p>', "Use this."),
        (
            "Use [`a``b`](http://x.org) for snake_case & *more*.",
            "Use [``` a``b ```](http://x.org) for snake_case & more.",
        ),
        ("See http://x.org/a_b_. It is $5 or $6.", "See <http://x.org/a_b_>.\nIt is \\$5 or \\$6."),
        (r"<p>So $a_1 * b &lt;c$ and $$\{x\}$$ hold.</p>", r"So $a_1 * b < c$ and $$\{x\}$$ hold."),
        ("use less water\n1. or more", "use less water  \n1\\. or more"),
    ],
)
def test_links_code_and_formulas_are_as_the_author_had_them(text, wanted):
    assert markdown_of(text) == wanted


def test_a_link_within_the_site_gets_its_address():
    found = markdown_of('<p>See <a href="/help">help</a>.</p>', credit=Credit(URL))
    assert found == f"See [help](https://example.org/help). ([source]({URL}))"


def test_the_direct_answer_comes_first_and_each_other_point_is_an_item_with_its_blocks():
    credit = Credit(URL, author="A *b*", author_url="https://example.org/u/1")
    answers = {"1": Answer("", credit=credit), "2": Answer("")}
    sentences = [
        ("Oil it:", "1", 0),
        ("Then wait.", "1", 2),
        ("Or so:", "2", 0),
        ("Sizes:", "2", 5),
    ]
    table = [Block("row", "a|b"), Block("cell", "c"), Block("row", "1"), Block("cell", "2")]
    after = {0: [Block("item", "the pin")], 2: [Block("code", "x\n\n```")], 3: table}
    found = brief(
        [Sentence(*s, 0) for s in sentences], {n: ((), b) for n, b in after.items()}, answers
    )
    page = lxml.html.fragment_fromstring(STRICT.render(found), create_parent=True)
    assert [each.tag for each in page] == ["p", "ul", "p", "ul"]
    assert page.xpath("p/a/text()") == ["A *b*", "source"]
    assert [item.xpath("string(p)") for item in page[3]] == [
        "Then wait. (A *b*, source)",
        "Or so:",
        "Sizes:",
    ]
    assert page[3].xpath("li/pre/code/text()") == ["x\n\n```\n"]
    assert page[3].xpath("li/table//th/text() | li/table//td/text()") == ["a|b", "c", "1", "2"]


HOSTILE = r"""<img/src=x> <script> </ <!-- [a](javascript:x) ![ ] ]( ]: ( ) ` `` ``` $ $$ \ \[ \]
| --- = # > - 1. * _ ~~ &lt; &#60; ! : a A.
http://x.org <http://x.org> \begin{a} \end{a} { }""".split()
TEXT = st.lists(st.sampled_from([*HOSTILE, " ", " ", "\n", "\u202e", "\u2066"]), max_size=9).map(
    "".join
)
WRAPPED = "{} <code>{}</code> <pre>{}</pre> <li>{}</li> <p>{}:</p> <tr><td>{}<td>b</tr>".split()
LINKS = [
    '<a href="http://x.org/{0}">{0}</a>',
    '<a href="javascript:{0}">{0}</a>',
    '<a href="{0}">a</a>',
]
PIECE = st.builds(
    lambda form, text: form.format(html.escape(text)), st.sampled_from(WRAPPED + LINKS), TEXT
)
ANSWER = st.lists(PIECE, max_size=6).map(lambda pieces: f"<div>{''.join(pieces)}</div>") | TEXT
SAFE_TAGS = set(
    "div p br ul ol li a code pre em strong table thead tbody tr th td span del".split()
)


@settings(max_examples=600)
@given(st.lists(ANSWER, min_size=1, max_size=3), TEXT, TEXT)
def test_users_text_stays_text(texts, author, url):
    answers = [Answer(text, credit=Credit(url, None, None, author, url)) for text in texts]
    found = Summarizer(words=500).summarize("Why?", answers).markdown
    assert not re.search("[\u202a-\u202e\u2066-\u2069]", found)
    tokens = [each for top in STRICT.parse(found) for each in (top, *(top.children or ()))]
    assert not [each for each in tokens if each.type.startswith(("html", "image"))]
    extended = pyromark.Options.ENABLE_MATH | pyromark.Options.ENABLE_TABLES
    for rendered in (STRICT.render(found), pyromark.html(found, options=extended)):
        page = lxml.html.fragment_fromstring(rendered, create_parent=True)
        assert {each.tag for each in page.iter()} <= SAFE_TAGS
        assert all(re.match("https?://", each) for each in page.xpath("//@href"))


@settings(max_examples=300)
@given(TEXT.filter(lambda text: not re.search(r"[$\\]|http", text)))
def test_plain_text_is_shown_as_it_was_written(text):
    sentences = Answer(f"So {text}", markup="plain").sentences
    rendered = STRICT.render(markdown_of(f"So {text}", markup="plain"))
    shown = lxml.html.fragment_fromstring(rendered, create_parent=True).text_content()
    written = "".join(re.sub("^[-*] ", "", each) for each in sentences)
    assert re.sub(r"\s", "", shown) == re.sub("[\\s\u2066]", "", written)
