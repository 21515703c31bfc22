"""Fitting `salience` to threads with references, and scoring it on threads that it has not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cqa_models.arrays import Floats, Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.encoders import Encoders
from cqa_models.errors import CqaError
from cqa_models.evidence import Evidence
from cqa_models.rouge import References
from cqa_models.salience.model import NAME, Model
from cqa_models.salience.rank import ranked_by
from cqa_models.salience.regression import Examples, regress
from cqa_models.selection.mmr import mmr
from cqa_models.settings import Settings
from cqa_models.store import StoredModel
from cqa_models.summarizer import checked, summaries_of
from cqa_models.thread import Thread

FOLDS = 5

Gold = Sequence[tuple[Sequence[Thread], int]]


def fit(gold: Gold, settings: Settings) -> StoredModel:
    """The model for these gold sets, each with its word limit. Threads without references are
    passed over. With `settings.encoder`, the model serves both with an encoder and without.
    """
    _, _, examples = _prepared(gold, settings)
    return regress(examples, np.ones(len(examples.target), dtype=bool))


def cross_validate(gold: Gold, settings: Settings) -> list[dict[str, list[float]]]:
    """For each set, the ROUGE-2 F of each of its threads that has references, in order.

    Under `by_thread` the model was fitted without that thread's fold, one of five. Under
    `other_sets`, which needs more than one set, it was fitted without that thread's set.
    """
    settings = checked(replace(settings, method=NAME))
    evidence, sources, examples = _prepared(gold, settings)
    threads = evidence.batch.threads

    def held_out_scores(groups: Ints) -> Floats:
        scores = np.zeros(len(threads))
        for group in np.unique(groups):
            rows = groups[examples.thread] != group
            if not rows.any():
                raise CqaError("cross-validation needs at least two threads with references")
            model = Model(regress(examples, rows))
            for source in np.unique(sources[groups == group]):
                limited = replace(settings, words=gold[source][1])
                ranking = ranked_by(model, evidence, limited)
                chosen = mmr(evidence.batch, ranking, limited)
                summaries = summaries_of(evidence.batch, ranking, chosen, limited)
                for index in np.flatnonzero((groups == group) & (sources == source)).tolist():
                    references = References(threads[index].references)
                    scores[index] = references.score(summaries[index].text)["rouge2_f"]
        return scores

    scores = {"by_thread": held_out_scores(np.arange(len(threads)) % FOLDS)}
    if len(gold) > 1:
        scores["other_sets"] = held_out_scores(sources)
    return [
        {way: values[sources == source].tolist() for way, values in scores.items()}
        for source in range(len(gold))
    ]


def _prepared(gold: Gold, settings: Settings) -> tuple[Evidence, Ints, Examples]:
    """The threads that have references as one batch, the set of each, and their sentences."""
    sets = [[thread for thread in threads if thread.references] for threads, _ in gold]
    batch = Batch([thread for threads in sets for thread in threads], settings.language)
    sources = owners_of([len(threads) for threads in sets])
    if not sets or len(np.unique(sources[batch.thread])) < len(sets):
        raise CqaError("each gold set needs threads that have both answers and references")
    evidence = Evidence(batch, Encoders(settings))
    return evidence, sources, Examples.of(evidence, sources, settings.encoder is not None)
