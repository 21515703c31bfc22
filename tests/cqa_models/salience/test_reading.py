"""The rules of reading, as a user meets them. All the text here is invented."""

import pytest

from cqa_models import Answer, Summarizer
from cqa_models.text.html import html_blocks

QUESTION = "How do I stop a door from squeaking?"
OIL = "Oil the hinges with a few drops of machine oil."
SOAP = "Rub a bar of soap on the hinge pin."
WAX = "Candle wax lasts for months on a dry door."


def lines(*answers, **settings):
    return Summarizer(**settings).summarize(QUESTION, answers).text.splitlines()


def shown(html, **settings):
    summary = Summarizer(**settings).summarize(QUESTION, [Answer("1", html_blocks(html)), WAX])
    return {each.text: each.block for each in summary.sentences if each.text != WAX}


@pytest.mark.parametrize(
    "filler",
    [
        "Hi there!",
        "Hello John,",
        "Great question.",
        "Welcome to the site, and thanks for the detailed photographs of your door.",
        "Hope this helps!",
        "Good luck with the door.",
        "Let me know if the noise comes back.",
        "Cheers,\nMara",
        "EDIT:",
        "https://example.org/doors",
        "See this article for more details.",
        "Source: Wikipedia",
        "## Long-term fixes",
        QUESTION,
        QUESTION[:-1],
        "You are asking how to stop a door from squeaking.",
        "Merci et bonne chance !",
    ],
)
def test_filler_is_left_out_though_there_is_room(filler):
    assert lines(f"{filler}\n{OIL}", f"{SOAP}\n{filler}") == [OIL, SOAP]


@pytest.mark.parametrize("signature", ["Mara Quill", "-- mara"])
def test_a_signature_is_left_out(signature):
    assert lines(f"{OIL}\n{signature}") == [OIL]


def test_headings_and_bare_links_are_left_out():
    html = f"<h2>Hinge care</h2><p>{OIL}</p><p><a href='x'>Door guide</a></p>"
    assert shown(html) == {OIL: None}


@pytest.mark.parametrize(
    "useful",
    [
        "Oil the hinges.",
        "No.",
        "graphite",
        "Update the hinges to ball-bearing ones.",
        "Thanks to its graphite, a pencil works on the pin.",
        "Have you tried lifting the pin out?",
    ],
)
def test_a_useful_answer_is_not_taken_for_filler(useful):
    assert lines(useful, WAX) == [useful, WAX]


@pytest.mark.parametrize(
    "written", ["EDIT: {}", "Update 2: {}", "Hi John, {}", "@mara: {}", "P.S. {}", "{}, good luck!"]
)
def test_a_label_or_greeting_is_cut_from_a_useful_sentence(written):
    summary = Summarizer(words=3).summarize(QUESTION, [written.format("Oil the hinges")])
    assert (summary.text, summary.words) == ("Oil the hinges", 3)


@pytest.mark.parametrize("words", range(10, 45, 5))
def test_this_never_comes_without_what_it_refers_to(words):
    cause = "Bare steel in damp air grows a thin coat of rust within about a year or two."
    effect = "This is why a door starts squeaking."
    chosen = lines(f"{cause} {effect}", WAX, words=words)
    assert effect not in chosen or cause in chosen
    assert effect in chosen or words < 35


@pytest.mark.parametrize("opening", ["This means", "However,", "Others say", "The above shows"])
def test_a_sentence_that_leans_back_is_not_shown_in_place_of_the_one_before(opening):
    first = "Bare steel in damp air grows a thin coat of rust within about a year or two, at most."
    assert lines(f"{first} {opening} oil can stop a squeaking door.", WAX, words=17) == [WAX]


@pytest.mark.parametrize("aside", ["My uncle had one like it for years.", "Brass knobs"])
def test_an_anecdote_or_a_scrap_is_left_out_though_there_is_room(aside):
    assert aside not in lines(f"{OIL} {SOAP}\n{aside}\n{WAX}")


@pytest.mark.parametrize("opening", ["I suggest", "I would avoid", "I'd avoid"])
def test_advice_in_the_first_person_stays(opening):
    advice = f"{opening} lifting the door off its hinges first."
    assert lines(f"{OIL} {advice}") == [OIL, advice]


def test_a_lead_in_brings_its_code_which_the_limit_does_not_count():
    code = "oil --hinge top --drops 3\noil --hinge bottom"
    assert shown(f"<p>Try this:</p><pre>{code}</pre>", words=11) == {"Try this:": code}


def test_this_after_code_brings_the_code():
    assert shown("<pre>oil --all</pre><p>This oils every hinge.</p>") == {
        "This oils every hinge.": "oil --all"
    }


def test_a_lead_in_brings_its_short_list_once():
    html = "<p>Try these lubricants:</p><ul><li>Machine oil</li><li>Graphite powder</li></ul>"
    assert shown(html) == {"Try these lubricants:": "Machine oil\nGraphite powder"}


def test_a_lead_in_with_nothing_after_it_is_left_out():
    assert lines(f"{OIL} Try this:", WAX) == [OIL, WAX]


def test_a_lead_in_that_is_a_statement_stands_alone():
    statement = "You can silence a hinge with graphite powder"
    assert lines(f"{statement}, like this:", WAX) == [statement, WAX]


def test_a_near_duplicate_is_left_out():
    assert len(lines(OIL, "Just oil the hinges with a few drops of machine oil!", SOAP)) == 2


def test_accepted_and_well_voted_answers_lead_in_any_order_of_input():
    answers = [
        Answer.from_text("1", OIL, score=0),
        Answer.from_text("2", SOAP, score=30),
        Answer.from_text("3", WAX, score=20, best=True),
    ]
    assert lines(*answers) == [WAX, SOAP, OIL]
    assert lines(*answers, sentences=1) == [WAX]


def test_an_answer_voted_down_is_shown_only_for_want_of_a_better_one():
    bad = Answer.from_text("1", OIL, score=-2)
    assert lines(bad, Answer.from_text("2", WAX, score=0)) == [WAX]
    assert lines(bad, Answer.from_text("2", "Thanks!", score=0)) == [OIL]


def test_a_count_of_sentences_is_met_with_filler_last():
    answers = [Answer.from_text("1", f"Thanks! {OIL}"), Answer.from_text("2", SOAP, score=-1)]
    assert lines(*answers, sentences=1) == [OIL]
    assert lines(*answers, sentences=2) == [OIL, SOAP]
    assert lines(*answers, sentences=9) == ["Thanks!", OIL, SOAP]


def test_a_thread_of_nothing_but_filler_gets_one_sentence():
    assert len(lines("Thanks! Good luck.", "Hope this helps.")) == 1


def test_a_good_sentence_is_cut_rather_than_filler_shown():
    assert lines(f"Thanks! {OIL}", words=3) == ["Oil the hinges…"]
