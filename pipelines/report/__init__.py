"""`report.html`: one self-contained page for a run."""

import base64
import functools
import hashlib
import json
from collections.abc import Callable
from importlib import resources

import jinja2
from markupsafe import Markup

from cqa_models.brief import plain_brief
from cqa_models.text.markdown import html_of
from pipelines.report import plots
from pipelines.report.scores import SHOWN, data_cells, table_cells, title_of, weights_label
from pipelines.run_folder.manifest import PLOTS, SAMPLE, SCORES, SUMMARIZE, Json, Manifest
from transforms.storage import files

REASONS = {
    "no_answers": "the question has no answers",
    "no_prose": "the answers are empty, or code that the method does not quote",
    "no_question": "the answers' question is not in the dump",
    "no_references": "there is no reference to score against",
    "other_tags": "it has none of the tags",
    "few_answers": "it has too few answers",
    "low_score": "its score is too low, or unknown",
    "too_old": "it is too old, or has no date",
    "only_prepared": "prepared for training, not summarized",
}


def render_report(manifest: Manifest, path_of: Callable[[str], str | None]) -> str:
    """The page, given the manifest and where each part of the result lies."""
    stages = manifest.stages.values()
    comparisons = next((stage.comparisons for stage in stages if SCORES in stage.parts), [])
    summarized, sample, plotted = manifest.stages.get(SUMMARIZE), path_of(SAMPLE), path_of(PLOTS)
    curves = {
        stage.model: _read_json(f"{model}/model.json").get("curves")
        for stage in stages
        if stage.model and (model := path_of(f"models/{stage.model}"))
    }
    images = [p for p in files.files_under(plotted) if p.endswith(".png")] if plotted else []
    script = _asset("search.js")
    return _template().render(
        run=manifest.as_json(),
        reasons=REASONS,
        measures=SHOWN,
        lengths=summarized and summarized.lengths,
        comparisons=comparisons,
        data=data_cells(comparisons) if comparisons and comparisons[0].data else [],
        sweeps={path.rpartition("/")[2]: files.read_bytes(path) for path in images},
        curves={name: plots.training_curves(name, each) for name, each in curves.items() if each},
        threads=_read_json(sample).get("threads") if sample else [],
        style=_asset("style.css"),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(base64=_base64, setting=weights_label, thousands="{:,}".format)
    environment.filters.update(cells=table_cells, title_of=title_of, box=_box)
    return environment.from_string(_asset("page.html"))


def _box(thread: Json) -> Markup:
    """A thread's summary as HTML. Its Markdown has no raw HTML, and links only to the web."""
    if "markdown" not in thread:  # Release 0.1.0 wrote only sentences.
        rows = [
            each | {"answer_id": "", "position": -n} for n, each in enumerate(thread["summary"])
        ]
        thread["markdown"] = plain_brief(rows)
    return Markup(html_of(thread["markdown"]))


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
