"""From chosen rows to summaries that stand alone, each sentence with its code, list or table."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec import Struct

from cqa_models.arrays import opens_run
from cqa_models.batch import Batch
from cqa_models.salience.enclosures import missing_marks
from cqa_models.salience.judged import Judged, thread_hash
from cqa_models.salience.layout import KIND, Layout
from cqa_models.salience.numbering import without_stray_numbers
from cqa_models.salience.selection import Chosen
from cqa_models.salience.trimming import trimmed
from cqa_models.sentence import Sentence
from cqa_models.settings import Settings
from cqa_models.summary import Summary
from cqa_models.text.blocks import Block, laid_out
from cqa_models.text.words import cut_to

_CODE = KIND["code"]


class _Shown(Struct, frozen=True):
    """A row as it is shown: its text, between any blocks that come before it and after it."""

    before: Sequence[Block]
    text: str
    after: Sequence[Block]


def present(batch: Batch, judged: Judged, chosen: Chosen, settings: Settings) -> list[Summary]:
    """A summary for each thread of the batch."""
    rows, as_shown = chosen.rows, _as_shown(batch, judged.features.layout, chosen, settings)
    answer_ids = [batch.answers[answer].id for answer in batch.answer[rows].tolist()]
    facts = zip(
        as_shown,
        answer_ids,
        batch.position[rows].tolist(),
        judged.point[rows].tolist(),
        strict=True,
    )
    summaries = []
    for thread, count in zip(
        batch.threads,
        np.bincount(batch.thread[rows], minlength=len(batch.threads)).tolist(),
        strict=True,
    ):
        sentences: list[Sentence] = []
        lines: list[str] = []
        prose: list[str] = []
        around = {}
        for shown, answer_id, position, score in islice(facts, count):
            if shown is None:
                continue
            before, text, after = shown.before, shown.text, shown.after
            if before or after:
                block, around[len(sentences)] = laid_out([*before, *after]), (before, after)
                sentences.append(Sentence(text, answer_id, position, score, block))
                lines += filter(None, [laid_out(before), text, laid_out(after)])
                prose += filter(None, [text, laid_out(after, with_code=False)])
            else:
                sentences.append(Sentence(text, answer_id, position, score))
                lines.append(text)
                prose.append(text)
        texts = "\n".join(lines), "\n".join(prose)
        was_fitted = bool(thread.references) and thread_hash(thread) in judged.seen
        summaries.append(
            Summary.of(thread, settings, sentences, *texts, around=around, was_fitted=was_fitted)
        )
    return summaries


def _as_shown(
    batch: Batch, layout: Layout, chosen: Chosen, settings: Settings
) -> Iterator[_Shown | None]:
    """Each chosen row, or None for one that is shown within a list or a table."""
    rows, units = chosen
    is_chosen = np.zeros(len(batch), dtype=bool)
    is_chosen[rows] = True
    is_whole = is_chosen[units.ends[rows] - 1]
    # Code belongs to the paragraph before it, and comes after the last of that to be shown.
    last_rows = np.zeros(len(batch.blocks), np.intp)
    np.maximum.at(last_rows, batch.block[rows], rows)
    has_code = (layout.after_block[rows] == _CODE) & (last_rows[batch.block[rows]] == rows)
    follows_code = (layout.before[rows] == _CODE) & (batch.position[rows] == 0)
    is_long = units.lengths[rows] > (settings.word_limit or np.inf)
    columns = (
        rows,
        batch.block[rows],
        is_whole,
        units.dangles[rows],
        has_code,
        follows_code,
        is_long,
        opens_run(batch.answer[rows]),
    )
    texts, held = without_stray_numbers(batch, rows), range(0)
    openings, closings = missing_marks(batch, rows.tolist())
    for text, row, block, whole, dangles, code_after, code_before, long, is_first in zip(
        texts, *(each.tolist() for each in columns), strict=True
    ):
        if block in held:
            yield None
            continue
        text, after = trimmed(text, is_first), batch.blocks[:0]
        if whole and row in units.held:
            held = units.held[row]
            text, after = "" if block in held else text, batch.blocks[held.start : held.stop]
        elif code_after:
            after = [batch.blocks[block + bool(text)]]
        elif dangles or not whole:
            text = text.rstrip(":：, ")
        if long:
            text = cut_to(text, settings.word_limit or 0)
        if text:
            text = openings.get(row, "") + text + closings.get(row, "")
        yield _Shown([batch.blocks[block - 1]] if code_before and text else (), text, after)
