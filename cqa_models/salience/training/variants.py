"""Altered copies of threads, which keep the small reader from relying on what is only usual."""

import copy
import re
import string
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from cqa_models.arrays import Floats, Ints
from cqa_models.batch import Batch
from cqa_models.salience.features import Features
from cqa_models.salience.head import JUDGEMENTS
from cqa_models.salience.training.targets import NOISE
from cqa_models.text.blocks import Block
from cqa_models.text.languages import language_of
from cqa_models.thread import Answer, Thread

_LOWER = string.ascii_lowercase[11:] + string.ascii_lowercase[:11]
_SWAP = str.maketrans(string.ascii_letters, _LOWER + _LOWER.upper())

_CHAT = Path(__file__).with_name("chat.txt")
_CHAT_TARGETS = [0, 0, 0, 1, np.nan, 0]
_SURELY_NOISE = 0.8
# How often such a sentence opens an answer, ends one, or is one.
_PLACES = {"first": 5, "last": 2, "alone": 2}


class Variant(NamedTuple):
    """Altered threads, each in the place of its original, and their sentences' targets."""

    features: Features
    targets: Floats


def with_letters_swapped(batch: Batch, targets: Floats) -> Variant:
    """The threads in a language that nobody knows."""
    swapped = copy.copy(batch)
    swapped.threads = [replace(t, question=t.question.translate(_SWAP)) for t in batch.threads]
    swapped.spaced = [text.translate(_SWAP) for text in batch.spaced]
    without_hints = targets.copy()
    without_hints[:, len(JUDGEMENTS) :] = np.nan  # They tell of the words.
    return Variant(Features(swapped), without_hints)


def with_acceptance_alone(batch: Batch, targets: Floats) -> Variant:
    """The threads as a forum would have them that marks a best answer and counts no votes."""
    unvoted = copy.copy(batch)
    unvoted.answers = [_altered(answer, score=None) for answer in batch.answers]
    return Variant(Features(unvoted), targets)


def with_more_noise(batch: Batch, targets: Floats, wanted: Ints, random: Random) -> Variant:
    """The wanted threads with a sentence of noise moved, and one of chat added.

    The others are emptied. In the labels a farewell nearly always ends its answer, and what names
    the question's topic is nearly always to the point. The reader would know them by that alone.
    """
    chat = [line for line in _CHAT.read_text().splitlines() if not line.startswith("# ")]
    threads, known = [replace(thread, answers=()) for thread in batch.threads], {}
    unknown = np.full(targets.shape[1], np.nan)
    for index in wanted.tolist():
        thread, rows = batch.threads[index], batch.rows(index)
        noise = [row for row in rows if targets[row, NOISE] > _SURELY_NOISE]
        moved = random.sample(noise, min(len(noise), 1))
        added = _filled(random.choice(chat), thread, random)
        answers = _without(batch, index, moved)
        for text in [added, *(batch.texts[row] for row in moved)]:
            _put(Block("sentence", text), answers, random)
        threads[index] = replace(thread, answers=tuple(answers))
        known[index, added] = np.append(_CHAT_TARGETS, unknown[len(JUDGEMENTS) :])
        known |= {(index, batch.texts[row]): targets[row] for row in rows}
    altered = Batch(threads, code_rows=True)
    keys = zip(altered.thread.tolist(), altered.texts, strict=True)
    return Variant(Features(altered), np.array([known.get(key, unknown) for key in keys]))


def _filled(line: str, thread: Thread, random: Random) -> str:
    words = re.findall(r"\w+", thread.question.lower())
    topics = [word for word in words if word not in language_of("en").stop_words] or ["thing"]
    drawn = re.sub(r"\((.*?)\)", lambda options: random.choice(options[1].split("|")), line)
    question = thread.question.rstrip(random.choice(["", "?"]))
    return " ".join(drawn.format(topic=random.choice(topics), question=question).split())


def _without(batch: Batch, thread: int, rows: list[int]) -> list[Answer]:
    """The thread's answers that have a sentence, less these rows."""
    answers = []
    for number, own in groupby(batch.rows(thread), lambda row: batch.answer[row]):
        kept = [row for row in own if row not in rows]
        blocks = []
        for block in range(*batch.first_blocks[number : number + 2]):
            if block not in batch.block[rows]:
                blocks.append(batch.blocks[block])
            elif text := " ".join(batch.texts[row] for row in kept if batch.block[row] == block):
                blocks.append(Block(batch.blocks[block].kind, text))
        answers.append(_altered(batch.answers[number], blocks=tuple(blocks)))
    return answers


def _altered(answer: Answer, **changes: object) -> Answer:
    """A copy whose text is not parsed again."""
    altered = copy.copy(answer)
    for name, value in changes.items():
        object.__setattr__(altered, name, value)
    return altered


def _put(block: Block, answers: list[Answer], random: Random) -> None:
    (place,) = random.choices(list(_PLACES), list(_PLACES.values()))
    number = random.randrange(len(answers))
    if place == "alone":
        answers.append(_altered(Answer(""), blocks=(block,)))
    else:
        own = answers[number].blocks
        answers[number] = _altered(
            answers[number], blocks=(block, *own) if place == "first" else (*own, block)
        )
