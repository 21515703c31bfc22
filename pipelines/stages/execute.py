"""Carrying out a request: check the input, lock the folder, plan, and run each stage."""

from dataclasses import replace

from cqa_models.errors import CqaError, TrainingError
from cqa_models.settings import BEST_ANSWER
from pipelines.report import render_report
from pipelines.run_folder import publishing
from pipelines.run_folder.draft import Draft
from pipelines.run_folder.folder import RunFolder
from pipelines.run_folder.jobs import new_job
from pipelines.run_folder.manifest import COMPARE, FIT, PREPARE, SUMMARIZE, Manifest, Stage
from pipelines.run_folder.origin import Origin
from pipelines.runtime import process, workarounds
from pipelines.runtime.log import Log
from pipelines.runtime.runners import Runner
from pipelines.stages.compare import compare
from pipelines.stages.finish import NO_RESULT
from pipelines.stages.fit import fit, gold_files
from pipelines.stages.gold import in_their_sets
from pipelines.stages.models import require_given_models
from pipelines.stages.plan import Plan, Situation, models_to_learn, plan
from pipelines.stages.prepare import prepare
from pipelines.stages.request import Listener, Request
from pipelines.stages.summarize import summarize
from pipelines.stages.train import train
from pipelines.stages.workspace import Inputs, Workspace
from transforms.dumps.discover import find_dumps
from transforms.dumps.references import ReferenceSource, read_summaries
from transforms.dumps.series import paths_in
from transforms.storage import files
from transforms.storage.content import content_hash, file_hash

_WITHOUT_REFERENCES = {"stackexchange", "webscope"}
_FILE_ENDINGS = ("jsonl", "csv", "md", "parquet")
_WORK = {PREPARE: "the examples", SUMMARIZE: "the summaries", COMPARE: "the comparison"}


def execute(request: Request, listener: Listener, log: Log) -> Manifest | None:
    """The folder's new manifest, or None if a job that was only submitted will write it."""
    runner = Runner(request.beam, request.workers)
    runner.require_reachable(request.worker_paths())
    # A job on a cluster may outlive its launcher's lock, and an object store has none.
    is_alone = runner.is_local and runner.waits and files.is_local(request.output)
    folder = RunFolder(request.output, "" if is_alone else new_job())
    _require_folder_name(folder)
    inputs = _find_inputs(request, listener)
    require_given_models(request)
    with folder.locked():
        publishing.complete(folder)
        draft = Draft(folder, request.command, request.recorded, request.overwrite)
        workspace = Workspace(request, inputs, draft, runner, listener)
        planned = plan(request, _situation(workspace))
        if request.references or any(dump.has_references for dump in inputs.dumps):
            workarounds.import_nltk_lightly()
        _require_allowed(planned, workspace)
        log.keep_in(folder.log_file)
        workspace.clear_scratch()
        try:
            _run(planned, workspace)
        finally:
            if not runner.may_be_running:
                _clear_up(workspace)
        if runner.waits and not draft.is_published():
            raise CqaError(NO_RESULT)
        return folder.manifest() if runner.waits else None


def _clear_up(workspace: Workspace) -> None:
    workspace.clear_scratch()
    # Publishing that was cut short is completed from the job's own staging.
    if (folder := workspace.draft.folder).job and not publishing.is_interrupted(folder):
        files.remove(folder.own())
    files.remove_if_empty(folder.unfinished())


def _require_folder_name(folder: RunFolder) -> None:
    name = folder.path.rpartition("/")[2]
    ending = name.rpartition(".")[2].lower() if "." in name else ""
    if ending in _FILE_ENDINGS and not files.is_file(folder.manifest_file):
        then = "read out/summaries" if ending == "parquet" else f"`cqa export out {name}`"
        raise CqaError(f"--output names a folder, not a file: give --output out, then {then}")


