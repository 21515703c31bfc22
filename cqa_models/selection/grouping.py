"""From a mask of chosen sentences to summaries, grouped by answer and in their own order."""

from itertools import pairwise

import numpy as np

from cqa_models.arrays import Ints, Mask
from cqa_models.batch import Batch
from cqa_models.ranking import Ranking
from cqa_models.sentence import Sentence
from cqa_models.settings import Settings
from cqa_models.summary import Summary
from cqa_models.text.words import cut_to


def by_answer(batch: Batch, ranking: Ranking, chosen: Mask, settings: Settings) -> list[Summary]:
    """A summary for each thread. Where nothing fits, its best sentence is cut short."""

    def sentences_at(rows: Ints) -> list[Sentence]:
        texts = [batch.texts[row] for row in rows.tolist()]
        answer_ids = [batch.answers[answer].id for answer in batch.answer[rows].tolist()]
        scores = ranking.relevance[rows].round(6).tolist()
        return list(map(Sentence, texts, answer_ids, batch.position[rows].tolist(), scores))

    (rows,) = chosen.nonzero()
    sentences, summaries = sentences_at(rows), []
    for index, (start, end) in enumerate(pairwise(rows.searchsorted(batch.starts).tolist())):
        own = sentences[start:end]
        if not own and (candidates := batch.rows(index)):
            offset = int(ranking.relevance[candidates.start : candidates.stop].argmax())
            (best,) = sentences_at(np.array([candidates[offset]]))
            own = [best._replace(text=cut_to(best.text, settings.word_limit or len(best.text)))]
        summaries.append(Summary.of(batch.threads[index], settings, own))
    return summaries
