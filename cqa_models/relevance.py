"""The relevances that need no fitting. Each takes the evidence and settings, and ranks."""

import zlib

import numpy as np

from cqa_models.arrays import owners_of
from cqa_models.evidence import Evidence
from cqa_models.methods import METHODS
from cqa_models.ranking import Ranking
from cqa_models.settings import Settings
from cqa_models.space import Space, SparseSpace, blend

_LEXRANK_DAMPING = 0.85
_LEXRANK_ROUNDS = 30


def question(evidence: Evidence, settings: Settings) -> Ranking:
    """The paper's rule: the cosine with the question, in the method's one encoder."""
    (encoder,) = METHODS[settings.method].encoders
    return _by_question(evidence, evidence.space(encoder))


def mixed(evidence: Evidence, settings: Settings) -> Ranking:
    """Alpha times the cosine in the method's first encoder, and the rest in its second."""
    return _blended(evidence, settings.method, settings.alpha)


def joined(evidence: Evidence, settings: Settings) -> Ranking:
    """The cosine of two unit vectors joined end to end, which is the mean of their cosines."""
    return _blended(evidence, settings.method, 0.5)


def lead(evidence: Evidence, settings: Settings) -> Ranking:
    """Every answer's first sentence, then every second one."""
    return Ranking(1 / (1.0 + evidence.batch.position))


def chance(evidence: Evidence, settings: Settings) -> Ranking:
    """A random order that the seed and the thread's text fix."""
    batch = evidence.batch
    relevance = np.empty(len(batch))
    for index, thread in enumerate(batch.threads):
        rows = batch.rows(index)
        seed = zlib.crc32(f"{settings.seed} {thread.question} {len(rows)}".encode(errors="ignore"))
        relevance[rows.start : rows.stop] = np.random.default_rng(seed).random(len(rows))
    return Ranking(relevance)


def best_answer(evidence: Evidence, settings: Settings) -> Ranking:
    """Only the best answer with prose: the one so marked, else the top voted, else the first."""
    batch = evidence.batch
    has_prose = np.bincount(batch.answer, minlength=len(batch.answers)) > 0
    marked = np.array([answer.best for answer in batch.answers], dtype=bool) & has_prose
    votes = np.array([answer.score or 0 for answer in batch.answers], dtype=float)
    thread = owners_of([len(each.answers) for each in batch.threads])
    order = np.lexsort((-votes, ~marked, ~has_prose, thread))
    marked[order[np.unique(thread[order], return_index=True)[1]]] = True
    relevance = np.where(marked[batch.answer], lead(evidence, settings).relevance, -np.inf)
    return Ranking(relevance)


def lexrank(evidence: Evidence, settings: Settings) -> Ranking:
    """Continuous LexRank (Erkan and Radev, 2004): PageRank on the sentences' tf-idf cosines."""
    batch, space = evidence.batch, evidence.space("tfidf")
    assert isinstance(space, SparseSpace)
    is_sentence = (np.arange(len(batch.owners)) < len(batch)).astype(float)
    degree = np.maximum(space.toward(is_sentence), 1e-12)
    rank = is_sentence
    for _ in range(_LEXRANK_ROUNDS):
        spread = space.toward(rank / degree)
        rank = is_sentence * (1 - _LEXRANK_DAMPING + _LEXRANK_DAMPING * spread)
    return Ranking(rank[: len(batch)])


def _blended(evidence: Evidence, method: str, first: float) -> Ranking:
    encoders = METHODS[method].encoders
    vectors = list(map(evidence.vectors, encoders))
    space = evidence.once(
        (encoders, first), lambda: blend(vectors, [first, 1 - first], evidence.batch)
    )
    return _by_question(evidence, space)


def _by_question(evidence: Evidence, space: Space) -> Ranking:
    batch = evidence.batch
    return Ranking(space.cosines(np.arange(len(batch), len(batch.owners))), space)
