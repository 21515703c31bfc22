import json

import numpy as np
import pytest
from scipy.optimize import minimize

from cqa_models import CqaError
from cqa_models.arrays import unit_rows
from cqa_models.articles import articles_in
from cqa_models.sparse_coding import saliences


@pytest.mark.parametrize("expanded", [False, True])
def test_saliences_minimise_the_stated_sum(expanded):
    vectors = unit_rows(np.random.default_rng(0).normal(0.4, 1, (12, 30)))
    question, sentences, linked = vectors[0], vectors[1:9], vectors[9:]
    groups = [sentences, linked][: 1 + expanded]

    def objective(a):
        errors = [
            np.maximum(x @ question, 0) @ ((x - a @ sentences) ** 2).sum(axis=1) / (2 * len(x))
            for x in groups
        ]
        return sum(errors) + 0.03 * a.sum()

    expected = minimize(objective, np.zeros(8), bounds=[(0, None)] * 8, tol=1e-12).x
    assert 0 < np.count_nonzero(expected) < 8
    np.testing.assert_allclose(saliences(sentences, question, groups, 0.03), expected, atol=3e-3)


def test_the_longest_title_wins_a_phrase(tmp_path):
    titles = ["Yeast", "Wild yeasts", "Oven"]
    file = tmp_path / "articles.jsonl"
    file.write_text("\n\n".join(json.dumps({"title": t, "text": f"On {t}."}) for t in titles))
    articles = articles_in(file, "en")
    links = articles.linked([["wild", "yeast", "beat", "dri", "yeast"], ["wild"]])
    assert list(map(articles.text, links)) == ["On Wild yeasts.", "On Yeast."]


def test_bad_articles_are_refused_with_their_place(tmp_path):
    file = tmp_path / "articles.jsonl"
    with pytest.raises(CqaError, match="cannot read the articles"):
        articles_in(file, "en")
    file.write_text('{"title": "Rye", "text": "A grain."}\n{"title": "Spelt"}\n')
    with pytest.raises(CqaError, match="line 2"):
        articles_in(file, "en")
