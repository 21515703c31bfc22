"""`report.html`: one self-contained page for a run."""

import base64
import hashlib
import json
from collections.abc import Callable
from importlib import resources

import jinja2

from pipelines.report import plots
from pipelines.report.scores import SHOWN, table_cells, weights_label
from pipelines.run_folder.manifest import PLOTS, SAMPLE, SCORES, SUMMARIZE, Json, Manifest
from transforms.storage import files

REASONS = {
    "no_answers": "the question has no answers",
    "no_prose": "the answers are empty, or code that the method does not quote",
    "no_question": "the answers' question is not in the dump",
    "no_references": "there is no reference to score against",
    "only_prepared": "prepared for training, not summarized",
}


def render_report(manifest: Manifest, path_of: Callable[[str], str | None]) -> str:
    """The page, given the manifest and where each part of the result lies."""
    stages = manifest.stages.values()
    comparison = next((stage.comparison for stage in stages if SCORES in stage.parts), None)
    summarized, sample, plotted = manifest.stages.get(SUMMARIZE), path_of(SAMPLE), path_of(PLOTS)
    curves = {
        stage.model: _read_json(f"{model}/model.json").get("curves")
        for stage in stages
        if stage.model and (model := path_of(f"models/{stage.model}"))
    }
    script = _asset("search.js")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(base64=_base64, setting=weights_label, thousands="{:,}".format)
    return environment.from_string(_asset("page.html")).render(
        run=manifest.as_json(),
        reasons=REASONS,
        measures=SHOWN,
        lengths=summarized and summarized.lengths,
        comparison=comparison,
        cells=comparison and table_cells(comparison),
        sweeps=[files.read_bytes(path) for path in files.files_under(plotted)] if plotted else [],
        curves={name: plots.training_curves(name, each) for name, each in curves.items() if each},
        threads=_read_json(sample).get("threads") if sample else [],
        style=_asset("style.css"),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def _read_json(path: str) -> Json:
    """A damaged file of an earlier stage costs the report a section, and stops no command."""
    try:
        return dict(json.loads(files.read_bytes(path))) if files.is_file(path) else {}
    except (ValueError, TypeError):
        return {}


def _asset(name: str) -> str:
    return resources.files(__name__).joinpath(name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
