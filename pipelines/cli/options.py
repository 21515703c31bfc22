"""The command line. Reading it imports Beam only if an option is not ours."""

import argparse
import difflib
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from cqa_models.errors import CqaError
from cqa_models.methods import METHODS, MODELS, PAPER_KAPPA, PAPER_MODELS
from cqa_models.settings import (
    BRIEF_WORDS,
    DEFAULT_WORDS,
    FIELDS,
    MARKUPS,
    RECIPES,
    Recipe,
    Settings,
    require_known,
    require_positive,
)
from pipelines import __version__
from pipelines.runtime import workarounds

PURPOSE = "One short extractive summary for each question in a question-answering dump."

_EXAMPLES = {
    "run": ["beer.stackexchange.com.7z --output out", "threads.jsonl --output out --method mix"],
    "prepare": ["FullOct2007.xml.part*.gz --output out"],
    "train": ["out --model ae --model lstm-ae", "out --recipe paper --epochs 20 --workers 4"],
    "summarize": ["Posts.xml --output out --words 100", "dumps/ --output out2 --models out/models"],
    "compare": [
        "gold.jsonl --output cmp --method tfidf --method mix --kappa 0.1,0.3,0.5",
        "a.jsonl:100 b.jsonl:2s --output cmp --system ours=summaries.jsonl",
    ],
    "fit": ["gold.jsonl:100 --output fitted"],
    "show": ["out", "out 1234", "out flat stout"],
    "export": ["out summaries.csv", "out - | head -1"],
}
_PURPOSES = {
    "run": "prepare, train what the method uses, summarize and score",
    "prepare": "compute the vocabulary and write TFRecords",
    "train": "train models on what prepare wrote",
    "summarize": "write summaries and scores, training nothing",
    "compare": "score methods and settings side by side",
    "fit": "refit the default method on labelled threads",
    "show": "print summaries",
    "export": "write summaries as JSON Lines, CSV or Markdown",
}
_CLOSE_TO_BEAMS = 0.9


class UsageError(CqaError):
    """The command line itself is wrong."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The options, with Beam's as a dict in `beam`."""
    top, commands = _parsers()
    if not words or words[0].startswith("-"):
        top.parse_args(words or ["--help"])
    require_known("command", words[0], commands)
    parser, rest = commands[words[0]], list(words[1:])
    known, ours = set(parser._option_string_actions), list(parser._option_string_actions)
    beam_options: dict[str, Any] = {}
    if _unknown(rest, known):
        for_beam = workarounds.beam_parser(_Parser)
        beam_options, rest = _take_options(for_beam, rest)
        known |= set(for_beam._option_string_actions)
    for option in _unknown(rest, known):
        # Beam has hundreds, so one of them is a little like anything.
        near = difflib.get_close_matches(option, known, 1, _CLOSE_TO_BEAMS)
        near = near or difflib.get_close_matches(option, ours, n=1)
        hint = f"did you mean {near[0]}?" if near else f"see {parser.prog} --help"
        raise UsageError(f"unknown option {option}: {hint}")
    given = argparse.Namespace(command=words[0], beam=beam_options)
    options = parser.parse_intermixed_args(rest, given)
    counts = ("workers", "limit", "sample", "count")
    require_positive(**{name: getattr(options, name, None) for name in counts})
    return options


