"""Point labels: which sentences of a thread state its points, are noise, or lean on another.

A label names its sentence by answer and by a hash of its letters, so a file of labels holds none
of the posts' text, and still fits them if sentences come to be split differently.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cqa_models.batch import Batch
from cqa_models.errors import CqaError

_MOST_WORDS = 100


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
        """For each of the thread's rows, its number in `sentences`, if it is there.

        A row that was split differently has the number of the sentence that starts with it.
        """
        waiting, rows = defaultdict(list), batch.rows(thread)
        for number, sentence in reversed(list(enumerate(self.sentences))):
            waiting[sentence].append(number)

        def take(row: int, hashes: Iterable[str]) -> int | None:
            keys = ((batch.answers[batch.answer[row]].id, each) for each in hashes)
            return next((waiting[key].pop() for key in keys if waiting.get(key)), None)

        numbers = [take(row, [letters_hash(batch.texts[row])]) for row in rows]
        return [
            take(row, _hashes_of_starts(batch.texts[row : min(row + 3, rows.stop)]))
            if number is None
            else number
            for row, number in zip(rows, numbers, strict=True)
        ]


def letters_hash(text: str) -> str:
    """Six hexadecimal digits for a sentence's letters and digits, whatever their case."""
    return f"{zlib.crc32(''.join(filter(str.isalnum, text.lower())).encode()) >> 8:06x}"


def _hashes_of_starts(texts: list[str]) -> Iterator[str]:
    words = " ".join(texts).split()[:_MOST_WORDS]
    return (letters_hash("".join(words[:count])) for count in range(1, len(words) + 1))


def _sentence_in(stored: Any) -> tuple[str, str]:
    if isinstance(stored, str):
        answer_id, _, digits = stored.rpartition(" ")
        return answer_id, digits
    return str(stored["answer_id"]), letters_hash(stored["text"])
