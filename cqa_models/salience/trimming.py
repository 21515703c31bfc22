"""Cutting chat off the ends of a chosen sentence. A reader judges it whole, and so cannot."""

import re

from cqa_models.text.abbreviations import STARTERS
from cqa_models.text.languages import language_of

_GREETING = (
    r"(?:hi|hello|hey|dear|bonjour|salut|hola|hallo|ciao|olá|привет)(?: [\w.@-]{1,20}){0,2} ?[,!:]"
    r"|@\w{1,30}[:,](?= )"
)
_LABEL = (
    r"(?:edit(?:ed)?(?: to add)?|updated?|addendum|eta|tl[;:]?dr(?: version)?)"
    r"(?: ?#?\d[\d/.-]{0,9}| \([^()]{1,40}\))? ?(?:[:;\]–—]|-(?= ))"
    r"|(?:p\.?s|n\.b)(?:\.:?|:| -)|tl;dr(?= (?!is ))"
)

_SURNAMES = r"(?: (?-i:[A-Z])[\w.-]{0,20}){0,2}"
_HANDLE = rf"@[\w.-]{{1,30}}{_SURNAMES}"
_POSTER = rf"(?:I|you|others(?: here)?|many|some(?:one)?|(?:the |an)?other answers?|{_HANDLE})"
_NAME = rf"(?:(?-i:[A-Z])[\w.-]{{0,20}}{_SURNAMES}|[a-z]{{2,20}}\d{{1,6}})"
_HAS = r"(?:['’]ve| ha(?:ve|s))?(?: already| rightly| correctly)?"
_MENTIONED = r"(?:mention(?:ed|s)?|point(?:ed|s)? out|suggest(?:ed|s)?|answered|commented)"
# After a bare name these may cite an authority, as in "As Darwin said".
_SAID = rf"(?:{_MENTIONED}|said|says?|note[ds]?|state[ds]?|explain(?:ed|s)|indicate[ds]|observed)"
_POST = r"[^,:]{1,30} (?:answer|comment|post|question)s?"
_WHERE = rf"(?: already| above| below| before| earlier| elsewhere| in {_POST})?"
_BY_POSTER = rf"(?:{_POSTER}{_HAS} {_SAID}|{_NAME}{_HAS} {_MENTIONED}){_WHERE}"
_BY_NOBODY = rf"(?:has (?:already )?been |was |already )?{_SAID}(?: by {_POSTER})?{_WHERE}"
_ADDING = (
    r"(?:in|as an) addition to|(?:just )?to add to|adding to|(?:to expand|expanding|building) on"
)
# A mention of another post, which the summary's reader has not seen.
_ASIDE = (
    rf"(?:(?:as|like) (?:{_BY_POSTER}|{_BY_NOBODY}|above)"
    rf"|(?:{_ADDING}|following on from) (?:{_POST}|the above|what[^,:]{{1,30}} {_SAID}))"
    r"(?: \([^()]{1,60}\))?(?:[,:]|\.\.\.| [-–—])(?= (?!and |but |or |though|[\"“]))"
)

_OPENER = re.compile(
    rf"(?:[\[*]{{0,2}}(?:{_GREETING}|{_LABEL}|{_ASIDE})[ *]{{0,3}}){{1,3}}(?=\W{{0,2}}\w)", re.I
)
_CLOSER = re.compile(
    r"[,;–—-] (?:(?:i )?hope (?:this|that|it) helps|good luck|cheers)\W{0,5}$", re.I
)
_CLOSER_CHARACTERS = 32

# What leads on from earlier sentences, or only clears the throat. A hedge, such as "I think", and
# a condition, such as "Otherwise", are part of what the sentence says.
_LINKS = (
    "so|but|and|also|well|however|anyway|therefore|thus|hence|finally|lastly|additionally|moreover"
    "|furthermore|alternatively|(?:with )?that (?:being )?said|having said that|in any case"
    "|in (?:fact|short|sum|summary|conclusion|other words|a nutshell)|to (?:sum up|summari[sz]e)"
    "|first(?:ly| of all| off)|second(?:ly)?|third(?:ly)?|in addition|besides|again|overall"
    "|ok|okay|by the way|btw|fyi|fwiw|for (?:the record|what it['’]s worth)"
    "|(?:short|quick|brief) answer|to answer (?:your|the|my own) question"
)
# Without a comma, only before these: "So many" and "Also known as" are no links.
_SUBJECTS = "the|this|there|it|i|you|we|if|yes"
_LINK = re.compile(
    rf"(?:(?:{_LINKS})(?:[,:;]|\.\.\.) |(?:so|but|and|also|well) (?=(?:{_SUBJECTS})\b)){{1,2}}"
    r"(?=(?:\S+ ){2})(?!\W|(?:and|or|but)\b)",
    re.I,
)

# Any other word may be a command or a name, whose case matters.
_PLAIN_OPENINGS = {
    *STARTERS,
    *language_of("en").stop_words,
    *"add always avoid buy check consider don every keep let never one people put take".split(),
    *"try use yes".split(),
}
_FIRST_WORD = re.compile(r"[a-z]+(?=[,'’]| [a-zA-Z])")


def trimmed(text: str, is_first: bool = False) -> str:
    """The sentence without the likes of "EDIT:", "Hi John,", "As Ann said," and ", good luck".

    If it `is_first` of its answer's to be shown, it also loses an opening "So" or "However,".
    """
    if opener := _OPENER.match(text):
        text = _capitalised(text[opener.end() :])
    if is_first and (link := _LINK.match(text)):
        rest = _capitalised(text[link.end() :])
        text = text if rest[0].islower() else rest
    closer = _CLOSER.search(text, len(text) - _CLOSER_CHARACTERS)
    return text[: closer.start()].rstrip() if closer and closer.start() else text


def _capitalised(text: str) -> str:
    first = _FIRST_WORD.match(text)
    return text[0].upper() + text[1:] if first and first[0] in _PLAIN_OPENINGS else text
