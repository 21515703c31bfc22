"""The linear models that `cqa fit` made in release 0.1.0. Nothing else here needs this file.

Such a model scores how much of a sentence a person's summary would have. That score now corrects
the shipped reader's judgement of what is a point, and outweighs it.
"""

import functools

import numpy as np

from cqa_models.arrays import Floats, Ints, unit_rows
from cqa_models.batch import Batch
from cqa_models.evidence import Evidence
from cqa_models.salience.features import Features
from cqa_models.salience.head import JUDGEMENTS
from cqa_models.salience.nearness import centred, nearness
from cqa_models.salience.tokens import Lexicon
from cqa_models.salience.wording import CLASS
from cqa_models.settings import Settings
from cqa_models.store import StoredModel
from cqa_models.thread import Thread

# Log odds for each unit of its score, which lies mostly within ±0.4.
_STEERING = np.array([0.0 if name in ("noise", "leans") else 10.0 for name in JUDGEMENTS])

# What its weights stand for, in their order: measures, then cues by their bit.
_MEASURES = (
    *("early", "early in short answer", "place", "relative place", "answer's sentences", "words"),
    *("shortness", "answer's words", "share of answer", "centrality", "early centrality"),
    *("question", "early question", "agreement", "density"),
)
_CUE_WORDS = (
    "i my me myself",
    "you your",
    "this that these those such",
    "it its they their them he she his her both",
    "but however otherwise instead yet nevertheless conversely whereas latter former other others",
    "also and or then plus additionally furthermore moreover besides finally second secondly next "
    "again similarly likewise",
    "so thus therefore hence consequently because which",
    "example examples e eg instance ie",
    "use try should recommend suggest need must best better simply just",
    "yes no nope yep yeah",
    "is are means called refers",
    "not t cannot never",
    "if when unless",
    "maybe perhaps probably might guess think believe seems",
    "here see link links article documentation docs below above following follows read reading "
    "blog post look check details source sources reference references page information info",
    "answer short basically summary generally usually main difference solution reason",
    "would wouldn wouldnt d",
    "was were had did",
    "help helps helped helpful useful good great nice interesting excellent really please question "
    "questions answer answers asking asked ask well ok okay sure anyway lol like find found take "
    "want get go let know one two thing things something bit lot much many say said says example "
    "examples wikipedia click agree idea point thoughts",
    "thanks thank thx hope hopefully hth luck cheers regards welcome sorry apologies enjoy happy "
    "question upvote upvoted downvote downvoted free cents comment comments know glad agree ask "
    "asked asking merci espère cordialement gracias saludos suerte espero danke hoffe grüße gruß "
    "grazie obrigado obrigada спасибо удачи شكرا 谢",
    "edit edited update updated ps p nb n tl tldr addendum eta hi hello hey dear greetings bonjour "
    "salut hola hallo ciao olá привет",
    "http https ftp www",
)
_FUNCTION, _DIGIT, _CODE, _CAPITAL, _BRACKET, _QUOTED, _COMMA, _COLON, _ASKS, _STOP = range(22, 32)
_INITIAL_CUES = {"digit": _DIGIT, "capital": _CAPITAL}
_ENDING_CUES = {"comma": _COMMA, "colon": _COLON, "asks": _ASKS, "stop": _STOP, "exclaims": _STOP}
_FOLLOWER_CUES = {**_ENDING_CUES, "closes": _BRACKET, "quote": _QUOTED}
_FOLLOWER_CUES |= dict.fromkeys(["code", "maths", "opens"], _CODE)
_TOKEN_BITS = 16
_PROBE = "Which model is this, and how does it read a sentence?"
_SAME_ENCODER = 0.98


def is_linear(stored: StoredModel) -> bool:
    """Whether the model is one of these. They numbered their features, where others name them."""
    return isinstance(stored.config.get("features"), int)


class LinearModel:
    """Weights for use without an encoder and, if it was fitted with one, for use with one."""

    def __init__(self, stored: StoredModel) -> None:
        self._arrays = stored.arrays

    def correction(self, features: Features, evidence: Evidence, settings: Settings) -> Floats:
        """What to add to a reader's log odds: [sentences, JUDGEMENTS]."""
        arrays, batch, bounds = self._arrays, features.batch, features.wording.bounds
        head = "encoded" if settings.encoder and "probe" in arrays else "plain"
        scores = features.table(_MEASURES) @ arrays[f"{head}.measures"]
        scores += _cues(features) @ arrays[f"{head}.cues"]
        words = np.zeros(2 << _TOKEN_BITS)
        words[arrays["tokens"]] = arrays[f"{head}.words"]
        tokens = (features.wording.tokens.hash[: bounds[-1]] >> 64 - _TOKEN_BITS).view(np.int64)
        scores += np.add.reduceat(words[tokens], bounds[:-1]) / np.sqrt(np.diff(bounds))
        scores += words[tokens[bounds[:-1]] + (1 << _TOKEN_BITS)]
        if head == "encoded":
            vectors = evidence.vectors("minilm")
            scores += nearness(batch, vectors) @ arrays["similarities"]
            # Single dimensions mean something only in the encoder that it was fitted with.
            probe = unit_rows(
                evidence.encoders["minilm"].encode(Batch([Thread("", _PROBE, ())]))[0]
            )
            if probe.shape == arrays["probe"].shape and probe @ arrays["probe"] > _SAME_ENCODER:
                scores += unit_rows(vectors[: len(batch)].astype(float)) @ arrays["dimensions"]
        return centred(scores[:, None], batch) * _STEERING


def _cues(features: Features) -> Floats:
    """The bits of any of a sentence's tokens, of its first and of its last: [sentences, 96]."""
    wording = features.wording
    firsts, lasts, end = wording.bounds[:-1], wording.bounds[1:] - 1, wording.bounds[-1]
    lexicon, of_word = _cue_lexicon()
    cues = of_word[lexicon.find(wording.tokens.hash[:end])] | ~wording.is_term[:end] << _FUNCTION
    cues |= _bits(_INITIAL_CUES)[wording.initial] | _bits(_FOLLOWER_CUES)[wording.follower]
    cues[firsts] |= _bits({"opens": _BRACKET, "quote": _QUOTED})[wording.opening]
    cues[lasts] |= _bits(_ENDING_CUES)[wording.ending]
    places = np.stack([np.bitwise_or.reduceat(cues, firsts), cues[firsts], cues[lasts]], axis=1)
    return (places[..., None] >> np.arange(32) & 1).reshape(len(firsts), -1).astype(float)


@functools.cache
def _cue_lexicon() -> tuple[Lexicon, Ints]:
    words = sorted(set(" ".join(_CUE_WORDS).split()))
    bits = [sum(1 << n for n, cue in enumerate(_CUE_WORDS) if w in cue.split()) for w in words]
    return Lexicon(words), np.array([0, *bits])


def _bits(cues: dict[str, int]) -> Ints:
    return np.array([1 << cues[name] if name in cues else 0 for name in CLASS])
