"""The threads that the report shows, cut down so that it stays small for any dump."""

from typing import Any

from cqa_models.brief import plain_brief
from cqa_models.summary import Summary
from cqa_models.text.commonmark import web_address
from cqa_models.text.sentences import sentences_of
from cqa_models.thread import Answer

SAMPLE_THREADS = 50

_ANSWERS, _SENTENCES = 8, 40
_CHARACTERS = 600


def sample_of(summary: Summary) -> dict[str, Any]:
    """The summary beside its answers, the quoted ones first, with the chosen sentences marked."""
    thread, chosen = summary.thread, summary.sentences[:_SENTENCES]
    quoted = {sentence.answer_id for sentence in chosen}
    shown = sorted(thread.answers, key=lambda answer: answer.id not in quoted)[:_ANSWERS]
    answers = []
    for answer in shown:
        wanted = [each.text for each in chosen if each.answer_id == answer.id and each.text]
        about = {"id": _short(answer.id), "best": answer.best, "score": answer.score}
        pieces = _pieces(answer, wanted, thread.language or "en")
        answers.append({**about, "url": web_address(answer.credit.url), "pieces": pieces})
    if len(markdown := summary.markdown) > _SENTENCES * _CHARACTERS:
        markdown = plain_brief(
            [s._asdict() | {"text": _short(s.text), "block": ""} for s in chosen]
        )
    return {
        "name": _short(f"{thread.source}/{thread.id}"),
        "question": _short(thread.question),
        "url": web_address(thread.url),
        "words": summary.words,
        "markdown": markdown,
        "answers": answers,
        "more_answers": len(thread.answers) - len(shown),
    }


def _pieces(answer: Answer, wanted: list[str], language: str) -> list[dict[str, Any]]:
    """The answer's sentences and code. Past the first few, only the chosen ones."""
    pieces: list[dict[str, Any]] = []
    for block in (each for each in answer.blocks if each.text):
        for index, text in enumerate(sentences_of(block, language) or [block.text]):
            piece = {"text": _short(text), "code": block.kind == "code", "opens": index == 0}
            # A chosen sentence may have lost a greeting, or been cut short.
            found = [each for each in wanted if each.rstrip("…")[1:] in text]
            if found and block.kind != "code":
                pieces.append({**piece, "chosen": True})
                wanted.remove(found[0])
            elif len(pieces) < _SENTENCES // 2:
                pieces.append(piece)
            elif pieces[-1]["text"] != "…":
                pieces.append({"text": "…", "code": False, "opens": False})
    return pieces


def _short(text: str) -> str:
    return text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + "…"
