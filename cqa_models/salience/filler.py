"""What says nothing: greetings, thanks, signatures, labels, bare links, headings and questions.

Cues find the few sentences worth a closer look, and only those meet a pattern.
"""

import re

from cqa_models.arrays import Mask
from cqa_models.batch import Batch
from cqa_models.salience.cues import BIT, bits, has, rows_of
from cqa_models.salience.wording import Wording

_GREETING = r"hi|hello|hey|dear|greetings|bonjour|salut|hola|hallo|ciao|olá|привет"
_LABEL = r"edit(?:ed)?(?: to add)?|updated?|addendum|eta|tl;?dr"
_OPENER = re.compile(
    r"(?:[\[*]{0,2}(?:"
    rf"(?:{_GREETING})(?: [\w.@-]{{1,20}}){{0,2}} ?(?:[,!:]| -)"
    rf"|(?:{_LABEL})(?: ?#?\d[\d/.-]{{0,9}}| \([^()]{{1,40}}\))? ?(?:[:\]–—]|-(?= ))"
    r"|(?-i:EDIT|UPDATE(?= [A-Z][a-z]+ [a-z]))(?= )"
    r"|(?:p\.?s|n\.b)(?:\.:?|:| -)"
    r"|@\w{1,30}[:,](?= )"
    r")[ *]{0,3}){1,3}",
    re.I,
)
_CLOSER = re.compile(
    r"[,;–—-] (?:and |so )?(?:(?:i )?hope (?:this|that|it) helps|good luck|thanks|cheers)\W{0,5}$",
    re.I,
)
# Courtesy, or the question said again, whatever else the sentence has in it.
_COURTEOUS_OPENING = re.compile(
    r"\W{0,3}(?:(?:many |and )?thanks(?! to)|thank you|welcome to|good luck|best of luck"
    r"|merci|gracias(?! a)|danke|obrigad[oa]|спасибо|谢谢|j.espère|espero (?:que|haber)|ich hoffe)"
    r"|(?:so,? )?(?:(?:you|the op)(?:.re| are| is)? ask(?:ed|ing)?|your question is)\b"
    r"(?!.{0,99}[,:;] )"
)
_COURTESY = re.compile(
    r"hope(?:fully)?(?: that)? (?:this|that|it|these|i|my|you)\b.{0,40}"
    r"\b(?:help|answer|useful|clear|clarif|sense|enjoy)"
    r"|let (?:me|us) know\b|feel free to (?:ask|comment|edit|correct|reach|contact)"
)
# Courtesy in a sentence with little else.
_PLEASANTRY = re.compile(
    r"\b(?:thanks?|thx|hope|hth|luck|cheers|regards|welcome|sorry|apologies|^enjoy|^happy \w+ing"
    r"|(?:good|great|interesting|nice|excellent|old|tough)\b.{0,24} questions?"
    r"|(?:2|two) cents"
    r"|(?:up|down)voted?|^i(?:.m| am) (?:\w+ )?glad|^i (?:\w+ )?agree with"
    r"|cordialement|saludos|suerte|grüße|gruß|grazie|удачи|شكرا)\b|^\+1\b"
)
_SUGGESTION = re.compile(
    r"\b(?:(?:have|did|could|can) you (?:\w+ )?(?:tr[yi]|consider|check|look|use|thought)"
    r"|why not|why don.t you|how about|what about|maybe|perhaps)"
)
_SIGNPOST = re.compile(
    rf"\W{{0,2}}(?:(?:{_GREETING})(?: \w+){{0,2}}\W{{0,3}}$"
    r"|(?:please )?(?:see|read|refer to|check(?: out)?|(?:(?:have|take) a )?look at)\b.{0,40}"
    r"\b(?:here|(?:this|my|the) (?:\w+ )?(?:link|article|page|post|answer|blog)|page \d|for more)"
    r"|(?:for )?(?:more|further) (?:info|details|reading)|here(?: is|.s) (?:a|the) (?:\w+ )?link"
    r"|(?:sources?|references?|see also) ?:)",
    re.I,
)
_MARKED_HEADING = re.compile(r"#{1,6} ")
_CLOSER_CHARACTERS = 32
_LITTLE_SUBSTANCE = 3
_HEADING_WORDS = 8
_NAME_WORDS = 3
_ENDS_PROSE = bits("stop asks comma")
_POINTS_AWAY = bits("url pointer label")
_NOT_IN_A_NAME = bits("advice verdict definition code digit colon")


def trimmed(batch: Batch, wording: Wording) -> dict[int, str]:
    """By row, what is left without "EDIT:", "Hi John," or ", hope this helps": maybe nothing."""
    texts = {}
    for row in rows_of(has(wording.first, BIT["label"])):
        if opener := _OPENER.match(batch.texts[row]):
            texts[row] = batch.texts[row][opener.end() :]
    for row in rows_of(has(wording.anywhere, BIT["courtesy"])):
        text = texts.get(row, batch.texts[row])
        if closer := _CLOSER.search(text, len(text) - _CLOSER_CHARACTERS):
            texts[row] = text[: closer.start()].rstrip()
    return texts


def filler(batch: Batch, wording: Wording, texts: dict[int, str]) -> Mask:
    """Which sentences a reader would not miss, given their `trimmed` texts: [sentences]."""
    substance = wording.substance
    is_filler = (substance == 0) & ~has(wording.first, BIT["verdict"])
    is_slight = substance <= _LITTLE_SUBSTANCE
    for row, text in texts.items():
        is_filler[row] |= not any(map(str.isalpha, text))
    for row in rows_of(has(wording.anywhere, BIT["courtesy"])):
        text = texts.get(row, batch.texts[row]).lower()
        is_courtesy = _COURTEOUS_OPENING.match(text) or _COURTESY.search(text)
        if is_courtesy or (is_slight[row] and _PLEASANTRY.search(text)):
            is_filler[row] = True
    for row in rows_of(is_slight & has(wording.anywhere, _POINTS_AWAY)):
        text = texts.get(row, batch.texts[row])
        if wording.anywhere[row] & BIT["url"] or _SIGNPOST.match(text):
            is_filler[row] = True
    for row in rows_of(~has(wording.last, BIT["stop"]) & ~is_filler):
        is_filler[row] = _is_question_or_title(batch, wording, row)
    return is_filler


def _is_question_or_title(batch: Batch, wording: Wording, row: int) -> bool:
    text, kind = batch.texts[row], batch.blocks_of(row)[batch.block[row]].kind
    if text[-1] in "?？؟":
        return not _SUGGESTION.search(text.lower())
    if kind == "heading" or _MARKED_HEADING.match(text):
        # People also set their verdict in bold.
        return not wording.first[row] & BIT["verdict"]
    if kind == "link" or text.lower() == batch.threads[batch.thread[row]].question.lower().rstrip(
        "?"
    ):
        return True
    return batch.lengths[row] <= _NAME_WORDS and _is_heading_or_name(batch, wording, row)


def _is_heading_or_name(batch: Batch, wording: Wording, row: int) -> bool:
    """Plain text marks neither, but both are a few words that stand beside whole sentences."""
    text, is_first = batch.texts[row], not batch.position[row]
    if text.startswith(("--", "—", "–", "~")) and not is_first:
        return True
    if wording.anywhere[row] & _NOT_IN_A_NAME:
        return False
    if not is_first and wording.substance[row - 1] and not wording.last[row - 1] & _ENDS_PROSE:
        return False  # It goes on with a list.
    if not batch.has_next(row):
        return not is_first and text.istitle()
    return text[0].isupper() and bool(batch.lengths[row + 1] > _HEADING_WORDS)
