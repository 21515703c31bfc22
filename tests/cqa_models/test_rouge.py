import json
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer, lcs_ind

from cqa_models import Summarizer
from cqa_models.rouge import COLUMNS, References, _common_positions
from pipelines.cli.demo import SAMPLE
from transforms import read_threads

WORDS = st.sampled_from(["a", "B", "running", "runs", "it's", "x-ray", "3.5", "snake_case", "--"])
TEXTS = st.lists(st.lists(WORDS, max_size=12).map(" ".join), max_size=4).map("\n".join)


@given(TEXTS, TEXTS)
def test_one_reference_scores_as_rouge_score_does(reference, summary):
    scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    wanted = [value for score in scorer.score(reference, summary).values() for value in score]
    assert list(References([reference]).score(summary).values()) == pytest.approx(wanted)


@given(*[st.lists(st.sampled_from("abcd"), min_size=1, max_size=14)] * 2)
def test_the_common_subsequence_is_the_one_that_rouge_score_picks(reference, other):
    assert sorted(_common_positions(tuple(reference), tuple(other))) == lcs_ind(reference, other)


def test_several_references_pool_their_counts():
    scores = References(["a b", "a c d e"]).score("a b x")
    assert (scores["rouge1_p"], scores["rouge1_r"]) == pytest.approx((3 / 6, 3 / 6))
    assert (scores["rouge2_p"], scores["rouge2_r"]) == pytest.approx((1 / 4, 1 / 4))


@pytest.mark.parametrize(
    ("reference", "summary"),
    [("чай очень горячий тут", "чай очень"), ("茶很好喝", "茶很"), ("चाय बहुत गरम है", "चाय बहुत")],
)
def test_other_scripts_are_scored(reference, summary):
    scores = References([reference]).score(summary)
    assert (scores["rouge1_r"], scores["rouge2_r"]) == pytest.approx((2 / 4, 1 / 3))


def test_the_mean_agrees_with_perl_rouge(tmp_path):
    if subprocess.run(["perl", "-MXML::Parser", "-e", "1"], capture_output=True).returncode:
        pytest.skip("needs Perl's XML::Parser")
    from rouge_metric import PerlRouge

    threads = read_threads(SAMPLE / "threads.xml")
    written = map(json.loads, (SAMPLE / "references.jsonl").read_text().splitlines())
    references = [
        [*row["references"], "\n".join(thread.answers[0].sentences)]
        for row, thread in zip(written, threads, strict=True)
    ]
    summaries = [each.text for each in Summarizer("lead", words=60).summarize_threads(threads)]
    perl = PerlRouge(stemming=True, temp_dir=str(tmp_path)).evaluate(summaries, references)
    ours = [References(each).score(text) for each, text in zip(references, summaries, strict=True)]
    for column in COLUMNS:
        wanted = perl[f"rouge-{column[5].lower()}"][column[-1]]
        assert np.mean([scores[column] for scores in ours]) == pytest.approx(wanted, abs=0.005)
