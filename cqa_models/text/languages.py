"""Each language's stop words and stemmer."""

import functools
import threading
from collections.abc import Callable
from dataclasses import dataclass

import Stemmer

# Only function words: published English lists also drop words such as "computer" and "home".
_ENGLISH_STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are aren't as at be because been
    before being below between both but by can can't cannot could couldn't did didn't do does
    doesn't doing don't down during each few for from further had hadn't has hasn't have haven't
    having he he'd he'll he's her here here's hers herself him himself his how i i'd i'll i'm i've
    if in into is isn't it it'll it's its itself just let's may me might more most must my myself
    no nor not now of off on once only or other our ours ourselves out over own same shall she
    she'd she'll she's should shouldn't so some such than that that's the their theirs them
    themselves then there there's these they they'd they'll they're they've this those through to
    too under until up us very was wasn't we we'd we'll we're we've were weren't what what's when
    where which while who who's whom why will with won't would wouldn't you you'd you'll you're
    you've your yours yourself yourselves""".split()
)


@dataclass(frozen=True)
class Language:
    """What turns a language's tokens into terms."""

    stop_words: frozenset[str]
    stem: Callable[[str], str]


@functools.cache
def language_of(code: str) -> Language:
    """The language with this ISO 639-1 code. One with no stemmer keeps its words whole."""
    if code == "en":
        return Language(_ENGLISH_STOP_WORDS, _stemmer(code))
    import stopwordsiso

    return Language(frozenset(stopwordsiso.stopwords(code)), _stemmer(code))


def is_known(code: str) -> bool:
    """Whether there are stop words or a stemmer for this two-letter code."""
    language = language_of(code)
    return len(code) == 2 and (bool(language.stop_words) or language.stem is not str)


def _stemmer(code: str) -> Callable[[str], str]:
    try:
        stemmer = Stemmer.Stemmer(code, 0)
    except (KeyError, UnicodeError):
        return str
    lock = threading.Lock()  # A Snowball stemmer keeps state, and Beam's workers are threaded.

    def stem(token: str) -> str:
        with lock:
            return str(stemmer.stemWord(token))

    return stem