def _find_inputs(request: Request, listener: Listener) -> Inputs:
    if request.command in ("train", "fit"):
        return Inputs([], ReferenceSource(), [])
    passed_over: list[str] = []
    dumps = find_dumps(request.inputs, request.reading, passed_over.append)
    for cause in passed_over:
        listener.note(f"Passed over: {cause}")
    dumps = in_their_sets(dumps, request.gold) if request.gold else dumps
    systems = {
        name: read_summaries([path for own, path in request.systems if own == name], dumps)
        for name in dict(request.systems)
    }
    return Inputs(dumps, ReferenceSource.named(request.references, dumps), passed_over, systems)


def _situation(workspace: Workspace) -> Situation:
    request, draft, dumps = workspace.request, workspace.draft, workspace.inputs.dumps
    may_score = bool(request.references or {dump.format for dump in dumps} - _WITHOUT_REFERENCES)
    if request.command == "compare" and not may_score:
        raise CqaError("comparing needs references: give --references FILE or best-answer")
    paths = list(dict.fromkeys(path for dump in dumps for path in paths_in(dump)))
    paths += gold_files(request.inputs) if request.command == "fit" else []
    references = request.references
    origin = Origin(
        size=sum(map(files.size_of, paths)),
        hash=content_hash(paths),
        limit=request.limit,
        language=request.language,
        reading=request.reading.of_text(),
        only=str(request.reading.only or ""),
        references=references if references == BEST_ANSWER else _hash_of(references),
    )
    recipe = replace(request.recipe, word_vectors=_hash_of(request.recipe.word_vectors))
    return Situation(origin, may_score, recipe, dict(draft.stages), draft.set_aside, draft.is_whole)


def _hash_of(path: str | None) -> str | None:
    return file_hash(files.absolute(path)) if path else None


def _require_allowed(planned: Plan, workspace: Workspace) -> None:
    """Raises at whatever would stop the plan half way, or lose something."""
    if planned.drop and not workspace.request.overwrite:
        work = ", ".join(dict.fromkeys(map(_described, planned.drop)))
        raise CqaError(
            f"this would drop finished work in {workspace.request.output}: {work}. "
            "Choose another --output, or give --overwrite"
        )
    if len(planned.make) > 1 and not workspace.runner.waits:
        raise CqaError("a template holds one pipeline: use `cqa prepare` or `cqa summarize`")
    workspace.draft.require_room_for([*planned.make, *planned.reuse, *planned.drop])


def _described(stage: Stage) -> str:
    work = f"the model {stage.model}" if stage.model else _WORK[stage.name]
    return f"{work} of `cqa {stage.command}`"


def _run(planned: Plan, workspace: Workspace) -> None:
    draft, listener = workspace.draft, workspace.listener
    resumed = [stage for stage in planned.reuse if stage in draft.set_aside]
    for stage in planned.drop:
        draft.drop(stage)
    for stage in resumed:
        draft.adopt(stage)
    for stage in planned.reuse:
        hint = ", and kept: --overwrite trains it again" * (stage.command == "train")
        listener.note(f"{stage.name}: done before{hint * (workspace.request.command == 'train')}")
    if not any(stage.model or stage.name == FIT for stage in planned.make):
        process.keep_tensorflow_to_one_thread()

    essential = workspace.request.to_train or models_to_learn(workspace.request)[0]
    models, failed = list(planned.models), False
    for stage in (replace(each, overwrites=bool(planned.drop)) for each in planned.make):
        if stage.name == PREPARE:
            prepare(workspace, stage, is_last=workspace.request.command == "prepare")
        elif stage.name == SUMMARIZE:
            summarize(workspace, stage, models)
        elif stage.name == COMPARE:
            compare(workspace, stage, models)
        elif stage.name == FIT:
            fit(workspace, stage)
        elif stage.model in essential or workspace.request.command == "train":
            train(workspace, stage)
        elif failed or (failed := not _train_if_possible(workspace, stage)):
            models.remove(str(stage.model))
    # A pipeline publishes by itself, since nobody may be waiting for it.
    if not planned.make or planned.make[-1].name not in (PREPARE, SUMMARIZE, COMPARE):
        draft.publish(render_report)


def _train_if_possible(workspace: Workspace, stage: Stage) -> bool:
    try:
        train(workspace, stage)
    except TrainingError as error:
        workspace.listener.note(f"Going on without {stage.model} and what follows it: {error}")
        return False
    return True
