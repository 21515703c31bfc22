"""What the models know about each sentence. Nothing here depends on the batch's other threads.

A stored model names the features that it weighs, so one may be added without a refit. To change
what one means, give it a new name.
"""

import functools
from collections.abc import Mapping

import numpy as np

from cqa_models.arrays import Floats, Ints, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.layout import KIND, Layout
from cqa_models.salience.overlap import Overlap
from cqa_models.salience.wording import CLASS, INITIALS, Wording

CATEGORIES = {
    **dict.fromkeys(["kind", "before", "after", "after block"], KIND),
    **dict.fromkeys(["opening", "ending"], CLASS),
}
# How many values `Features.shapes` takes.
SHAPES = len(CLASS) * INITIALS * 4
# The commonest: a word in small letters, before a space, that is used nowhere else.
PLAIN_SHAPE = CLASS["lower"] * 4
VOTES = ("accepted", "has votes", "votes", "votes to top", "share of votes", "voted down")

# So that a pasted log with no full stop, or a thread of a thousand answers, is not far outside
# what was fitted.
_LONGEST_SENTENCE, _MOST_SENTENCES, _MOST_ANSWERS, _MOST_VOTES = 90, 80, 12, 100


class Features:
    """A batch as the models see it.

    Attributes:
        measures: Numbers, by name: each [sentences].
        categories: By name, each sentence's value, as its number in `CATEGORIES`: [sentences].
        shapes: [tokens of sentences] Its first character, the next one, and where else it is used.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.wording = wording = Wording(batch)
        self.overlap = overlap = Overlap(batch, wording)
        self.layout = layout = Layout(batch)
        self.measures = _measures(batch, wording, overlap, layout) | _votes(batch)
        self.categories = {
            "kind": layout.kind,
            "before": layout.before,
            "after": layout.after,
            "after block": layout.after_block,
            "opening": wording.opening,
            "ending": wording.ending,
        }
        written = wording.follower.astype(np.intp) * INITIALS + wording.initial % INITIALS
        self.shapes: Ints = written * 4 + overlap.is_asked * 2 + overlap.is_given

    def names(self) -> tuple[str, ...]:
        """Those of all the features. Each value of a category is one, such as `ending=colon`."""
        values = [f"{name}={value}" for name in self.categories for value in CATEGORIES[name]]
        return (*self.measures, *values)

    def table(self, names: tuple[str, ...]) -> Floats:
        """The named features: [sentences, names]."""
        measures, categories = columns_of(names)
        # The last column takes the values that are not named.
        table = np.zeros((len(self.batch), len(names) + 1))
        table[:, list(measures.values())] = np.array([self.measures[name] for name in measures]).T
        rows = np.arange(len(self.batch))
        for name, columns in categories.items():
            table[rows, columns[self.categories[name]]] = 1
        return table[:, :-1]


@functools.lru_cache(maxsize=8)
def columns_of(names: tuple[str, ...]) -> tuple[Mapping[str, int], Mapping[str, Ints]]:
    """The column of each measure, and those of each category's values: -1 if it is not named."""
    column = {name: index for index, name in enumerate(names)}
    categories = {
        name: np.array([column.get(f"{name}={value}", -1) for value in values])
        for name, values in CATEGORIES.items()
    }
    return {name: index for name, index in column.items() if "=" not in name}, categories


def _measures(
    batch: Batch, wording: Wording, overlap: Overlap, layout: Layout
) -> dict[str, Floats]:
    def over_answer(values: Floats | None = None) -> Floats:
        sums: Floats = np.bincount(batch.answer, values).astype(float)[batch.answer]
        return sums

    place = np.minimum(batch.position + 1.0, _MOST_SENTENCES)
    size = np.minimum(over_answer(), _MOST_SENTENCES)
    words = batch.lengths.clip(1, _LONGEST_SENTENCE).astype(float)
    answer_words = np.minimum(over_answer(words), _MOST_SENTENCES * _LONGEST_SENTENCE)
    answers = np.bincount(batch.thread, batch.position == 0)
    early = 1 / place
    return {
        "early": early,
        "early in short answer": early / np.sqrt(size),
        "place": np.log(place),
        "relative place": place / size,
        "answer's sentences": np.log(size),
        "words": np.log(words),
        "shortness": 1 / words,
        "answer's words": np.log(answer_words),
        "share of answer": words / answer_words,
        "centrality": overlap.centrality,
        "early centrality": overlap.centrality * early,
        "question": overlap.question,
        "early question": overlap.question * early,
        "agreement": np.minimum(overlap.agreement, np.log(_MOST_ANSWERS)),
        "density": overlap.density,
        "answers": np.log(answers.clip(1, _MOST_ANSWERS))[batch.thread],
        "thread's sentences": np.log(batch.sizes.clip(1, _MOST_SENTENCES))[batch.thread],
        "answer has code": np.minimum(over_answer(1.0 * (layout.after == KIND["code"])), 1),
        "english": 1.0 * wording.is_english[batch.thread],
    }


def _votes(batch: Batch) -> dict[str, Floats]:
    thread = owners_of([len(each.answers) for each in batch.threads])
    score = np.array([answer.score or 0 for answer in batch.answers], dtype=float)
    up = np.maximum(score, 0)
    top = np.zeros(len(batch.threads))
    np.maximum.at(top, thread, up)
    columns = [
        np.array([answer.best for answer in batch.answers], dtype=float),
        1.0 * (top[thread] > 0),
        np.log1p(np.minimum(up, _MOST_VOTES)),
        (up + 1) / (top[thread] + 1) - 1,
        up / (np.bincount(thread, up)[thread] + 1),
        1.0 * (score < 0),
    ]
    return dict(zip(VOTES, np.array(columns)[:, batch.answer], strict=True))