def _take_options(
    parser: argparse.ArgumentParser, words: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    """The values of those of the parser's options that are among the words, and the other words."""
    parsed, rest = parser.parse_known_args(words)
    flags = {word.partition("=")[0] for word in words}
    named = {action.dest for action in parser._actions if flags & set(action.option_strings)}
    given = {name: getattr(parsed, name) for name in sorted(named)}
    return {name: getattr(value, "value", value) for name, value in given.items()}, rest


def _unknown(words: Sequence[str], known: set[str]) -> list[str]:
    names = (word.partition("=")[0] for word in words if word.startswith("--") and word != "--")
    return [name for name in names if name not in known]


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    def examples(*names: str) -> dict[str, Any]:
        lines = [f"  cqa {name} {example}" for name in names for example in _EXAMPLES[name]]
        return {
            "epilog": "\n".join(["examples:", *lines]),
            "formatter_class": argparse.RawDescriptionHelpFormatter,
            "allow_abbrev": False,
        }

    top = _Parser(prog="cqa", description=PURPOSE, **examples("summarize", "show", "run"))
    top.add_argument("--version", action="version", version=__version__)
    subparsers = top.add_subparsers(metavar="COMMAND", required=True)
    commands: dict[str, argparse.ArgumentParser] = {}
    for name, purpose in _PURPOSES.items():
        description = f"{purpose[0].upper()}{purpose[1:]}. Beam's options are passed on."
        parser = subparsers.add_parser(
            name, help=purpose, description=description, **examples(name)
        )
        for used_by, flag, settings in OPTIONS:
            if name in used_by.split():
                parser.add_argument(flag, **settings)
        commands[name] = parser
    return top, commands


def _listed(kind: Callable[[str], Any]) -> dict[str, Any]:
    """An option that may repeat, or hold several values between commas."""

    def values(text: str) -> list[Any]:
        return [kind(value) for value in text.split(",")]

    return {"type": values, "action": "extend", "default": []}


def _field(text: str) -> tuple[str, str]:
    name, _, column = text.partition("=")
    if not column:
        raise argparse.ArgumentTypeError(f"write NAME=COLUMN, as in body=message, not '{text}'")
    return name, column


def _system(text: str) -> tuple[str, str]:
    if not (given := re.fullmatch(r"(\w[^=]*)=(.+)", text)) or not given[1].isprintable():
        raise argparse.ArgumentTypeError(f"write NAME=FILE, as in ours=out.jsonl, not '{text}'")
    return given[1], given[2]


def _option(used_by: str, flag: str, metavar: str | None, help: str, **more: Any) -> Any:
    shown = " (default: %(default)s)" if more.get("default") else ""
    return (
        used_by,
        flag,
        {"help": help + shown, **({"metavar": metavar} if metavar else {}), **more},
    )


_READING = "run prepare summarize compare"
_SUMMARIZING = "run summarize compare"
_TRAINING = "run train compare"
_ONE_METHOD = "run summarize"

# Each is the commands that have it, its flag, and its settings for `argparse`.
# fmt: off
OPTIONS = [
    _option("run prepare summarize", "inputs", "INPUT", "a dump: a file, a folder or a glob",
            nargs="+"),
    _option("compare", "inputs", "INPUT[:LIMIT[:ANSWERS]]", "threads with references, the limit "
            "to score them at (100 for words, 2s for sentences), and the fewest answers of one "
            "that is scored. Each input gets a table", nargs="+"),
    _option("compare", "--system", "NAME=FILE", "summaries made elsewhere: JSON Lines with id and "
            "summary", type=_system, action="append", default=[], dest="systems"),
    _option("fit", "gold", "GOLD[:LIMIT[:ANSWERS]]", "threads with references or labels, the limit "
            "to score them at (100 for words, 2s for sentences), and the fewest answers of a "
            "thread whose score is reported", nargs="+"),
    _option("fit", "--labels", "PATH", "point labels for the threads: a JSON Lines file or a "
            "folder of them"),
    _option("fit", "--hold-out", "SOURCE", "sites or sets that no model may see", **_listed(str)),
    _option("fit", "--from-scratch", None, "start from MiniLM's word vectors, not from the shipped "
            "weights", action="store_true"),
    _option("fit", "--models", "DIR", "auto-encoders whose say is to be fitted too"),
    _option("train show export", "output", "DIR", "a run folder"),
    _option("show", "wanted", "ID | URL | WORDS", "a thread's id, SOURCE/ID or address, or words "
            "of its question", nargs="*"),
    _option("export", "file", "FILE", "a .jsonl, .csv or .md file, or - for standard output"),
    _option("export", "--overwrite", None, "replace a file that is not an earlier export",
            action="store_true"),
    _option("show", "--count", "N", "how many summaries", type=int, default=10),
    _option(f"{_READING} fit", "--output", "DIR", "the run folder", required=True),
    _option(_ONE_METHOD, "--method", "NAME", ", ".join(METHODS), default=Settings.method),
    _option("compare", "--method", "NAME", f"any of {', '.join(METHODS)}", **_listed(str)),
    _option(_SUMMARIZING, "--models", "DIR", "the models folder of an earlier run"),
    _option(_SUMMARIZING, "--words", "N", f"limit in words (default: salience stops when it has "
            f"made its points, within {BRIEF_WORDS}; other methods, and all in compare, take "
            f"{DEFAULT_WORDS})", type=int),
    _option(_SUMMARIZING, "--sentences", "N", "limit in sentences; alone, lifts that in words",
            type=int),
    _option(_ONE_METHOD, "--kappa", "K", f"weight of redundancy in MMR (default: {PAPER_KAPPA}; "
            f"{METHODS['salience'].kappa} for salience)", type=float),
    _option(_ONE_METHOD, "--alpha", "A", "weight of the LSTM auto-encoder in mix", type=float,
            default=Settings.alpha),
    _option("compare", "--kappa", "K,K", "weights of redundancy to try", **_listed(float)),
    _option("compare", "--alpha", "A,A", "weights of the LSTM in mix to try", **_listed(float)),
    _option(_READING, "--references", "FILE", "human summaries in JSON Lines, or best-answer"),
    _option(f"{_READING} fit", "--language", "CODE", "for threads that do not state their own",
            default=Settings.language),
    _option(_READING, "--field", "NAME=COLUMN", "a column whose name is not known. NAME is one of "
            f"{', '.join(FIELDS)}", type=_field, action="append", default=[], dest="fields"),
    _option(_READING, "--markup", "NAME", f"{', '.join(MARKUPS)} (default: told from each text)"),
    _option(_READING, "--encoding", "NAME", "of text that is not UTF-8, such as cp1252"),
    _option(_READING, "--site-url", "URL", "where the posts live, for links; {id} in it stands for "
            "a thread's id"),
    _option(_READING, "--limit", "N", "only the first N threads, for a trial", type=int),
    _option(_READING, "--tag", "TAG", "only threads with any of these tags", **_listed(str)),
    _option(_READING, "--min-answers", "N", "only threads with this many answers", type=int),
    _option(_READING, "--min-score", "N", "only questions with this score", type=int),
    _option(_READING, "--since", "DATE", "only questions asked since, such as 2020-05-31"),
    _option(_ONE_METHOD, "--authors", None, "keep each quoted answer's author, for attribution",
            action="store_true"),
    _option(f"{_ONE_METHOD} fit", "--encoder", "NAME", "a pretrained sentence model: minilm, "
            "a Hugging Face name or a folder"),
    _option("compare", "--encoder", "NAME", "pretrained sentence models, for salience and minilm",
            action="append", default=[]),
    _option(f"{_SUMMARIZING} train", "--word-vectors", "FILE", "in one of word2vec's formats"),
    _option(_SUMMARIZING, "--articles", "FILE", "JSON Lines of title and text, for cnn-sparse"),
    _option("run prepare compare", "--sample", "N", "make examples of about N threads only",
            type=int),
    _option("train", "--model", "NAME",
            f"any of {', '.join(MODELS)} (default: {', '.join(PAPER_MODELS)})", **_listed(str)),
    _option(_TRAINING, "--recipe", "NAME", " or ".join(RECIPES), default=Recipe.name),
    _option(_TRAINING, "--epochs", "N", "passes over the examples", type=int),
    _option(_TRAINING, "--steps", "N", "most batches for each network", type=int),
    _option(_TRAINING, "--dropout", "RATE", "share of hidden units dropped", type=float,
            default=Recipe.dropout),
    _option(_TRAINING, "--rbm-steps", "N", "batches of RBM pre-training for each layer of ae",
            type=int, default=Recipe.rbm_steps),
    _option(_READING, "--workers", "N", "local processes (default: up to one a core)", type=int),
    _option("train", "--workers", "N", "local processes (default: one, on every core)", type=int),
    _option(f"{_READING} train fit", "--seed", "N", "randomness", type=int, default=Settings.seed),
    _option(f"{_READING} train", "--scratch", "DIR", "for temporary files (default: in the run "
            "folder)"),
    _option(f"{_READING} train fit", "--overwrite", None, "let the command drop finished work that "
            "it does not remake", action="store_true"),
    _option(f"{_READING} train fit show export", "--verbose", None, "show Beam's and "
            "TensorFlow's logs and tracebacks, instead of keeping them in cqa.log",
            action="store_true"),
]
# fmt: on
