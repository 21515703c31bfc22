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
# Courtesy whatever else the sentence has in it.
_COURTESY = re.compile(
    r"^\W{0,3}(?:(?:many |and )?thanks(?! to)|thank you|welcome to|good luck|best of luck"
    r"|merci|gracias(?! a)|danke|obrigad[oa]|спасибо|谢谢|j.espère|espero (?:que|haber)|ich hoffe)"
    r"|\bhope(?:fully)?(?: that)? (?:this|that|it|these|i|my|you)\b.{0,40}"
    r"\b(?:help|answer|useful|clear|clarif|sense|enjoy)"
    r"|\blet (?:me|us) know\b|\bfeel free to (?:ask|comment|edit|correct|reach|contact)",
    re.I,
)
# Courtesy in a sentence with little else.
_PLEASANTRY = re.compile(
    r"\b(?:thanks?|thx|hope|hth|luck|cheers|regards|welcome|sorry|apologies|^enjoy|^happy \w+ing"
    r"|(?:good|great|interesting|nice|excellent|old|tough) question|(?:2|two) cents|(?:up|down)voted?"
    r"|cordialement|saludos|suerte|grüße|gruß|grazie|удачи|شكرا)\b|^[+-]1\b",
    re.I,
)
_SUGGESTION = re.compile(
    r"\b(?:(?:have|did|could|can) you (?:\w+ )?(?:tr[yi]|consider|check|look|use|thought)"
    r"|why not|why don.t you|how about|what about|maybe|perhaps)",
    re.I,
)
_LITTLE_SUBSTANCE = 3
_HEADING_WORDS = 8
_NAME_WORDS = 3
_PUNCTUATED = bits("stop asks colon")
_NOT_IN_A_NAME = bits("advice verdict definition code digit")


def trimmed(batch: Batch, wording: Wording) -> dict[int, str]:
    """By row, what is left without "EDIT:", "Hi John," or ", hope this helps": maybe nothing."""
    texts = {}
    for row in rows_of(has(wording.first, BIT["label"])):
        if opener := _OPENER.match(batch.texts[row]):
            texts[row] = batch.texts[row][opener.end() :]
    for row in rows_of(has(wording.anywhere, BIT["courtesy"])):
        text = texts.get(row, batch.texts[row])
        if closer := _CLOSER.search(text):
            texts[row] = text[: closer.start()].rstrip()
    return texts


def filler(batch: Batch, wording: Wording, texts: dict[int, str]) -> Mask:
    """Which sentences a reader would not miss, given their `trimmed` texts: [sentences]."""
    is_slight = wording.substance <= _LITTLE_SUBSTANCE
    is_filler = (wording.substance == 0) & ~has(wording.first, BIT["verdict"])
    is_filler |= is_slight & has(wording.anywhere, BIT["url"])
    is_filler |= (wording.substance <= 1) & has(wording.first, BIT["label"] | BIT["pointer"])

    for row, text in texts.items():
        is_filler[row] = not any(map(str.isalpha, text)) or not wording.substance[row]
    for row in rows_of(has(wording.anywhere, BIT["courtesy"])):
        text = texts.get(row, batch.texts[row])
        if _COURTESY.search(text) or (is_slight[row] and _PLEASANTRY.search(text)):
            is_filler[row] = True
    for row in rows_of(has(wording.last, BIT["asks"])):
        is_filler[row] |= batch.texts[row][-1] in "?？؟" and not _SUGGESTION.search(
            batch.texts[row]
        )
    is_unpunctuated = ~has(wording.last, _PUNCTUATED)
    for row in rows_of(is_unpunctuated | (batch.lengths <= _HEADING_WORDS)):
        kind = batch.answers[batch.answer[row]].blocks[batch.block[row]].kind
        if kind in ("link", "heading"):
            is_filler[row] |= kind == "link" or not wording.first[row] & BIT["verdict"]
        elif kind != "item" and is_unpunctuated[row]:
            is_filler[row] |= _is_heading_or_name(batch, wording, row)
    return is_filler


def _is_heading_or_name(batch: Batch, wording: Wording, row: int) -> bool:
    """Plain text marks neither, but both are a few words that stand beside whole sentences."""
    text = batch.texts[row]
    if text.startswith(("# ", "## ", "### ")):
        return True
    if batch.lengths[row] > _NAME_WORDS or wording.anywhere[row] & _NOT_IN_A_NAME:
        return False
    is_first = batch.position[row] == 0
    if not is_first and (wording.last[row - 1] & BIT["colon"] or _is_item(wording, row - 1)):
        return False
    if row + 1 == len(batch) or batch.position[row + 1] == 0:
        return not is_first and text.istitle()
    return text[0].isupper() and bool(batch.lengths[row + 1] > _HEADING_WORDS)


def _is_item(wording: Wording, row: int) -> bool:
    return bool(wording.substance[row] and not wording.last[row] & (_PUNCTUATED | BIT["comma"]))
