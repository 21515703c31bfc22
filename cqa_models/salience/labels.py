"""Point labels: which sentences of a thread state its points, are noise, or lean on another.

A label names its sentence by answer and by a hash of its letters, so a file of labels holds none
of the posts' text, and still fits them if other sentences come to be split differently.
"""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cqa_models.batch import Batch
from cqa_models.errors import CqaError


@dataclass(frozen=True)
class Labels:
    """One thread's labels. The numbers index `sentences`.

    Attributes:
        sentences: Each one's answer id and `letters_hash`.
        points: The distinct answers that the thread gives, most valuable first, each as the
            sentences that state it.
        noise: What a reader would object to in a summary.
        leans: What cannot be understood without the sentence before it.
    """

    sentences: Sequence[tuple[str, str]]
    points: Sequence[Sequence[int]]
    noise: Sequence[int]
    leans: Sequence[int]

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Labels":
        """The labels in a line of a file. A sentence is `"ANSWER HASH"`, or has its `text`."""
        try:
            sentences = list(map(_sentence_in, fields["sentences"]))
            labels = cls(sentences, fields["points"], fields["noise"], fields["leans"])
            for numbers in (*labels.points, labels.noise, labels.leans):
                if not set(numbers) <= set(range(len(sentences))):
                    raise CqaError("a label's number is not that of a sentence")
        except (KeyError, TypeError, AttributeError) as error:
            raise CqaError("labels need sentences, points, noise and leans") from error
        return labels

    def numbers_in(self, batch: Batch, thread: int) -> list[int | None]:
        """For each of the thread's rows, its number in `sentences`, if it is there."""
        waiting = defaultdict(list)
        for number, sentence in reversed(list(enumerate(self.sentences))):
            waiting[sentence].append(number)
        keys = [
            (batch.answers[batch.answer[row]].id, letters_hash(batch.texts[row]))
            for row in batch.rows(thread)
        ]
        return [waiting[key].pop() if waiting[key] else None for key in keys]


def letters_hash(text: str) -> str:
    """Six hexadecimal digits for a sentence's letters and digits, whatever their case."""
    return f"{zlib.crc32(''.join(filter(str.isalnum, text.lower())).encode()) >> 8:06x}"


def _sentence_in(stored: Any) -> tuple[str, str]:
    if isinstance(stored, str):
        answer_id, _, digits = stored.rpartition(" ")
        return answer_id, digits
    return str(stored["answer_id"]), letters_hash(stored["text"])
