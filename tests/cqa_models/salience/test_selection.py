"""Units, their selection and how they are shown, given judgements. All the text is invented."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logit

from cqa_models import Answer, Settings, Thread
from cqa_models.batch import Batch
from cqa_models.salience import selection
from cqa_models.salience.features import Features
from cqa_models.salience.judged import Judged
from cqa_models.salience.presentation import present
from cqa_models.salience.selection import select
from cqa_models.salience.units import Units

# point, first, value, noise, leans, summary
POINT, DETAIL, NOISE = (0.9, 0.5, 0.5, 0, 0, 0.6), (0.1, 0, 0, 0, 0, 0.3), (0, 0, 0, 1, 0, 0)
LESSER, LEANING = (0.7, 0, 0.25, 0, 0, 0.5), (0.9, 0.5, 0.5, 0, 1, 0.6)


def summary_of(answers, judgements, votes=None, **limits):
    """Sentences are detail, but for those that start as a key of `judgements` does."""
    voted = enumerate(zip(answers, votes or [None] * len(answers), strict=True))
    parsed = tuple(Answer(text, id=str(n), score=v, markup="html") for n, (text, v) in voted)
    batch = Batch([Thread("", "", parsed)], code_rows=True)
    shares = [
        next((each for start, each in judgements.items() if text.startswith(start)), DETAIL)
        for text in batch.texts
    ]
    judged, chosen_with = Judged(Features(batch), logit(np.array(shares))), Settings(**limits)
    return present(batch, judged, select(batch, judged, chosen_with), chosen_with)[0]


def lines(*arguments, **limits):
    return summary_of(*arguments, **limits).text.split("\n")


ANSWERS = ["Thanks! Wax helps. Candles do.", "Doors age. Oil the pin. Wipe up after."]
JUDGED = {"Thanks": NOISE, "Wax": LESSER, "Oil": POINT}


def test_the_direct_answer_comes_first_then_other_points_and_no_more():
    assert lines(ANSWERS, JUDGED) == ["Oil the pin.", "Wax helps."]


def test_more_room_brings_detail_grouped_by_answer_and_never_noise():
    assert lines(ANSWERS, JUDGED, words=250) == [
        *("Oil the pin.", "Wipe up after.", "Doors age.", "Wax helps.", "Candles do.")
    ]
    assert lines(ANSWERS, JUDGED, sentences=1) == ["Oil the pin."]


def test_an_answers_picks_stay_together_and_in_its_own_order():
    answers = ["Oil the pin.", "Rub on soap. Doors age. Wax helps.", "Lift the door."]
    judged = {"Oil": POINT, "Wax": (0.8, 0, 0.4, 0, 0, 0), "Lift": (0.8, 0, 0.3, 0, 0, 0)}
    shown = lines(answers, judged | {"Rub": LESSER})
    assert shown == ["Oil the pin.", "Rub on soap.", "Wax helps.", "Lift the door."]


@pytest.mark.parametrize(
    ("earlier", "chance", "opens"),
    [("Rust is the cause.", 0.85, True), ("Rust is the cause.", 0.7, False), ("No.", 0.4, True)],
)
def test_an_earlier_pick_opens_if_it_is_nearly_as_direct_or_a_verdict(earlier, chance, opens):
    judged = {"Oil": (0.9, 0.9, 0.9, 0, 0, 0), earlier: (chance, 0, 0.2, 0, 0, 0)}
    shown = lines([f"{earlier} Doors age. Oil the pin."], judged)
    assert shown == ([earlier, "Oil the pin."] if opens else ["Oil the pin.", earlier])


@pytest.mark.parametrize(
    ("votes", "judged", "is_quoted"),
    [([0, 40], DETAIL, True), ([20, 40], DETAIL, False), ([0, 40], NOISE, False)],
)
def test_an_answer_with_nearly_all_votes_is_quoted_unless_it_is_noise(votes, judged, is_quoted):
    shown = lines(["Oil the pin.", "Nothing helps."], {"Oil": POINT, "Nothing": judged}, votes)
    assert shown == ["Oil the pin.", *["Nothing helps."] * is_quoted]


def test_a_link_back_is_cut_only_where_nothing_of_its_answer_is_shown_before_it():
    answers = ["Doors age. So, use some oil. However, it may drip.", "Hi! Also, the wax helps."]
    shown = lines(answers, {"So": POINT, "However": LESSER, "Also": LESSER})
    assert shown == ["Use some oil.", "However, it may drip.", "The wax helps."]


def test_a_sentence_that_leans_comes_with_the_one_before_or_not_at_all():
    answers, judged = ["Oil it.", "Steel rusts in damp air. That squeaks."], {"Oil": POINT}
    judged["That"] = LEANING
    assert lines(answers, judged) == ["Oil it.", "Steel rusts in damp air.", "That squeaks."]
    assert lines(answers, judged, words=5) == ["Oil it."]


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("<p>Use both:</p><p>oil and wax.</p>", "Use both:\noil and wax."),
        (
            "<p>Use these:</p><ul><li>Oil. Lots.<li>Wax</ul><p>Bye.</p>",
            "Use these:\nOil. Lots.\nWax",
        ),
        (
            "<p>Use this:</p><ol><li>Run<pre>oil -a</pre><li>Wait</ol>",
            "Use this:\nRun\noil -a\nWait",
        ),
        ("<p>Use this:</p><blockquote>Oil. Wait.</blockquote>", "Use this:\nOil.\nWait."),
        ("<p>Use the law</p><p>$$F = ma$$</p>", "Use the law $$F = ma$$"),
        ("<p>Use oil. It is easy.</p><pre>oil -a</pre>", "Use oil.\noil -a"),
        ("<pre>oil -a</pre><p>Use that.</p>", "oil -a\nUse that."),
        (
            "<p>Use one.</p><table><tr><td><th>Oil<tr><td>Pin<td>✓</table>",
            "Use one.\n\tOil\nPin\t✓",
        ),
        ("<p>Use oil here:</p><p><img src=x></p><p>Bye.</p>", "Use oil here"),
        (
            "<p>Use this, from https://example.org/oil:</p><blockquote>Oil it.</blockquote>",
            "Use this, from https://example.org/oil:\nOil it.",
        ),
        ("EDIT: Use oil, good luck!", "Use oil"),
    ],
)
def test_a_pick_is_a_whole_unit(html, shown):
    summary = summary_of([html], {"Use": POINT, "EDIT": POINT})
    assert summary.text == shown
    assert summary.words == len(shown.replace("oil -a", "").split())
    assert "oil -a" not in summary.prose


def test_a_list_that_does_not_fit_is_left_out_with_its_lead_in():
    answers = ["Wax it.", f"<p>Use these:</p><ul>{'<li>oil of a kind' * 30}</ul>"]
    assert lines(answers, {"Wax": LESSER, "Use": LESSER}) == ["Wax it."]


def test_a_lead_in_does_not_follow_its_own_item():
    html = "<p>Use these:</p><ul><li>Oil the pin.<li>Wax it.</ul>"
    assert lines([html], {"Oil": POINT, "Use": LESSER}) == ["Oil the pin."]


def test_the_direct_answer_keeps_its_code():
    html = "<p>Oil the pin.</p><p>For example:</p><pre>oil -a</pre>"
    assert lines([html], {"Oil": POINT}) == ["Oil the pin.", "For example:", "oil -a"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("oil\n" * 40, "oil\n" * 25 + "…"),
        (f"oil\n{'x' * 3000}\nwax", "oil\n…"),
        ("oil it " * 400, "oil it " * 285 + "oil …"),
    ],
    ids=["lines", "characters", "one line"],
)
def test_long_code_is_cut_between_lines_or_words_and_marked(code, shown):
    summary = summary_of([f"<pre>{code}</pre>"], {})
    assert (summary.text, summary.words) == (shown, 0)


@pytest.mark.parametrize(
    ("other", "is_kept"),
    [("Just mix bleach with soda!", False), ("Do not mix bleach with soda.", True)],
)
def test_a_near_copy_is_left_out_but_a_denial_is_not(other, is_kept):
    shown = lines(["Mix bleach with soda.", other], {"": POINT})
    assert len(shown) == 1 + is_kept


def test_a_good_sentence_is_cut_rather_than_noise_shown():
    assert lines(["Thanks! Oil the pin well."], JUDGED, words=3) == ["Oil the pin…"]


def plain_points(rows, units, most_words, kappa):
    """The direct answer and the points of one thread of prose, by loops. Its rows are dicts."""
    chosen, mains = [], []

    def score(start, main):
        span = range(start, max(units.ends[start], units.ends[main]))
        new = [row for row in span if row not in chosen]
        words = sum(rows[row]["words"] for row in new)
        if main in chosen or (start in new and len(new) < len(span)):
            return -math.inf, []
        if words + sum(rows[row]["words"] for row in chosen) > most_words:
            return -math.inf, []
        costs, own = selection.POINTS, rows[main]["value"]
        relevance = own + selection.OTHERS * (sum(rows[row]["value"] for row in new) - own)
        relevance -= costs.pick + costs.word * words + selection.DANGLING * units.dangles[span[-1]]
        relevance -= selection.LOWER_CASE * rows[start]["is_lower"]
        relevance -= costs.noise * sum(rows[row]["noise"] for row in new)
        if start in new and not (rows[start]["position"] and start - 1 in chosen):
            relevance -= costs.leaning * rows[start]["leans"]
        if not chosen:
            relevance += selection.DIRECT * rows[start]["point"] * (1 - rows[start]["leans"])
        redundancy = max([rows[other]["cosines"][main] for other in mains], default=0)
        return (1 - kappa) * relevance - kappa * redundancy, new

    candidates = [
        (m - k, m) for m, row in enumerate(rows) for k in range(1 + bool(row["position"]))
    ]
    while True:
        best = max(candidates, key=lambda each: score(*each)[0])
        if chosen and score(*best)[0] <= 0:
            return sorted(chosen)
        chosen += score(*best)[1]
        mains.append(best[1])


SENTENCE = st.tuples(
    st.sampled_from(["Oil", "Pin", "Wax", "oil"]), st.integers(1, 12), st.sampled_from("..:")
)
THREAD = st.lists(st.lists(SENTENCE, min_size=1, max_size=3), min_size=1, max_size=3)


@settings(max_examples=150)
@given(st.lists(THREAD, min_size=1, max_size=3), st.integers(0, 999), st.sampled_from([0, 0.3]))
def test_a_batch_gives_what_a_plain_loop_gives_for_each_thread(threads, seed, kappa):
    names = iter(range(10**6))

    def answer(sentences):
        texts = [[w, *(f"w{next(names)}" for _ in range(n + 1)), e] for w, n, e in sentences]
        return Answer("\n".join(" ".join(each) for each in texts), markup="lines")

    made = [Thread("", "", tuple(map(answer, answers))) for answers in threads]
    batch = Batch(made, code_rows=True)
    log_odds = np.random.default_rng(seed).normal([0, 0, -1, -2, -1, 0], 1.5, (len(batch), 6))
    judged = Judged(Features(batch), log_odds)
    wanted = []
    for thread, start in zip(made, batch.starts, strict=False):
        features = Features(alone := Batch([thread], code_rows=True))
        rows = [
            {
                name: getattr(judged, name)[start + row]
                for name in ("point", "value", "noise", "leans")
            }
            | {"words": alone.lengths[row], "position": alone.position[row]}
            | {"is_lower": alone.texts[row][0].islower()}
            | {"cosines": features.overlap.cosines(np.array([row]))}
            for row in range(len(alone))
        ]
        wanted += [start + row for row in plain_points(rows, Units(features), 80, kappa)]
    assert sorted(select(batch, judged, Settings(kappa=kappa)).rows) == wanted


def test_a_bare_verdict_comes_before_the_rest_of_its_answer():
    answers, judged = ["No. Doors age. Oil the pin."], {"No": LESSER, "Oil": POINT}
    assert lines(answers, judged) == ["No.", "Oil the pin."]
