"""Reading the manifests of every format version."""

from dataclasses import asdict

from cqa_models.settings import BEST_ANSWER
from cqa_models.training import DEFAULT_BUDGET
from pipelines.run_folder.manifest import MANIFEST_TYPE, STAGE_TYPE, Json, Manifest, Stage
from pipelines.run_folder.origin import Origin


def manifest_from(stored: Json) -> Manifest:
    """The manifest in a `run.json`."""
    if stored["format_version"] == 1:
        stages = {name: _stage_of_1(name, each, stored) for name, each in stored["stages"].items()}
        stored = {**stored, "stages": stages}
    return MANIFEST_TYPE.validate_python(stored)


def stage_from(name: str, stored: Json, replaces_another: bool) -> Stage:
    """A stage that a stopped command finished."""
    if "origin" not in stored:
        stored = {**_stage_of_1(name, stored, {}), "overwrites": replaces_another}
    return STAGE_TYPE.validate_python(stored)


def _stage_of_1(name: str, stage: Json, manifest: Json) -> Json:
    """Format 1 knew an input by path and time, and listed only the last one that was read."""
    readers = [each for each in manifest.get("stages", {}).values() if "counts" in each]
    last = max(readers, key=lambda each: each["started"], default=None)
    origin, inputs = Origin(), None
    if last and stage.get("input") == last["input"]:
        options, inputs = manifest["options"], manifest["inputs"]
        held_out = options.get("references") == BEST_ANSWER and stage["command"] == last["command"]
        origin = Origin(
            size=sum(each["bytes"] for each in inputs),
            limit=options.get("limit"),
            language=options.get("language", Origin.language),
            references=BEST_ANSWER if held_out else None,
            questions=manifest["stages"].get("prepare", last)["counts"]["read"],
        )
    recipe, budget = stage.get("recipe"), DEFAULT_BUDGET.get(name.removeprefix("train-"))
    is_budgeted = not recipe or (recipe["epochs"], recipe["steps"]) == (None, budget)
    requested = stage["command"] in ("prepare", "train") or not is_budgeted
    facts = {"name": name, "origin": asdict(origin), "requested": requested}
    return {**stage, **facts, "inputs": inputs if "counts" in stage else None}
