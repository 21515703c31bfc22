from xml.sax.saxutils import quoteattr

import pytest

from transforms import read_threads
from transforms.dumps.discover import find_dumps
from transforms.dumps.join import threads_in
from transforms.dumps.scan import entries_of, plan_scans

QUESTION = '<row Id="1" PostTypeId="1" Title="Why?" Body="" />'


def posts(*rows, prolog=""):
    return "\n".join([f"{prolog}<posts>", *rows, "</posts>"])


def answer(id, body, more=""):
    return f'<row Id="{id}" PostTypeId="2" ParentId="1" {more} Body={quoteattr(body)} />'


def test_a_question_keeps_its_title_tags_and_the_order_of_its_site(cases):
    first = read_threads(cases / "stackexchange")[0]
    assert (first.question, first.tags) == (
        "How do I resume a copy of <big> files?",
        ("files", "backup"),
    )
    assert [(each.id, each.best, each.score) for each in first.answers] == [
        ("2", True, 9),
        ("7", False, 2),
    ]


@pytest.mark.parametrize("bodies", [True, False])
def test_quotes_of_the_question_go_whether_or_not_bodies_are_kept(bodies, tmp_path):
    asked = "<p>My door <i>squeaks</i> at night, and oil did not help.</p>"
    quotes = ["my door squeaks ... oil did NOT help!", "Oil did help.", "Use graphite."]
    question = QUESTION.replace('Body=""', f"Body={quoteattr(asked)}")
    rows = [answer(n, f"<blockquote>{text}</blockquote>Hm.") for n, text in enumerate(quotes, 2)]
    (path := tmp_path / "Posts.xml").write_text(posts(question, *rows))
    dumps = find_dumps([path])
    entries = entries_of(dumps, *plan_scans(dumps))
    (thread,) = threads_in(dumps, entries, bodies)
    assert [each.sentences for each in thread.answers] == [
        ["Hm."],
        ["Oil did help.", "Hm."],
        ["Use graphite.", "Hm."],
    ]


def test_a_question_keeps_its_body_with_or_without_answers(read_text):
    question = QUESTION.replace('Body=""', f"Body={quoteattr('<p>It squeaks.</p>Help.')}")
    for rows in [question], [question, answer(2, "Oil it.")]:
        (thread,), _ = read_text(posts(*rows))
        assert thread.body == "It squeaks.\nHelp."


def test_a_best_answer_that_joins_two_items_marks_both(cases):
    joined = read_threads(cases / "webscope.xml")[1]
    assert [each.best for each in joined.answers] == [True, True, False]
    assert joined.with_best_held_out().references == ("Oil the hinges.\nSoap works in a pinch.",)


def test_webscope_gives_its_language_and_no_user_id(cases):
    threads = read_threads(cases / "webscope.xml")
    assert [each.language for each in threads] == ["en", None, "es", "en"]
    assert "u9000" not in repr(threads)


def test_a_bad_row_is_rejected_with_its_line_and_spoils_no_other(read_text):
    (thread,), (reject,) = read_text(posts(QUESTION, answer(2, "One.")[:-9], answer(3, "Two.")))
    assert [each.id for each in thread.answers] == ["3"]
    assert reject.place == "line 3"
    assert reject.reason.startswith("not well-formed XML")


def test_attributes_may_come_in_any_order(read_text):
    row = """<row Body='Id="9" ParentId="8"' ParentId='1' PostTypeId='2' Id='2'></row>"""
    (thread,), _ = read_text(posts(row, QUESTION))
    assert thread.answers[0].sentences == ['Id="9" ParentId="8"']


def test_references_that_xml_forbids_do_not_cost_the_post(read_text):
    row = '<row Id="2" PostTypeId="2" ParentId="1" Body="Tea&#x0E; is &#xD83D;&#xDE00;&#1;" />'
    (thread,), _ = read_text(posts(QUESTION, row))
    assert thread.answers[0].sentences == ["Tea is 😀"]


def test_entities_are_neither_expanded_nor_fetched(read_text, tmp_path):
    (tmp_path / "secret").write_text("hidden")
    prolog = f'<!DOCTYPE posts [<!ENTITY a "hidden"><!ENTITY b SYSTEM "file://{tmp_path}/secret">]>'
    rows = [answer(id, "?").replace("?", name) for id, name in [(2, "&a;"), (3, "&b;")]]
    threads, rejects = read_text(posts(QUESTION, *rows, prolog=prolog))
    assert len(rejects) == 2
    assert "hidden" not in repr([threads, rejects])


def test_made_up_rows_are_ignored(read_text):
    (thread,), _ = read_text(posts(QUESTION, answer(1000000010, "Made up.")))
    assert thread.answers == ()


def test_ten_thousand_answers_are_within_the_limits(read_text):
    (thread,), _ = read_text(posts(QUESTION, *(answer(n, "word " * 300) for n in range(2, 10_002))))
    assert len(thread.answers) == 10_000


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (lambda: [answer(2, "<b>" * 5000)], "nested more than 200 deep"),
        (lambda: [answer(2, "x" * (33 << 20))], "record is larger than the limit of 32 MiB"),
        (lambda: [answer(n, "x" * (1 << 20)) for n in range(2, 40)], "thread is past the limit"),
        (lambda: [answer(n, "<p>a" * 60_000) for n in (2, 3)], "limit of 100,000 sentences"),
        (lambda: [answer(2, "</p>" * 100_001)], "limit of 100,000 sentences"),
        (lambda: [answer(2, "<!---->" * 100_001)], "limit of 100,000 sentences"),
        (lambda: [answer(2, "AT&T").replace("&amp;", "&")], "XML: unterminated reference"),
        (lambda: [answer(2, "One."), answer(2, "Two.")], "id 2 is repeated: it is first at line 3"),
        (lambda: [answer(2, "One.", 'Score="many"')], "not a whole number"),
    ],
)
def test_a_reject_names_its_cause(rows, cause, read_text):
    _, (reject,) = read_text(posts(QUESTION, *rows()))
    assert cause in reject.reason
