import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models.text.blocks import GLUE, Block, tidy
from cqa_models.text.html import html_blocks
from cqa_models.text.markup import blocks_of
from cqa_models.text.plain import plain_blocks


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        ("", []),
        ("<h1>Tea</h1>one<br>two", [("heading", "Tea"), ("prose", "one"), ("prose", "two")]),
        ("<p><b>Short answer</b>:</p>", [("heading", "Short answer:")]),
        ("<p><b>Never do it.</b></p>", [("prose", "Never do it.")]),
        ('<p><a href="x">A page</a></p>', [("link", "A page")]),
        ("<p><b>a</b> <i>b</i><del>c</del> &lt; d</p>", [("prose", "a b < d")]),
        ("<table><tr><td>a<td>b</table>", [("row", "a"), ("cell", "b")]),
        ("<table><tr><td><td><p>a<p>b</table>", [("row", ""), ("cell", "a b")]),
        ("<p><img src=x></p>a <img src=y> b", [("image", ""), ("prose", "a b")]),
        ("<blockquote><ul><li>a</ul></blockquote>", [("quote", "a")]),
        ("<pre><code>if a:\n  b\n</code></pre>", [("code", "if a:\n  b")]),
        ("Use <code>a. b</code>", [("prose", f"Use a.{GLUE}b")]),
        ("<script>x</script><!-- note -->thé", [("prose", "thé")]),
        ("<p>a<s>b</p><p>c</p><p>d</s>e</p>", [("prose", "a"), ("prose", "e")]),
        ("one</p>two</p>", [("prose", "one"), ("prose", "two")]),
        ("one</body></html><p>two</p>", [("prose", "one"), ("prose", "two")]),
    ],
)
def test_markup_becomes_blocks(html, wanted):
    assert [(block.kind, block.text) for block in html_blocks(html)] == wanted


TAGS = "p a b s li pre code sup img br table tr td blockquote svg select template".split()
PIECES = [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")]
PIECES += ["Oil. ", "it", "2", "\0", "\ud800", "&lt", "<", "<!--", "-->"]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_jumble_of_tags_gives_blocks_that_can_be_stored(pieces):
    for block in html_blocks("".join(pieces)):
        assert block.text.encode().decode() == block.text
        assert block.kind == "code" or block.text == tidy(block.text)


@pytest.mark.parametrize("markup", ["html", "markdown"])
def test_cells_outside_a_table_are_not_run_together(markup):
    blocks = blocks_of("<p>Use</p><tr><td>oil</td><TD>wax</TD></tr>now", markup)
    assert [block.text for block in blocks] == ["Use", "oil", "wax", "now"]


def test_plain_text_has_items_and_fenced_code():
    assert plain_blocks("a <b>\r\n- one\n```py\nx = 1\n```\nend") == (
        Block("prose", "a <b>"),
        Block("item", "- one"),
        Block("code", "x = 1"),
        Block("prose", "end"),
    )


@given(st.text())
def test_tidy_text_is_one_line_without_control_characters(text):
    line = tidy(text)
    assert line == " ".join(line.split()) == tidy(line)
    assert not any(ord(each) < 32 or 127 <= ord(each) < 160 for each in line)
