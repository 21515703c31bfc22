"""The models that gensim trains: word vectors and Paragraph Vectors."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from gensim.models.doc2vec import TaggedDocument

from cqa_models.arrays import starts_of
from cqa_models.encoders import doc2vec
from cqa_models.errors import TrainingError
from cqa_models.examples import QUESTION
from cqa_models.store import StoredModel
from cqa_models.training.corpus import Corpus
from cqa_models.training.job import Job, Progress
from cqa_models.training.threads import parsed
from cqa_models.vocabulary import BUCKETS, Vocabulary
from cqa_models.word_vectors import WordVectors

DIMENSIONS = 300
_EPOCHS = {"word2vec": 5, "doc2vec": 15}
_THREADS_A_STEP = 16
# Training holds a vector for each paragraph in memory.
_MOST_PARAGRAPHS = 250_000


@dataclass
class _Texts:
    """The listed tokens of the first threads, as often as gensim asks."""

    corpus: Corpus
    vocabulary: Vocabulary
    threads: int

    def __iter__(self) -> Iterator[list[str]]:
        tokens = np.array(self.vocabulary.tokens, dtype=object)
        for values in parsed(self.corpus.everything().take(self.threads), 256):
            firsts = starts_of(values["token_counts"])[:-1][values["positions"] == QUESTION]
            for ids in np.split(values["token_ids"] - BUCKETS, firsts[1:]):
                yield tokens[ids[ids >= 0]].tolist()


@dataclass
class _Paragraphs:
    """Each thread as a paragraph: a sentence is too short to teach which words go together."""

    texts: _Texts

    def __iter__(self) -> Iterator[TaggedDocument]:
        return (TaggedDocument(words, [tag]) for tag, words in enumerate(self.texts))


def train_word2vec(
    job: Job, vocabulary: Vocabulary, corpus: Corpus, progress: Progress
) -> tuple[StoredModel, dict[str, Any]]:
    """Skip-gram vectors of the listed tokens, or the vectors of the recipe's file."""
    if job.recipe.word_vectors:
        vectors, facts = WordVectors.read(job.recipe.word_vectors), {"steps": 0, "epochs": 0}
    else:
        # With more than one thread, gensim's result depends on their timing.
        model = Word2Vec(
            vector_size=DIMENSIONS, sg=1, sample=1e-4, min_count=1, workers=1, seed=job.seed
        )
        facts = _fit(model, job, _Texts(corpus, vocabulary, _allowed(job, corpus)), progress)
        # All trained vectors share a large part, which would make every cosine near 1.
        vectors = WordVectors(model.wv.index_to_key, model.wv.vectors - model.wv.vectors.mean(0))
    config = {"words": list(vectors.words)}
    return vocabulary.stored(job.name, config, {"vectors": vectors.vectors}), facts


def train_doc2vec(
    job: Job, vocabulary: Vocabulary, corpus: Corpus, progress: Progress
) -> tuple[StoredModel, dict[str, Any]]:
    """The word weights with which a sentence's Paragraph Vector is inferred."""
    model = doc2vec.untrained(job.seed)
    texts = _Texts(corpus, vocabulary, min(_allowed(job, corpus), _MOST_PARAGRAPHS))
    facts = _fit(model, job, _Paragraphs(texts), progress)
    words = model.wv.index_to_key
    counts = np.array([model.wv.get_vecattr(word, "count") for word in words], np.int64)
    arrays = {"counts": counts, "weights": model.syn1neg}
    return StoredModel(job.name, {"words": words}, arrays), facts


TRAINERS = {"word2vec": train_word2vec, "doc2vec": train_doc2vec}


def _allowed(job: Job, corpus: Corpus) -> int:
    return min((job.recipe.steps or corpus.threads) * _THREADS_A_STEP, corpus.threads)


def _fit(model: Word2Vec, job: Job, texts: Any, progress: Progress) -> dict[str, int]:
    """Trains for the recipe's epochs, or for as many whole ones as its steps allow."""
    model.build_vocab(texts)
    if len(model.wv) < 2:
        raise TrainingError(f"too few different words to train {job.name} on")
    epoch = math.ceil(model.corpus_count / _THREADS_A_STEP)
    epochs = job.recipe.epochs or _EPOCHS[job.name]
    epochs = min(epochs, (job.recipe.steps or epochs * epoch) // epoch)
    rates = np.linspace(model.alpha, model.min_alpha, epochs + 1).tolist()
    for done, (start, end) in enumerate(itertools.pairwise(rates)):
        progress(done * epoch, epochs * epoch)
        model.train(
            texts, total_examples=model.corpus_count, epochs=1, start_alpha=start, end_alpha=end
        )
    progress(epochs * epoch, epochs * epoch)
    return {"steps": epochs * epoch, "epochs": epochs}
