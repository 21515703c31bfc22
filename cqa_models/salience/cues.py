"""Cues: what the way a word is written says about its sentence, as bits of one integer."""

_WORDS = {
    "first_person": "i i'm i've i'd i'll my me myself",
    "second_person": "you your you're you'll you've you'd",
    "pointing": "this that these those that's such",
    "pronoun": "it it's its they they're their them he she his her he's she's",
    "contrast": "but however otherwise instead though although yet still nevertheless",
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
    "pointer": "here here's see link article documentation docs below above following follows read "
    "blog post look check details source",
    "gist": "answer short basically summary generally usually main difference solution reason",
    "past": "was were had did",
    "courtesy": "thanks thank thx hope hoping hth luck cheers regards welcome sorry apologies "
    "enjoy happy hi hello hey dear greetings question upvote upvoted downvote downvoted +1 -1 free "
    "cents comment comments know edited",
    "label": "edit update updated note ps p.s nb n.b tl;dr tldr addendum",
}
_FORMS = ("capital", "digit", "code", "url", "bracket", "quoted", "comma", "colon", "asks", "stop")

NAMES = (*_WORDS, *_FORMS)
BIT = {name: 1 << place for place, name in enumerate(NAMES)}

ENGLISH = {word: BIT[name] for name, words in _WORDS.items() for word in words.split()}
ENDINGS = {
    **dict.fromkeys(",;，、،", BIT["comma"]),
    **dict.fromkeys(":：", BIT["colon"]),
    **dict.fromkeys("?？؟", BIT["asks"]),
    **dict.fromkeys(".!…。！۔।", BIT["stop"]),
}
OPENINGS = {**dict.fromkeys("([（", BIT["bracket"]), **dict.fromkeys("\"“«'‘「", BIT["quoted"])}
