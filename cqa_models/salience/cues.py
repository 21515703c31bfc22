"""Cues: what a written word says about its sentence, as the bits of one 32-bit integer.

The words here are tokens: the "t" of "don't", the "e" of "e.g." and "i.e.", the "p" of "P.S.".
The model has a weight for each bit, so a change here calls for a refit.
"""

import functools
from collections.abc import Mapping

import numpy as np

from cqa_models.arrays import Ints, Mask
from cqa_models.text.languages import language_of

_ENGLISH = {
    "first_person": "i my me myself",
    "second_person": "you your",
    "pointing": "this that these those such",
    "pronoun": "it its they their them he she his her both",
    "contrast": "but however otherwise instead yet nevertheless conversely whereas "
    "latter former other others",
    "addition": "also and or then plus additionally furthermore moreover besides finally second "
    "secondly next again similarly likewise",
    "consequence": "so thus therefore hence consequently because which",
    "example": "example examples e eg instance ie",
    "advice": "use try should recommend suggest need must best better simply just",
    "verdict": "yes no nope yep yeah",
    "definition": "is are means called refers",
    "negation": "not t cannot never",
    "condition": "if when unless",
    "hedge": "maybe perhaps probably might guess think believe seems",
    "pointer": "here see link links article documentation docs below above following "
    "follows read reading blog post look check details source sources reference references page "
    "information info",
    "gist": "answer short basically summary generally usually main difference solution reason",
    "would": "would wouldn wouldnt d",
    "past": "was were had did",
    # Words that talk about the exchange itself, and so give a sentence no substance.
    "hollow": "help helps helped helpful useful good great nice interesting excellent really "
    "please question questions answer answers asking asked ask well ok okay sure anyway lol "
    "like find found take want get go let know one two thing things something bit lot much "
    "many say said says example examples wikipedia click agree idea point thoughts",
}
# A dump rarely states its language, so these count in all of them.
_ANY_LANGUAGE = {
    "courtesy": "thanks thank thx hope hopefully hth luck cheers regards welcome sorry apologies "
    "enjoy happy question upvote upvoted downvote downvoted free cents comment comments know "
    "glad agree ask asked asking merci espère cordialement gracias saludos suerte espero danke "
    "hoffe grüße gruß grazie obrigado obrigada спасибо удачи شكرا 谢",
    "label": "edit edited update updated ps p nb n tl tldr addendum eta hi hello hey dear "
    "greetings bonjour salut hola hallo ciao olá привет",
    "url": "http https ftp www",
}
_OF_FORM = ("function", "digit", "code", "capital", "bracket", "quoted")
_OF_ENDING = ("comma", "colon", "asks", "stop")
BIT = {
    name: 1 << place
    for place, name in enumerate([*_ENGLISH, *_ANY_LANGUAGE, *_OF_FORM, *_OF_ENDING])
}

# The cues of a sentence's first character, of its last, and of the one after any token.
OPENINGS = {
    **dict.fromkeys("([（", BIT["bracket"]),
    **dict.fromkeys("\"“«'‘「", BIT["quoted"]),
    "@": BIT["label"],
    "+": BIT["courtesy"],
}
ENDINGS = {
    **dict.fromkeys(",;，、،", BIT["comma"]),
    **dict.fromkeys(":：", BIT["colon"]),
    **dict.fromkeys("?？؟", BIT["asks"]),
    **dict.fromkeys(".!…。！۔।", BIT["stop"]),
}
FOLLOWERS = {
    **ENDINGS,
    **dict.fromkeys(")]）", BIT["bracket"]),
    **dict.fromkeys('"”»」', BIT["quoted"]),
    **dict.fromkeys("_(=<{$\\", BIT["code"]),
}


def bits(names: str) -> int:
    """The cues with these names, which spaces separate."""
    return sum(BIT[name] for name in names.split())


def has(cues: Ints, wanted: int) -> Mask:
    """Which of the cues have any of the wanted bits."""
    return (cues & _as_array(wanted)).astype(bool)


@functools.cache
def _as_array(bits: int) -> Ints:
    """NumPy takes as long to convert a number as to do the work on a thread."""
    return np.array(bits, np.uint32)


def cue_words(language: str) -> Mapping[str, int]:
    """The cues of each lower-case word that has any. A stop word's is `function`."""
    stop_words = [*language_of(language).stop_words, *_ANY_LANGUAGE["url"].split()]
    cues = {part: BIT["function"] for word in stop_words for part in word.split("'")}
    for name, words in {**(_ENGLISH if language == "en" else {}), **_ANY_LANGUAGE}.items():
        for word in words.split():
            cues[word] = cues.get(word, 0) | BIT[name]
    return cues


def rows_of(mask: Mask) -> list[int]:
    """Where the mask is true."""
    rows: list[int] = mask.nonzero()[0].tolist()
    return rows
