"""The yardstick that sees the references: about the best that an extract can do."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from cqa_models.arrays import Mask
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.rouge import rouge_tokens
from cqa_models.selection.mmr import mmr, without_repeats
from cqa_models.settings import Settings

Bigrams = Counter[tuple[str, str]]


def oracle(batch: Batch, ranking: Ranking, settings: Settings) -> Mask:
    """Adds the sentence that most raises ROUGE-2 F, until none does.

    A thread with no references, or no sentence that matches them, follows the ranking instead.
    """
    chosen = mmr(batch, ranking, settings)
    allowed = without_repeats(batch, ranking.relevance) > -np.inf
    for index, thread in enumerate(batch.threads):
        rows = batch.rows(index)
        if thread.references and (
            picks := _greedy(batch, [r for r in rows if allowed[r]], thread.references, settings)
        ):
            chosen[rows.start : rows.stop] = False
            chosen[picks] = True
    return chosen


def _greedy(
    batch: Batch, rows: list[int], references: Sequence[str], settings: Settings
) -> list[int]:
    unmatched = [_bigrams(reference) for reference in references]
    candidates = {row: _bigrams(batch.texts[row]) for row in rows}
    room = settings.word_limit or np.inf
    # Pooled F is 2 * hits / size, where size counts each reference, and the summary for each.
    hits, size = 0, sum(each.total() for each in unmatched)
    picks: list[int] = []
    while len(picks) < (settings.sentences or len(rows)):
        outcomes = {
            row: (
                hits + sum((bigrams & each).total() for each in unmatched),
                size + len(unmatched) * (bigrams.total() + 1),
            )
            for row, bigrams in candidates.items()
            if batch.lengths[row] <= room
        }
        ratios = {row: after / total for row, (after, total) in outcomes.items()}
        best = max(ratios, key=ratios.__getitem__, default=None)
        if best is None or ratios[best] * size <= hits:
            break
        hits, size = outcomes[best]
        room -= batch.lengths[best]
        unmatched = [each - candidates[best] for each in unmatched]
        del candidates[best]
        picks.append(best)
    return picks


def _bigrams(text: str) -> Bigrams:
    return Counter(pairwise(rouge_tokens(text)))
