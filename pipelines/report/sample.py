"""The threads that the report shows, cut down so that it stays small for any dump."""

import re
from typing import Any

from cqa_models.summary import Summary
from cqa_models.text.sentences import sentences_of
from cqa_models.thread import Answer

SAMPLE_THREADS = 50

_ANSWERS, _SENTENCES = 8, 40
_CHARACTERS = 600


def sample_of(summary: Summary) -> dict[str, Any]:
    """The summary beside its answers, the quoted ones first, with the chosen sentences marked."""
    thread, chosen = summary.thread, summary.sentences[:_SENTENCES]
    url = thread.url if re.match(r"https?://", thread.url or "") else None
    site = re.fullmatch(r"(.*)/questions/\d+", url or "")
    quoted = {sentence.answer_id for sentence in chosen}
    shown = sorted(thread.answers, key=lambda answer: answer.id not in quoted)[:_ANSWERS]
    marked: set[int] = set()
    answers = []
    for answer in shown:
        wanted = {n: each.text for n, each in enumerate(chosen) if each.answer_id == answer.id}
        pieces = _pieces(answer, wanted, thread.language or "en")
        marked.update(piece["chosen"] for piece in pieces if "chosen" in piece)
        link = f"{site[1]}/a/{answer.id}" if site and answer.id.isdigit() else url
        about = {"id": _short(answer.id), "best": answer.best, "score": answer.score, "url": link}
        answers.append({**about, "pieces": pieces})
    return {
        "name": _short(f"{thread.source}/{thread.id}"),
        "question": _short(thread.question),
        "url": url,
        "words": summary.words,
        "summary": [
            {"text": _short(each.text), "block": _short(each.block or ""), "shown": n in marked}
            for n, each in enumerate(chosen)
        ],
        "answers": answers,
        "more_answers": len(thread.answers) - len(shown),
    }


def _pieces(answer: Answer, wanted: dict[int, str], language: str) -> list[dict[str, Any]]:
    """The answer's sentences and code. Past the first few, only the chosen ones."""
    pieces: list[dict[str, Any]] = []
    for block in (each for each in answer.blocks if each.text):
        for index, text in enumerate(sentences_of(block, language) or [block.text]):
            piece = {"text": _short(text), "code": block.kind == "code", "opens": index == 0}
            # A chosen sentence may have lost a greeting, or been cut short.
            found = [n for n, each in wanted.items() if each and each.rstrip("…")[1:] in text]
            if found and block.kind != "code":
                pieces.append({**piece, "chosen": found[0]})
                del wanted[found[0]]
            elif len(pieces) < _SENTENCES // 2:
                pieces.append(piece)
            elif pieces[-1]["text"] != "…":
                pieces.append({"text": "…", "code": False, "opens": False})
    return pieces


def _short(text: str) -> str:
    return text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + "…"
