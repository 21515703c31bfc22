"""Gold sets as the command line names them: `PATH[:LIMIT[:ANSWERS]]`."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cqa_models.errors import CqaError
from cqa_models.settings import require_positive
from transforms.dumps.dump import Dump
from transforms.dumps.only import Only
from transforms.dumps.sources import stem_of
from transforms.storage import files

_GOLD = re.compile(r"(.*?)(?::(\d+)(s?)(?::(\d+))?)?$", re.S)


class Gold(NamedTuple):
    """A set's path, the limit to score it at if it has one, and the fewest answers that count."""

    path: str
    limit: dict[str, int | None]
    fewest_answers: int

    @classmethod
    def named(cls, name: str) -> "Gold":
        """The limit is in words or, as in `2s`, in sentences."""
        path, count, in_sentences, answers = _GOLD.findall(name)[0]
        if not count or files.is_file(files.absolute(name)):
            return cls(name, {}, 0)
        limit = {
            "words": None,
            "sentences": None,
            "sentences" if in_sentences else "words": int(count),
        }
        require_positive(**limit)
        return cls(path, limit, int(answers or 0))


def names_of(sets: Sequence[Gold]) -> list[str]:
    """A distinct name for each, fit for a file's."""
    stems = (stem_of(posixpath.normpath(files.absolute(each.path))) for each in sets)
    names = [re.sub(r"[^\w.-]+", "_", stem).strip("_.-") or "set" for stem in stems]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name}-{n}" for n, name in enumerate(names, 1)]


def in_their_sets(dumps: Sequence[Dump], sets: Sequence[Gold]) -> list[Dump]:
    """The dumps, each with the name of its set. The files of one table are all in the first's."""
    paths = [set(files.files_named(files.absolute(each.path))) for each in sets]
    set_of: dict[str, int] = {}
    for dump in dumps:
        numbers = [number for number, own in enumerate(paths) if dump.paths[0] in own]
        if len(numbers) > 1 and len({str(sets[number][1:]) for number in numbers}) > 1:
            raise CqaError(f"{dump.name} is given at two limits: compare it once for each")
        set_of.setdefault(dump.source, numbers[0])
    names, marked = names_of(sets), []
    for dump in dumps:
        if fewest := sets[number := set_of[dump.source]].fewest_answers:
            dump = replace(dump, only=replace(dump.only or Only(), min_answers=fewest))
        marked.append(replace(dump, gold_set=names[number]))
    return marked
