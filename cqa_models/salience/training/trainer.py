"""Training a reader on any part of one batch of threads, whose features are worked out once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from cqa_models.arrays import Floats, Ints
from cqa_models.salience.base_model import MiniLm
from cqa_models.salience.features import VOTES, Features
from cqa_models.salience.passages import WordPieces
from cqa_models.salience.small import words_of
from cqa_models.salience.tokens import Lexicon
from cqa_models.salience.training import descent, variants
from cqa_models.salience.training.descent import Example
from cqa_models.salience.training.minilm import MiniLmEncoder
from cqa_models.salience.training.small import SmallEncoder, Words
from cqa_models.salience.training.start import untrained_careful
from cqa_models.store import StoredModel

# Given what is being trained, the steps done and the most that there can be.
Progress = Callable[[str, int, int], None]

_SMALL = descent.Hyperparameters(
    epochs=6, threads=16, rates={"words": 0.001, "small": 0.004, "head": 0.004}
)
_CAREFUL = descent.Hyperparameters(epochs=2, threads=4, rates={"update": 0.001, "head": 0.002})
# A teacher's targets are less noisy than labels, so they bear more passes.
_TAUGHT_EPOCHS = 16
_FEWEST_STEPS = 200
# The share of threads that are shown without their votes, since many dumps have none.
_WITHOUT_VOTES = 0.2
# The shares that are shown once more, as each of the `variants`.
_SWAPPED, _UNVOTED, _NOISY = 0.2, 0.5, 0.4


@dataclass(frozen=True)
class Trainer:
    """The threads, and how to train on them.

    Attributes:
        checkpoints: A folder from which long trainings are resumed.
    """

    features: Features
    seed: int
    progress: Progress
    checkpoints: Path | None = None

    def small(
        self,
        start: StoredModel,
        threads: Ints,
        targets: Floats,
        label: str,
        is_taught: bool = False,
    ) -> StoredModel:
        """The small reader, trained on these threads' targets."""
        random, lexicon = np.random.default_rng(self.seed), Lexicon(start.config["words"])
        batch = self.features.batch
        inputs = words_by_thread(self.features, lexicon, threads)
        examples = self.examples(start, threads, inputs, targets, random)
        accepted = batch.thread[self.features.measures["accepted"] > 0]
        swapped, unvoted, noisy = (
            some[random.random(len(some)) < share]
            for some, share in [
                (threads, _SWAPPED),
                (np.intersect1d(threads, accepted), _UNVOTED),
                (threads, _NOISY),
            ]
        )
        for some, variant in [
            (swapped, lambda: variants.with_letters_swapped(batch, targets)),
            (unvoted, lambda: variants.with_acceptance_alone(batch, targets)),
            (noisy, lambda: variants.with_more_noise(batch, targets, noisy, Random(self.seed))),
        ]:
            if len(some):
                features, own = variant()
                inputs = words_by_thread(features, lexicon, some)
                examples += self.examples(start, some, inputs, own, random, features)
        steps_an_epoch = -(-len(examples) // _SMALL.threads)
        epochs = max(
            _TAUGHT_EPOCHS if is_taught else _SMALL.epochs, _FEWEST_STEPS // steps_an_epoch
        )
        return self.trained(start, SmallEncoder(), examples, replace(_SMALL, epochs=epochs), label)

    def careful(
        self, start: StoredModel | None, base: MiniLm, threads: Ints, targets: Floats
    ) -> StoredModel:
        """The careful reader, trained on these threads. With no `start`, it starts as MiniLM."""
        features, encoder = self.features, MiniLmEncoder(base.weights())
        start = start or untrained_careful(features, encoder, self.seed)
        pieces = WordPieces(base.tokenizer_file)
        inputs = [list(pieces.passages(features, features.batch.rows(each))) for each in threads]
        examples = self.examples(start, threads, inputs, targets, np.random.default_rng(self.seed))
        return self.trained(start, encoder, examples, _CAREFUL, "minilm", self.checkpoints)

    def examples(
        self,
        model: StoredModel,
        threads: Ints,
        inputs: Sequence[object],
        targets: Floats,
        random: np.random.Generator | None = None,
        features: Features | None = None,
    ) -> list[Example]:
        """These threads as the model sees them. With `random`, some lose their votes."""
        features = features or self.features
        names, batch = tuple(model.config["features"]), features.batch
        table = features.table(names)
        if random is not None:
            loses_votes = random.random(len(batch.threads)) < _WITHOUT_VOTES
            table[np.ix_(loses_votes[batch.thread], np.isin(names, VOTES))] = 0
        table = ((table - model.arrays["mean"]) / model.arrays["spread"]).astype(np.float32)
        rows = (slice(*batch.starts[thread : thread + 2]) for thread in threads)
        return [
            Example(each, table[own], batch.answer[own], targets[own])
            for each, own in zip(inputs, rows, strict=True)
        ]

    def trained(
        self,
        start: StoredModel,
        encoder: descent.SentenceEncoder,
        examples: Sequence[Example],
        hyper: descent.Hyperparameters,
        label: str,
        checkpoints: Path | None = None,
    ) -> StoredModel:
        """The model with new values for the weights that have a rate."""
        weights = descent.train(
            encoder,
            {name: each for name, each in start.arrays.items() if hyper.rate_of(name)},
            examples,
            replace(hyper, seed=self.seed),
            lambda done, most: self.progress(label, done, most),
            checkpoints,
        )
        # Half precision loses nothing that can be measured, and halves the file.
        halved = {name: array.astype(np.float16) for name, array in weights.items()}
        return replace(start, arrays={**start.arrays, **halved})


def words_by_thread(features: Features, lexicon: Lexicon, threads: Ints) -> list[Words]:
    """What the small reader reads of each of these threads."""
    words, starts = words_of(features, lexicon), features.batch.starts
    each = (features.wording.bounds[starts[thread] : starts[thread + 1] + 1] for thread in threads)
    return [Words(words[b[0] : b[-1]], features.shapes[b[0] : b[-1]], np.diff(b)) for b in each]
