"""Cues: what a written word says about its sentence, as the bits of one 32-bit integer.

The model has a weight for each bit, so a change here calls for a refit.
"""

from collections.abc import Mapping

from cqa_models.arrays import Ints, Mask

_ENGLISH = {
    "first_person": "i i'm i've i'd i'll my me myself",
    "second_person": "you your you're you'll you've you'd",
    "pointing": "this that these those that's such",
    "pronoun": "it it's its it'll they they're their them he she his her he's she's both",
    "contrast": "but however otherwise instead yet nevertheless conversely whereas "
    "latter former other",
    "addition": "also and or then plus additionally furthermore moreover besides finally second "
    "secondly next again similarly likewise",
    "consequence": "so thus therefore hence consequently because which",
    "example": "example examples e.g eg instance i.e ie",
    "advice": "use try should recommend suggest need must best better simply just",
    "verdict": "yes no nope yep yeah",
    "definition": "is are means called refers",
    "negation": "not don't doesn't can't cannot isn't won't never aren't",
    "condition": "if when unless",
    "hedge": "maybe perhaps probably might guess think believe seems",
    "pointer": "here here's see link links article documentation docs below above following "
    "follows read reading blog post look check details source sources reference references page "
    "information info",
    "gist": "answer short basically summary generally usually main difference solution reason",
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
    "enjoy happy question upvote upvoted downvote downvoted +1 -1 free cents comment comments know "
    "glad agree ask asked asking merci j'espère cordialement gracias saludos suerte espero danke "
    "hoffe grüße gruß grazie obrigado obrigada спасибо удачи شكرا 谢",
    "label": "edit edited update updated ps p.s nb n.b tl;dr tldr addendum eta hi hello hey dear "
    "greetings bonjour salut hola hallo ciao olá привет",
}
_OF_WORDS = (*_ENGLISH, *_ANY_LANGUAGE, "digit", "code", "url")
_OF_EDGES = ("capital", "bracket", "quoted", "comma", "colon", "asks", "stop")

# How a word opens and ends has the highest byte to itself.
EDGE_SHIFT = 24
BIT = {
    name: 1 << place for place, name in [*enumerate(_OF_WORDS), *enumerate(_OF_EDGES, EDGE_SHIFT)]
}

OPENINGS = {
    **dict.fromkeys("([（", BIT["bracket"]),
    **dict.fromkeys("\"“«'‘「", BIT["quoted"]),
}
ENDINGS = {
    **dict.fromkeys(",;，、،", BIT["comma"]),
    **dict.fromkeys(":：", BIT["colon"]),
    **dict.fromkeys("?？؟", BIT["asks"]),
    **dict.fromkeys(".!…。！۔।", BIT["stop"]),
}


def bits(names: str) -> int:
    """The cues with these names, which spaces separate."""
    return sum(BIT[name] for name in names.split())


def has(cues: Ints, wanted: int) -> Mask:
    """Which of the cues have any of the wanted bits."""
    return (cues & wanted).astype(bool)


def cue_words(language: str) -> Mapping[str, int]:
    """The cues of each lower-case word that has any."""
    cues: dict[str, int] = {}
    for name, words in {**(_ENGLISH if language == "en" else {}), **_ANY_LANGUAGE}.items():
        for word in words.split():
            cues[word] = cues.get(word, 0) | BIT[name]
    return cues


def rows_of(mask: Mask) -> list[int]:
    """Where the mask is true."""
    rows: list[int] = mask.nonzero()[0].tolist()
    return rows
