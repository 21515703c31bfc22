"""The Flex Template's parameters: the options of `prepare` and `summarize`, each `--name=value`.

python -m pipelines.cli.template > deploy/dataflow/metadata.json
"""

import argparse
import json
from collections.abc import Sequence
from typing import Any

from pipelines.cli.options import OPTIONS, PURPOSE

_COMMANDS = ("summarize", "prepare")
_ON_GCS = ("input", "output", "models", "scratch", "word_vectors", "articles")
_BEAMS = {
    "sdk_container_image": "The workers' image: the template's own.",
    "sdk_location": "container, since that image has Beam.",
}


def metadata() -> dict[str, Any]:
    """The content of `metadata.json`. Dataflow refuses a parameter that is not in it."""
    parameters = [
        _parameter(
            "command", f"{' or '.join(_COMMANDS)} (default: the first)", "|".join(_COMMANDS)
        ),
        _parameter("input", "A dump: a file, a folder or a glob"),
    ]
    for name, (commands, _, settings) in _options().items():
        text = settings["help"] % settings
        text += ". Put commas between several" * (settings.get("action") in ("append", "extend"))
        text += f". For {commands[0]} only" * (len(commands) == 1)
        pattern = "true|false" if _is_flag(settings) else "[-+]?[0-9]+" * _is_number(settings)
        parameters.append(_parameter(name, text, pattern))
    parameters += [_parameter(name, text) for name, text in _BEAMS.items()]
    return {"name": "cqa-summarizer", "description": PURPOSE, "parameters": parameters}


def command_line(words: Sequence[str]) -> list[str]:
    """The words of the `cqa` command that these parameters stand for. Beam's pass through."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--command", choices=_COMMANDS, default=_COMMANDS[0])
    parser.add_argument("--input", required=True)
    for name in _options():
        parser.add_argument(f"--{name}")
    given, others = parser.parse_known_args(words)
    ours = [given.command, given.input]
    for name, (_, flag, settings) in _options().items():
        if not (value := getattr(given, name)):
            continue
        if _is_flag(settings):
            ours += [flag] * (value == "true")
        else:
            values = value.split(",") if settings.get("action") == "append" else [value]
            ours += [f"{flag}={each}" for each in values]
    return ours + others


def _options() -> dict[str, tuple[list[str], str, dict[str, Any]]]:
    """By a parameter's name, the commands that have that option, its flag and its settings."""
    return {
        flag[2:].replace("-", "_"): (commands, flag, settings)
        for used_by, flag, settings in OPTIONS
        if (commands := [each for each in _COMMANDS if each in used_by.split()])
        and flag.startswith("--")
    }


def _parameter(name: str, text: str, pattern: str = "") -> dict[str, Any]:
    pattern = "gs://.+" if name in _ON_GCS else pattern
    return {
        "name": name,
        "label": name.replace("_", " ").capitalize(),
        "helpText": text,
        "isOptional": name not in ("input", "output"),
        **({"regexes": [f"^({pattern})$"]} if pattern else {}),
    }


def _is_flag(settings: dict[str, Any]) -> bool:
    return settings.get("action") == "store_true"


def _is_number(settings: dict[str, Any]) -> bool:
    return settings.get("type") is int


if __name__ == "__main__":
    print(json.dumps(metadata(), indent=2))
