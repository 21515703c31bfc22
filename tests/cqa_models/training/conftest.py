"""An invented site whose answers share a topic with their question, but never a topic word."""

import itertools
import random
import shutil

import apache_beam as beam
import pytest

from cqa_models import Answer, Thread
from cqa_models.methods import MODELS
from cqa_models.settings import Recipe
from cqa_models.training import train
from transforms.prepare import PrepareExamples

WORDS = ["".join(letters) + "k" for letters in itertools.product("bdfgmnpt", "aeiou", "lrxz")]
TOPICS = [WORDS[start::8] for start in range(8)]


def invent(count, seed):
    choose = random.Random(seed)

    def sentence(words):
        return f"The {' '.join(choose.sample(words, choose.randint(3, 6)))}."

    threads = []
    for number in range(count):
        topic = TOPICS[number % len(TOPICS)]
        answers = [[sentence(topic[8:]) for _ in range(choose.randint(1, 3))] for _ in range(2)]
        threads.append(
            Thread(
                str(number),
                f"Why {' '.join(choose.sample(topic[:8], 3))}?",
                tuple(Answer.from_text(str(n), " ".join(each)) for n, each in enumerate(answers)),
                references=(answers[0][0],) if number % 3 else (),
            )
        )
    return threads


@pytest.fixture(scope="session")
def unseen():
    """One thread on each topic."""
    return invent(len(TOPICS), seed=1)


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """A folder with `examples`, and `models` that holds the vocabulary and word vectors."""
    folder, threads = tmp_path_factory.mktemp("prepared"), invent(402, seed=0)
    with beam.Pipeline("FnApiRunner") as pipeline:
        reads = {name: pipeline | name >> beam.Create(threads) for name in ("sample", "threads")}
        _ = reads | PrepareExamples(
            f"{folder}/examples", f"{folder}/models/vocabulary", f"{folder}/temp"
        )
    train("word2vec", folder / "examples", folder / "models", Recipe(epochs=60), folder)
    return folder


@pytest.fixture(scope="session")
def trained(prepared, tmp_path_factory):
    """A `models` folder with every model, beside the folder's `tensorboard`."""
    models = shutil.copytree(prepared / "models", tmp_path_factory.mktemp("trained") / "models")
    for name in MODELS[1:]:
        recipe = Recipe(epochs=60 if name == "doc2vec" else 1)
        train(name, prepared / "examples", models, recipe, models.parent)
    return models


@pytest.fixture
def fit(prepared, tmp_path):
    """Trains a model in a folder of that name, and gives its facts and its `models` folder."""

    def fit(model, folder="run", examples=None, workers=1, progress=None, **recipe):
        work = tmp_path / folder
        models = shutil.copytree(prepared / "models", work / "models", dirs_exist_ok=True)
        examples = examples or prepared / "examples"
        return train(model, examples, models, Recipe(**recipe), work, workers, progress), models

    return fit
