"""Reading a finished run's summaries, as any release wrote them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cqa_models.errors import CqaError
from pipelines.run_folder import publishing
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.manifest import SUMMARIES, SUMMARIZE, Json, Stage
from transforms.storage import files

_ADDRESS = re.compile(r"https?://([^?#]*)(.*)", re.I | re.S)
_ID_IN_ADDRESS = re.compile(r"/(?:questions|q|t(?:/[^/\d][^/]*)?)/(\d+)")
_ROWS_READ, _ROWS_SEARCHED = 1000, 1 << 16

# The columns to search, and which of a batch of them match.
_Search = tuple[list[str], Callable[[pa.RecordBatch], Any]]


@dataclass(frozen=True)
class Summaries:
    """The files of a run folder's summaries, and the stage that made them."""

    shards: list[str]
    stage: Stage

    @classmethod
    def of(cls, output: str) -> "Summaries":
        """Raises unless they are all there."""
        folder = RunFolder(files.absolute(output))
        if publishing.is_interrupted(folder):
            with folder.locked():
                publishing.complete(folder)
        manifest = folder.manifest()
        stage = manifest.stages.get(SUMMARIZE) if manifest else None
        if stage is None or SUMMARIES not in stage.parts:
            raise CqaError(f"{output} holds no finished run with summaries")
        shards = list(map(folder.published, stage.parts[SUMMARIES]))
        if missing := [path for path in shards if not files.is_file(path)]:
            raise CqaError(f"{missing[0]} is gone: summarize again")
        return cls(shards, stage)

    def rows(self) -> Iterator[Json]:
        """All of them, a few in memory at a time."""
        for path in self.shards:
            with _opened(path) as table:
                for batch in table.iter_batches(_ROWS_READ, use_threads=False):
                    yield from map(with_markdown, batch.to_pylist())

    def found(self, wanted: str, most: int) -> tuple[list[Json], int]:
        """The first rows with that id or address, or else those words, and how many there are."""
        for search in _searches(wanted):
            places = {path: _places(path, *search) for path in self.shards}
            if count := sum(map(len, places.values())):
                rows: list[Json] = []
                for path, own in places.items():
                    rows += _rows_at(path, own[: most - len(rows)].to_pylist())
                return rows, count
        return [], 0


def with_markdown(row: Json) -> Json:
    """Release 0.1.0 wrote none, so there it is made of the sentences, with no links."""
    if "markdown" in row:
        return row
    from cqa_models.brief import plain_brief

    return row | {"markdown": plain_brief(row["sentences"])}


def _searches(wanted: str) -> Iterator[_Search]:
    if address := _ADDRESS.fullmatch(wanted):
        # A question's address may go on with its title, or the id of an answer.
        parts = address[1].split("/")
        starts = ["/".join(parts[:count]) for count in range(2, len(parts) + 1)]
        ends = [address[1] + address[2], *starts]
        urls = pa.array([f"{scheme}://{end}" for scheme in ("http", "https") for end in ends])
        yield ["url"], lambda batch: pc.is_in(batch["url"], urls)
        yield ["answers.list.element.url"], lambda batch: _quotes(batch, urls)
        if id := _ID_IN_ADDRESS.search(wanted):  # Another site's thread is not the one wanted.
            site = f"://{parts[0]}/"
            yield (
                ["id", "url"],
                lambda batch: pc.and_(
                    pc.equal(batch["id"], id[1]),
                    pc.match_substring(batch["url"], site).fill_null(True),
                ),
            )
        return
    yield ["source", "id"], lambda batch: _is_named(batch, wanted)
    yield ["question"], lambda batch: _has_words(batch["question"], wanted.split())


def _is_named(batch: pa.RecordBatch, wanted: str) -> Any:
    in_full = pc.binary_join_element_wise(batch["source"], batch["id"], "/")
    return pc.or_(pc.equal(batch["id"], wanted), pc.equal(in_full, wanted))


def _has_words(questions: pa.Array, words: list[str]) -> Any:
    """The longest word is likely the rarest, and the others are sought only where it is."""
    has_all = pc.is_valid(questions)
    for word in sorted(words, key=len, reverse=True):
        has_word = pc.match_substring(questions.filter(has_all), word, ignore_case=True)
        has_all = pc.replace_with_mask(has_all, has_all, has_word)
    return has_all


def _quotes(batch: pa.RecordBatch, urls: pa.Array) -> Any:
    if not batch.num_columns:
        return pa.array([], pa.bool_())
    answers = batch["answers"]
    rows = pc.list_parent_indices(answers).filter(pc.is_in(answers.flatten().field("url"), urls))
    return pc.is_in(pa.array(range(len(batch))), rows)


def _places(path: str, columns: list[str], matches: Callable[[pa.RecordBatch], Any]) -> pa.Array:
    with _opened(path) as table:
        masks = list(map(matches, table.iter_batches(_ROWS_SEARCHED, columns=columns)))
    return pc.indices_nonzero(pa.concat_arrays([pa.array([], pa.bool_()), *masks]))


def _rows_at(path: str, places: list[int]) -> Iterator[Json]:
    """Only their row groups are read."""
    with _opened(path) as table:
        sizes = (table.metadata.row_group(n).num_rows for n in range(table.num_row_groups))
        starts = [0, *accumulate(sizes)]
        for group, own in groupby(places, lambda place: bisect_right(starts, place) - 1):
            rows = table.read_row_group(group)
            for place in own:
                yield with_markdown(rows.slice(place - starts[group], 1).to_pylist()[0])


@contextmanager
def _opened(path: str) -> Iterator[pq.ParquetFile]:
    with files.open_file(path) as file:
        try:
            yield pq.ParquetFile(file)
        except pa.ArrowInvalid as error:
            raise CqaError(f"{path} is damaged: summarize again") from error
