"""`report.html`: one self-contained page for a run."""

import base64
import hashlib
from collections.abc import Callable
from importlib import resources

import jinja2

from pipelines.comparison import SHOWN, setting_label, table_cells
from pipelines.folder import Json, read_json
from pipelines.report import plots
from pipelines.report.sample import SAMPLE
from transforms import files

REASONS = {
    "no_answers": "the question has no answers",
    "no_prose": "the answers are all code, or empty",
    "no_question": "the answers' question is not in the dump",
    "no_references": "there is no reference to score against",
    "only_prepared": "prepared for training, not summarized",
}


def render_report(manifest: Json, path_of: Callable[[str], str | None]) -> str:
    """The page, given `run.json` and where each part of the result lies."""
    stages = manifest["stages"].values()
    scored = [stage for stage in stages if "comparison" in stage and "scores" in stage["parts"]]
    sample, plotted = path_of(SAMPLE), path_of("plots")
    curves = {
        name.removeprefix("train-"): read_json(f"{model}/model.json").get("curves")
        for name in manifest["stages"]
        if (model := path_of(name.replace("train-", "models/"))) and name.startswith("train-")
    }
    script = _asset("search.js")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(base64=_base64, setting=setting_label, thousands="{:,}".format)
    return environment.from_string(_asset("page.html")).render(
        run=manifest,
        reasons=REASONS,
        measures=SHOWN,
        lengths=manifest["stages"].get("summarize", {}).get("lengths"),
        comparison=scored and scored[-1]["comparison"],
        cells=scored and table_cells(scored[-1]["comparison"]),
        sweeps=[files.read_bytes(path) for path in files.files_under(plotted)] if plotted else [],
        curves={name: plots.training_curves(name, each) for name, each in curves.items() if each},
        threads=read_json(sample)["threads"] if sample else [],
        style=_asset("style.css"),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def _asset(name: str) -> str:
    return resources.files(__name__).joinpath(name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
