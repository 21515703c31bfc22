"""Relevance by sparse coding: the few sentences that best reconstruct a thread.

With x the sentence vectors and w each one's similarity to the question, the saliences a >= 0
minimise  sum_i w_i |x_i - sum_j a_j x_j|^2 / 2n + lambda |a|_1,  which is a non-negative lasso
on the weighted centroid. Expansion adds a second sum of that form, over articles' sentences.
"""

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso

from cqa_models.arrays import Floats, unit_rows
from cqa_models.articles import Articles, articles_in
from cqa_models.batch import Batch
from cqa_models.encoders import Encoder
from cqa_models.evidence import Evidence
from cqa_models.methods import METHODS
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings
from cqa_models.thread import Answer, Thread

SPARSITY = 0.01
# A sentence unlike the question still counts a little, so that every thread has a centroid.
_LEAST_WEIGHT = 1e-3
_ARTICLES_A_THREAD = 8
_SENTENCES_AN_ARTICLE = 3
_ARTICLE_CHARACTERS = 5000


def reconstruction(evidence: Evidence, settings: Settings) -> Ranking:
    """Each sentence's salience in its thread, plus its cosine with the thread's centroid."""
    return _ranking(evidence, settings, None)


def expanded_reconstruction(evidence: Evidence, settings: Settings) -> Ranking:
    """The same, where the best sentences of linked articles must be reconstructed too."""
    articles = articles_in(settings.articles, settings.language) if settings.articles else None
    return _ranking(evidence, settings, articles)


def saliences(
    sentences: Floats, question: Floats, groups: Sequence[Floats], sparsity: float = SPARSITY
) -> Floats:
    """The lasso's solution, [sentences], where each group of unit vectors is one sum."""
    centroid, weight = _centroid(question, groups)
    # scikit-learn divides the squared error by the dimensions, where the formula has the weight.
    lasso = Lasso(sparsity / weight / len(centroid), fit_intercept=False, positive=True)
    with warnings.catch_warnings():
        # Near-copies of a sentence trade salience for a long time, to no effect on the order.
        warnings.simplefilter("ignore", ConvergenceWarning)
        solution: Floats = lasso.fit(sentences.T, centroid, check_input=False).coef_
    return solution


def _centroid(question: Floats, groups: Sequence[Floats]) -> tuple[Floats, float]:
    weights = [np.maximum(group @ question, _LEAST_WEIGHT) / len(group) for group in groups]
    total = sum(each.sum() for each in weights)
    return np.concatenate(weights) @ np.concatenate(groups) / total, total


def _ranking(evidence: Evidence, settings: Settings, articles: Articles | None) -> Ranking:
    batch = evidence.batch
    (name,) = METHODS[settings.method].encoders

    def relevance() -> Floats:
        vectors = unit_rows(np.asarray(evidence.vectors(name), np.float64))
        result = np.zeros(len(batch))
        for index in range(len(batch.threads)):
            if not (rows := batch.rows(index)):
                continue
            sentences, question = vectors[rows], vectors[len(batch) + index]
            groups = [sentences]
            if articles:
                groups += _expansion(batch, index, question, articles, evidence.encoders[name])
            salience = saliences(sentences, question, groups)
            # The lasso leaves most at zero, and does not say which of those should come next.
            likeness = sentences @ unit_rows(_centroid(question, groups)[0])
            result[rows] = salience + likeness
        return result

    scores = evidence.once(("saliences", name, articles), relevance)
    return Ranking(scores, evidence.space(name))


def _expansion(
    batch: Batch, thread: int, question: Floats, articles: Articles, encoder: Encoder
) -> list[Floats]:
    """One group, or none: of each most linked article, the sentences most like the question."""
    links = Counter(articles.linked(batch.terms[row] for row in batch.rows(thread)))
    texts = [articles.text(each) for each, _ in links.most_common(_ARTICLES_A_THREAD)]
    answers = tuple(Answer.from_text("", text[:_ARTICLE_CHARACTERS]) for text in texts)
    linked = Batch([Thread("", "", answers)], batch.languages[thread])
    if not len(linked):
        return []
    vectors = unit_rows(np.asarray(encoder.encode(linked), np.float64))[: len(linked)]
    order = np.lexsort((-(vectors @ question), linked.answer))
    return [vectors[order[linked.position < _SENTENCES_AN_ARTICLE]]]
