"""Training a reader on any part of one batch of threads, whose features are worked out once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from cqa_models.arrays import Floats, Ints
from cqa_models.salience.base_model import MiniLm
from cqa_models.salience.features import VOTES, Features
from cqa_models.salience.head import JUDGEMENTS
from cqa_models.salience.passages import WordPieces
from cqa_models.salience.small import words_of
from cqa_models.salience.tokens import Lexicon
from cqa_models.salience.training import descent, variants
from cqa_models.salience.training.descent import Example
from cqa_models.salience.training.head import Arrays, initial_hint_layer
from cqa_models.salience.training.minilm import MiniLmEncoder
from cqa_models.salience.training.small import SmallEncoder, Words
from cqa_models.salience.training.start import untrained_careful
from cqa_models.salience.training.taught import TaughtEncoder
from cqa_models.store import StoredModel

# Given what is being trained, the steps done and the most that there can be.
Progress = Callable[[str, int, int], None]

_SMALL = descent.Hyperparameters(
    epochs=6, threads=16, rates={"words": 0.001, "small": 0.004, "head": 0.004}
)
_CAREFUL = descent.Hyperparameters(epochs=2, threads=4, rates={"update": 0.001, "head": 0.002})
# A teacher's targets are less noisy than labels, so they bear more passes and less dropout.
_TAUGHT = replace(_SMALL, epochs=12, rates={**_SMALL.rates, "aid": 0.004}, dropout=0.2)
_FEWEST_STEPS = 200
# On fewer threads than this, a trained reader would learn them by heart and forget the rest. Its
# rates fall in proportion, down to this share.
_ENOUGH_THREADS, _SLOWEST = 1000, 0.15
# The share of threads that are shown without their votes, since many dumps have none.
_WITHOUT_VOTES = 0.2
# The shares that are shown once more, as each of the `variants`.
_SWAPPED, _UNVOTED, _NOISY = 0.2, 0.5, 0.4


@dataclass(frozen=True)
class Trainer:
    """The threads, and how to train on them.

    Attributes:
        checkpoints: A folder from which long trainings are resumed.
        from_scratch: The readers that it is given have learnt nothing yet.
    """

    features: Features
    seed: int
    progress: Progress
    checkpoints: Path | None = None
    from_scratch: bool = False

    def small(self, start: StoredModel, threads: Ints, targets: Floats, label: str) -> StoredModel:
        """The small reader, trained on these threads' targets."""
        examples = self._with_variants(start, threads, targets)
        hyper = self._suited(_SMALL, len(threads), len(examples))
        return _updated(start, self._trained(start.arrays, SmallEncoder(), examples, hyper, label))

    def taught(self, start: StoredModel, base: MiniLm, targets: Floats) -> StoredModel:
        """The small reader, trained on a teacher's targets and hints for every thread."""
        words, random = start.config["words"], np.random.default_rng(self.seed)
        encoder = TaughtEncoder(base.word_vectors(words), words_of(self.features, Lexicon(words)))
        aids = encoder.initial_weights(start.arrays["words"].shape[1], random)
        aids |= initial_hint_layer(start.arrays, targets.shape[1] - len(JUDGEMENTS))
        threads = np.flatnonzero(self.features.batch.sizes)
        examples = self._with_variants(start, threads, targets)
        hyper = self._suited(_TAUGHT, len(threads), len(examples))
        weights = self._trained(
            {**aids, **start.arrays}, encoder, examples, hyper, "salience, taught"
        )
        return _updated(start, weights | {"words": encoder.table(weights)})

    def careful(
        self, start: StoredModel | None, base: MiniLm, threads: Ints, targets: Floats
    ) -> StoredModel:
        """The careful reader, trained on these threads. With no `start`, it starts as MiniLM."""
        features, encoder = self.features, MiniLmEncoder(base.weights())
        start = start or untrained_careful(features, encoder, self.seed)
        pieces = WordPieces(base.tokenizer_file)
        inputs = [list(pieces.passages(features, features.batch.rows(each))) for each in threads]
        examples = self.examples(start, threads, inputs, targets, np.random.default_rng(self.seed))
        weights = self._trained(
            start.arrays, encoder, examples, _CAREFUL, "minilm", self.checkpoints
        )
        return _updated(start, weights)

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

    def _with_variants(self, start: StoredModel, threads: Ints, targets: Floats) -> list[Example]:
        """These threads as the small reader sees them, and altered copies of some."""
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
        return examples

    def _suited(
        self, hyper: descent.Hyperparameters, threads: int, examples: int
    ) -> descent.Hyperparameters:
        """With enough steps for few examples, and rates that suit that many threads."""
        pace = 1 if self.from_scratch else min(max(threads / _ENOUGH_THREADS, _SLOWEST), 1)
        return replace(
            hyper,
            epochs=max(hyper.epochs, _FEWEST_STEPS // hyper.steps_an_epoch(examples)),
            rates={name: pace * rate for name, rate in hyper.rates.items()},
        )

    def _trained(
        self,
        start: Mapping[str, np.ndarray],
        encoder: descent.SentenceEncoder,
        examples: Sequence[Example],
        hyper: descent.Hyperparameters,
        label: str,
        checkpoints: Path | None = None,
    ) -> Arrays:
        """New values for the weights that have a rate."""
        return descent.train(
            encoder,
            {name: each for name, each in start.items() if hyper.rate_of(name)},
            examples,
            replace(hyper, seed=self.seed),
            lambda done, most: self.progress(label, done, most),
            checkpoints,
        )


def _updated(model: StoredModel, weights: Arrays) -> StoredModel:
    """The model with these values for the weights that it has. Aids to training are left out."""
    # Half precision loses nothing that can be measured, and halves the file.
    halved = {name: weights[name].astype(np.float16) for name in weights.keys() & model.arrays}
    return replace(model, arrays={**model.arrays, **halved})


def words_by_thread(features: Features, lexicon: Lexicon, threads: Ints) -> list[Words]:
    """What the small reader reads of each of these threads."""
    words, starts = words_of(features, lexicon), features.batch.starts
    each = (features.wording.bounds[starts[thread] : starts[thread + 1] + 1] for thread in threads)
    return [Words(words[b[0] : b[-1]], features.shapes[b[0] : b[-1]], np.diff(b)) for b in each]
