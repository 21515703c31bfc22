"""The batched MMR against a plain loop over one thread."""

import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cqa_models import Answer, Settings, Thread
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.selection.mmr import mmr
from cqa_models.space import space_of

# Unit vectors whose cosines, like the relevances and kappas, are exact in binary: ties are real.
VECTORS = [(1, 0, 0, 0), (0, 1, 0, 0), (-1, 0, 0, 0), (0.5, 0.5, 0.5, 0.5), (0, 0, 0, 0)]
SENTENCES = st.fixed_dictionaries(
    {
        "text": st.lists(st.sampled_from(["a", "A", "b", "c"]), min_size=1, max_size=4).map(
            " ".join
        ),
        "relevance": st.sampled_from([-math.inf, -0.5, 0, 0.25, 0.5, 1]),
        "vector": st.sampled_from(VECTORS),
    }
)


def plain_mmr(sentences, settings):
    def is_best_copy(i):
        copies = [j for j, s in enumerate(sentences) if s["text"].lower() == texts[i].lower()]
        return i == max(copies, key=lambda j: sentences[j]["relevance"])

    def score(i):
        own = sentences[i]
        cosines = [np.dot(own["vector"], sentences[j]["vector"]) for j in chosen]
        return (1 - settings.kappa) * own["relevance"] - settings.kappa * max(cosines, default=0)

    texts = [each["text"] for each in sentences]
    left = [i for i, s in enumerate(sentences) if s["relevance"] > -math.inf and is_best_copy(i)]
    chosen, room = [], settings.word_limit or math.inf
    while len(chosen) != settings.sentences:
        best = max((i for i in left if len(texts[i].split()) <= room), key=score, default=None)
        if best is None:
            break
        left.remove(best)
        chosen.append(best)
        room -= len(texts[best].split())
    return [i in chosen for i in range(len(sentences))]


def batch_of(*threads):
    return Batch([Thread("", "", (Answer("\n".join(each), markup="lines"),)) for each in threads])


@given(
    threads=st.lists(st.lists(SENTENCES, max_size=8), min_size=1, max_size=4).filter(any),
    settings=st.builds(
        Settings,
        method=st.just("tfidf"),
        words=st.none() | st.integers(1, 15),
        sentences=st.none() | st.integers(1, 5),
        kappa=st.sampled_from([0, 0.25, 0.5, 1]),
    ),
)
def test_a_batch_gives_what_a_plain_loop_gives_for_each_thread(threads, settings):
    batch = batch_of(*([each["text"] for each in thread] for thread in threads))
    flat = [each for thread in threads for each in thread]
    ranking = Ranking(
        np.array([each["relevance"] for each in flat], dtype=float),
        space_of(np.array([each["vector"] for each in flat], dtype=float), batch),
    )
    expected = [each for thread in threads for each in plain_mmr(thread, settings)]
    assert mmr(batch, ranking, settings).tolist() == expected


def test_kappa_weighs_redundancy():
    batch = batch_of(["first", "echo", "other"])
    space = space_of(np.array([[1.0, 0], [1, 0], [0, 1]]), batch)
    ranking = Ranking(np.array([1, 0.9, 0.6]), space)
    # The echo leads by 0.3 * (1 - kappa) and pays kappa, so it loses from kappa = 3/13.
    assert mmr(batch, ranking, Settings(sentences=2, kappa=0.2)).tolist() == [True, True, False]
    assert mmr(batch, ranking, Settings(sentences=2, kappa=0.3)).tolist() == [True, False, True]
