"""Chat is cut off a sentence's ends, and nothing else is. All the text is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqa_models.salience.trimming import trimmed

CHAT = [
    "Hi John,",
    "EDIT 2:",
    "As others have already said,",
    "As @mara_k pointed out (twice):",
    "As Ann B. Lee mentioned in her comment,",
    "Like I said,",
    "As another answer indicates,",
    "TL:DR;",
    "As has been noted above -",
    "To add to Tom's answer...",
    "In addition to what's been said,",
    "In addition to the above,",
    "As an addition to Tom's answer,",
    "As above,",
    "As was said before,",
    "As mara88 mentioned,",
    "Tl;dr",
]


@pytest.mark.parametrize("chat", CHAT)
def test_an_opener_goes_and_the_rest_starts_as_a_sentence_does(chat):
    assert trimmed(f"{chat} the pin needs oil.") == "The pin needs oil."


@pytest.mark.parametrize("rest", ["git stash keeps it.", "for -v does it.", "iPhones do it."])
def test_what_may_be_a_command_or_a_name_keeps_its_case(rest):
    assert trimmed(f"As Ann mentioned, {rest}") == rest


@pytest.mark.parametrize(
    "text",
    [
        "As Darwin said, species change.",
        "As stated in the manual, the pin needs oil.",
        'As Ann pointed out, "oil is best".',
        "As Ann pointed out, and as I found, oil is best.",
        "As with any hinge, oil is best.",
        "In addition to oil, use wax.",
        "As others have said:",
    ],
)
def test_a_source_and_what_only_looks_like_an_aside_stay(text):
    assert trimmed(text) == text


LINKS = ["So", "However,", "Well...", "OK, so", "Short answer:", "To answer your question,"]
LINKS += ["First of all,", "Secondly,", "In addition,", "With that said,", "Short answer;"]


@pytest.mark.parametrize("link", LINKS)
def test_a_link_goes_only_from_the_first_sentence_shown_of_its_answer(link):
    text = f"{link} the pin needs oil."
    assert (trimmed(text, is_first=True), trimmed(text)) == ("The pin needs oil.", text)


@pytest.mark.parametrize(
    "text",
    [
        "So many pins need oil.",
        "However you do it, use oil.",
        "Also known as tallow, it works.",
        "Otherwise, the pin needs oil.",
        "First, the pin needs oil.",
        "Second hinges need oil too.",
        "In my opinion, the pin needs oil.",
        "Short answer: No.",
        "Well, git stash keeps it.",
        "Finally, and most of all, use oil.",
    ],
)
def test_a_link_stays_if_it_means_something_or_would_leave_a_poor_start(text):
    assert trimmed(text, is_first=True) == text


PARTS = st.sampled_from([*CHAT, *LINKS, "the", "Oil", "it.", ",", "good luck!"])


@given(st.lists(PARTS, min_size=1), st.booleans())
def test_what_is_left_is_a_stretch_of_the_sentence_but_for_its_first_capital(parts, is_first):
    rest = trimmed(text := " ".join(parts), is_first)
    assert rest and (rest in text or rest[0].lower() + rest[1:] in text)
