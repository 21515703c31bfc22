"""Telling a run's files from the user's own, which are never replaced."""

import posixpath
import re
from collections.abc import Collection, Iterable

from cqa_models.errors import CqaError
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.manifest import PRODUCT, REPORT
from transforms.storage import files
from transforms.storage.shards import SHARD_NAME

# Names that nobody would choose, which retried work leaves behind, and Finder's own file.
_LEFT_OVER = re.compile(
    rf"{SHARD_NAME.pattern}|[0-9a-f]{{32}}\.tfrecord|.*{re.escape(files.PARTIAL)}|\.DS_Store"
)
# A run gives these names too, but a file that has one may be another run's, or the user's.
_USUAL = re.compile(
    r"model\.json|weights\.safetensors|sample\.json|events\.out\.tfevents\..*"
    r"|(.*-)?(kappa|alpha)\.(png|pdf)|(data|rouge-.*|settings-.*)\.(csv|tex)"
)
_REPORT_START = (
    f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    f'<meta name="generator" content="{PRODUCT}">'
).encode()


def require_replaceable(
    folder: RunFolder, parts: Iterable[str], listed: Collection[str], overwrite: bool
) -> None:
    """Raises if replacing these parts would remove a file that the manifest has not `listed`."""
    for file in (file for part in parts for file in folder.files_of(part)):
        path, name = folder.published(file), posixpath.basename(file)
        if file in listed or _LEFT_OVER.fullmatch(name):
            continue
        if file == REPORT and files.read_bytes(path, len(_REPORT_START)) == _REPORT_START:
            continue
        if not _USUAL.fullmatch(name):
            raise CqaError(f"{path} is not from a run here: move it, or choose another folder")
        if not overwrite:
            raise CqaError(f"{path} is not from a run here: move it, or give --overwrite")
