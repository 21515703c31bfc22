"""Cutting chat off the ends of a chosen sentence. A reader judges it whole, and so cannot."""

import re

from cqa_models.text.abbreviations import STARTERS

_GREETING = (
    r"(?:hi|hello|hey|dear|bonjour|salut|hola|hallo|ciao|olá|привет)(?: [\w.@-]{1,20}){0,2} ?[,!:]"
    r"|@\w{1,30}[:,](?= )"
)
_LABEL = (
    r"(?:edit(?:ed)?(?: to add)?|updated?|addendum|eta|tl;?dr)"
    r"(?: ?#?\d[\d/.-]{0,9}| \([^()]{1,40}\))? ?(?:[:\]–—]|-(?= ))"
    r"|(?:p\.?s|n\.b)(?:\.:?|:| -)"
)

_SURNAMES = r"(?: (?-i:[A-Z])[\w.-]{0,20}){0,2}"
_HANDLE = rf"@[\w.-]{{1,30}}{_SURNAMES}"
_POSTER = rf"(?:I|you|others(?: here)?|many|some(?:one)?|(?:the )?other answers|{_HANDLE})"
_NAME = rf"(?-i:[A-Z])[\w.-]{{0,20}}{_SURNAMES}"
_HAS = r"(?:['’]ve| ha(?:ve|s))?(?: already| rightly| correctly)?"
_MENTIONED = r"(?:mention(?:ed|s)?|point(?:ed|s)? out|suggest(?:ed|s)?|answered|commented)"
# After a bare name these may cite an authority, as in "As Darwin said".
_SAID = rf"(?:{_MENTIONED}|said|says?|note[ds]?|state[ds]?|explained)"
_POST = r"[^,:]{1,30} (?:answer|comment|post|question)s?"
_WHERE = rf"(?: already| above| below| before| earlier| elsewhere| in {_POST})?"
_BY_POSTER = rf"(?:{_POSTER}{_HAS} {_SAID}|{_NAME}{_HAS} {_MENTIONED}){_WHERE}"
_BY_NOBODY = rf"(?:has (?:already )?been |already )?{_SAID}(?: by {_POSTER})?{_WHERE}"
_ADDING = r"in addition to|(?:just )?to add to|adding to|(?:to expand|expanding|building) on"
# A mention of another post, which the summary's reader has not seen.
_ASIDE = (
    rf"(?:(?:as|like) (?:{_BY_POSTER}|{_BY_NOBODY})"
    rf"|(?:{_ADDING}|following on from) (?:{_POST}|what[^,:]{{1,30}} {_SAID}))"
    r"(?: \([^()]{1,60}\))?(?:[,:]|\.\.\.| [-–—])(?= (?!and |but |or |though|[\"“]))"
)

_OPENER = re.compile(
    rf"(?:[\[*]{{0,2}}(?:{_GREETING}|{_LABEL}|{_ASIDE})[ *]{{0,3}}){{1,3}}(?=\W{{0,2}}\w)", re.I
)
_CLOSER = re.compile(
    r"[,;–—-] (?:(?:i )?hope (?:this|that|it) helps|good luck|cheers)\W{0,5}$", re.I
)
_CLOSER_CHARACTERS = 32
# Any other word may be a command or a name, whose case matters.
_PLAIN_OPENINGS = STARTERS | set("a an all any just my no one our their try use yes".split())
_FIRST_WORD = re.compile(r"[a-z]+(?=[,'’]| [a-zA-Z])")


def trimmed(text: str) -> str:
    """The sentence without the likes of "EDIT:", "Hi John,", "As Ann said," and ", good luck"."""
    if opener := _OPENER.match(text):
        text = text[opener.end() :]
        if (first := _FIRST_WORD.match(text)) and first[0] in _PLAIN_OPENINGS:
            text = text[0].upper() + text[1:]
    closer = _CLOSER.search(text, len(text) - _CLOSER_CHARACTERS)
    return text[: closer.start()].rstrip() if closer and closer.start() else text
