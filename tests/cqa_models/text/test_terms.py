from cqa_models.text import terms
from cqa_models.text.terms import DOT, EOS, NUMBER, URL, Memo, terms_of, tokens_of


def test_tokens_have_stand_ins_for_numbers_links_and_marks():
    words = "Don’t pay 3.50, see https://example.org for C++!".split()
    assert tokens_of(words) == ["don't", "pay", NUMBER, DOT, "see", URL, "for", "c++", EOS]


def test_terms_are_the_stems_of_all_but_the_languages_stop_words():
    assert terms_of("The hinges were squeaking.".split(), "en") == ["hing", "squeak"]
    assert terms_of("Les chevaux de la ferme".split(), "fr") == ["cheval", "ferm"]


def test_a_memo_computes_a_word_once_and_stays_bounded(monkeypatch):
    monkeypatch.setattr(terms, "_MEMO_SIZE", 2)
    asked = []
    memo = Memo(lambda word: asked.append(word) or word.upper())
    assert [memo[word] for word in "aabc"] == list("AABC")
    assert asked == list("abc")
    assert len(memo) <= 2
