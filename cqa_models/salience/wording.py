"""How a batch's sentences are written: their tokens, capitals and punctuation."""

import functools

import numpy as np

from cqa_models.arrays import Ints, Mask, owners_of
from cqa_models.batch import Batch
from cqa_models.salience.tokens import Lexicon, Tokens, classes_of
from cqa_models.text.languages import language_of
from cqa_models.text.words import spaced

# Classes of characters. Any other is a space, or `other`.
CHARACTER_CLASSES = {
    "lower": r"\p{Ll}",
    "capital": r"\p{Lu}",
    "digit": r"\d",
    "caseless": r"\p{Lo}",
    "stop": "[.。۔।]",
    "asks": "[?？؟]",
    "exclaims": "[!！]",
    "colon": "[:：]",
    "comma": "[,;，、،]",
    "apostrophe": "['’‘]",
    "quote": '["“”«»「」]',
    "opens": r"[(\[（]",
    "closes": r"[)\]）]",
    "dash": "[-–—…*•]",
    "maths": r"[$\\^]",
    "code": "[_=<>{}/@#`|]",
}
CLASS = {name: number for number, name in enumerate(["other", *CHARACTER_CLASSES])}
# A token starts with one of the first classes, and any may follow it.
INITIALS = CLASS["caseless"] + 1

# What stands for an answer that is only code, since every row needs a token.
_CODE_ALONE = "Code:"
# English has about three times this share of its own stop words, and other languages half of it.
_ENGLISH_SHARE = 0.15

_CLASSES = classes_of(*CHARACTER_CLASSES.values())


class Wording:
    """The tokens of a batch's sentences, then those of its questions.

    Attributes:
        texts: The sentences, as models read them.
        row: [tokens] Each one's sentence, or for a question's, `len(batch)` plus its thread.
        bounds: [sentences + 1] Each sentence's first token. It has at least one.
        sizes: [sentences] How many it has.
        is_term: [tokens] It is not a stop word.
        initial, follower: [tokens of sentences] The class of its first character, and of the next.
        opening, ending: [sentences] The class of its first character, and of its last.
        is_english: [threads] Whether its words are those that the models know.
    """

    def __init__(self, batch: Batch) -> None:
        count = len(batch)
        self.texts = [text or _CODE_ALONE for text in batch.spaced]
        questions = [spaced(thread.question) for thread in batch.threads]
        self.tokens = tokens = Tokens(self.texts + questions)
        sizes = tokens.bounds[1:] - tokens.bounds[:-1]
        self.sizes = sizes[:count]
        self.row, self.bounds = owners_of(sizes), tokens.bounds[: count + 1]

        is_stop_word = _stop_words("en").find(tokens.hash) > 0
        thread = batch.owners.repeat(sizes)
        surplus = np.bincount(thread, is_stop_word - _ENGLISH_SHARE, len(batch.threads))
        self.is_english: Mask = surplus > 0
        for language in set(batch.languages) - {"en"}:
            is_in_it = np.array([each == language for each in batch.languages])[thread]
            is_stop_word[is_in_it] = _stop_words(language).find(tokens.hash[is_in_it]) > 0
        self.is_term: Mask = ~is_stop_word

        def classes_at(places: Ints) -> Ints:
            return _CLASSES.take(tokens.codes.take(places), mode="clip")

        self.initial = classes_at(tokens.starts[: self.bounds[-1]])
        self.follower = classes_at(tokens.ends[: self.bounds[-1]])
        self.opening = classes_at(tokens.offsets[:count] + 1)
        self.ending = classes_at(tokens.offsets[1 : count + 1] - 1)


@functools.lru_cache(maxsize=64)
def _stop_words(language: str) -> Lexicon:
    # A link is one token: its scheme.
    words = [*language_of(language).stop_words, "http", "https", "ftp", "www"]
    return Lexicon(sorted({part for word in words for part in word.split("'")}))
