"""What a command makes, what it reuses, and what it would have to drop.

A command removes only what it remakes. Whatever else is in its way goes in `Plan.drop`, and the
command runs only with `--overwrite`. Nothing here touches a file.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

from cqa_models.errors import CqaError
from cqa_models.methods import BUILDS_ON, MODELS, with_foundations
from cqa_models.models_folder import NAMES, optional_models, required_models
from cqa_models.settings import Recipe
from cqa_models.training import DEFAULT_BUDGET
from pipelines.run_folder import manifest as names
from pipelines.run_folder.manifest import COMPARE, FIT, PREPARE, SUMMARIZE, Stage
from pipelines.run_folder.origin import Origin
from pipelines.stages.request import Request

# tf.Transform holds what it analyzes in memory, and more threads change the idf little.
VOCABULARY_THREADS = 20_000

_SUPERVISED = "cnn"
_PREPARED = (names.EXAMPLES, names.VOCABULARY)


@dataclass(frozen=True)
class Situation:
    """What a plan depends on, beside the request.

    Attributes:
        origin: The threads that the request names.
        may_score: Whether they may have references.
        recipe: The request's, as a stage records it.
        stages, set_aside, is_whole: The run folder's, as in `Draft`.
    """

    origin: Origin
    may_score: bool
    recipe: Recipe
    stages: Mapping[str, Stage]
    set_aside: Sequence[Stage]
    is_whole: Callable[[Stage, Iterable[str]], bool]


@dataclass
class Plan:
    """The stages to `make`, in order, to `reuse` and to `drop`.

    Attributes:
        models: The run folder's models that summarizing may use, once they are made.
    """

    make: list[Stage] = field(default_factory=list)
    reuse: list[Stage] = field(default_factory=list)
    drop: list[Stage] = field(default_factory=list)
    models: list[str] = field(default_factory=list)


def plan(request: Request, situation: Situation) -> Plan:
    """The plan of one command on one run folder."""
    planner = _Planner(request, situation)
    match request.command:
        case "prepare":
            planner.prepare(replace(situation.origin, sample=request.sample))
        case "train":
            planner.train()
        case "fit":
            planner.add(planner.stage(FIT, situation.origin, [names.FITTED]))
        case _:
            planner.provide_models()
            planner.summarize()
    return planner.plan


def models_to_learn(request: Request) -> tuple[list[str], list[str]]:
    """The models that the request's methods cannot do without, then all that they can use."""
    required = [name for each in request.configurations for name in required_models(each)]
    optional = [name for each in request.configurations for name in optional_models(each)]
    return with_foundations(required), with_foundations([*required, *optional])


class _Planner:
    def __init__(self, request: Request, situation: Situation) -> None:
        self.request, self.situation, self.plan = request, situation, Plan()
        self.stages = situation.stages
        has_length = bool(request.recipe.epochs or request.recipe.steps)
        self.is_requested = has_length or request.command in ("prepare", "train")

    def stage(self, name: str, origin: Origin, parts: Iterable[str]) -> Stage:
        return Stage(name, self.request.command, origin, {part: [] for part in parts})

    def prepare(self, origin: Origin) -> None:
        wanted = replace(self.stage(PREPARE, origin, _PREPARED), requested=self.is_requested)
        has_tables = any(
            stage.origin.has_input_of(origin) and names.REJECTS in stage.parts
            for stage in self.stages.values()
            if stage.name != PREPARE
        )
        if self.request.command == "prepare" and not has_tables:
            wanted.parts[names.REJECTS] = []
        self.add(wanted)

    def train(self) -> None:
        if not (prepared := self.stages.get(PREPARE)) or names.EXAMPLES not in prepared.parts:
            raise CqaError(f"{self.request.output} has no examples: run `cqa prepare` into it")
        for name in with_foundations(self.request.to_train):
            # A foundation that is there already is used as it is.
            there = self.stages.get(f"train-{name}")
            if name in self.request.to_train or not (there and self._is_whole(there)):
                self.add(self._training(name, prepared.origin))

    def provide_models(self) -> None:
        """Decides where summarizing gets its models, and trains those that are missing."""
        request, origin = self.request, self.situation.origin
        if request.configurations[0].models:
            return
        required, usable = models_to_learn(request)
        weighs_terms = any("vocabulary" in optional_models(c) for c in request.configurations)
        there = [name for name in NAMES if self._has_model(name)]
        if request.command == "run" or (request.command == "compare" and self._lacks(required)):
            self._learn(usable, weighs_terms)
            self.plan.models = [*usable, "salience", *["vocabulary"] * weighs_terms]
        # tf-idf can do without a vocabulary, so takes the folder's only if it is this input's.
        elif required or (
            weighs_terms and PREPARE in self.stages
            and self.stages[PREPARE].origin.has_threads_of(origin)
        ):  # fmt: skip
            self.plan.models = there

    def summarize(self) -> None:
        name = COMPARE if self.request.command == "compare" else SUMMARIZE
        parts = [names.SUMMARIES, names.SAMPLE] if name == SUMMARIZE else []
        parts += [names.TABLES] if name == COMPARE else []
        parts += [names.SCORES, names.PLOTS, names.REJECTS]
        self.add(self.stage(name, self.situation.origin, parts))

    def add(self, wanted: Stage) -> None:
        """Plans to reuse the folder's stage of that name if it will do, or else to make it."""
        there = self.stages.get(wanted.name)
        if there and self._will_do(there, wanted):
            self.plan.reuse.append(there)
            return
        if wanted.model and self.stages.get(PREPARE) in self.plan.reuse:
            wanted = replace(wanted, origin=self.stages[PREPARE].origin)
        in_the_way = [stage for stage in self.stages.values() if self._displaces(wanted, stage)]
        aside = [stage for stage in self.situation.set_aside if stage.name == wanted.name]
        if aside and self._will_do(aside[0], wanted):
            self.plan.reuse += aside
        else:
            self.plan.make.append(wanted)
            in_the_way += [stage for stage in aside if stage.model]
        self.plan.drop += [stage for stage in in_the_way if stage not in self.plan.drop]

    def _lacks(self, required: list[str]) -> bool:
        """Whether `compare` has to train: it takes other commands' models as they are."""
        is_its_own = all(stage.command == "compare" for stage in self.stages.values())
        is_asked = replace(self.request.recipe, seed=Recipe.seed) != Recipe()
        return bool(required) and (
            is_its_own or is_asked or not all(map(self._has_model, required))
        )

    def _learn(self, models: list[str], needs_vocabulary: bool) -> None:
        sample = self.request.sample or (None if self.is_requested else VOCABULARY_THREADS)
        origin = replace(self.situation.origin, sample=sample)
        # A model that learns from references gets half of them, and is scored on the other half.
        labelled = replace(origin, half=0)
        wanted = [self._training(m, labelled if m == _SUPERVISED else origin) for m in models]
        missing = [
            each.model
            for each in wanted
            if not (each.name in self.stages and self._will_do(self.stages[each.name], each))
        ]
        if missing or needs_vocabulary:
            self.prepare(labelled if _SUPERVISED in missing else origin)
        for each in wanted:
            self.add(each)

    def _training(self, model: str, origin: Origin) -> Stage:
        recipe = self.situation.recipe
        if not self.is_requested:
            recipe = replace(recipe, steps=DEFAULT_BUDGET[model])
        stage = self.stage(f"train-{model}", origin, [f"models/{model}", f"tensorboard/{model}"])
        return replace(stage, recipe=recipe, requested=self.is_requested)

    def _will_do(self, there: Stage, wanted: Stage) -> bool:
        if wanted.name == PREPARE and self.request.command == "prepare":
            is_alike = there.origin == wanted.origin
        elif wanted.name == PREPARE:
            # Examples that the user asked for are not made again for labels that nothing reads.
            can_do_without = there.requested and wanted.origin.half is None
            origin = wanted.origin.unlabelled() if can_do_without else wanted.origin
            is_alike = there.origin.covers(origin)
        else:
            is_alike = wanted.model in MODELS and self._is_model_wanted(there, wanted)
            is_alike = is_alike and not self.request.on_cluster
        return is_alike and self._is_whole(there)

    def _is_model_wanted(self, there: Stage, wanted: Stage) -> bool:
        origin = wanted.origin.unlabelled()
        if there.requested and not wanted.requested:  # However few threads it was given.
            limit, sample, only = there.origin.limit, there.origin.sample, there.origin.only
            origin = replace(origin, limit=limit, sample=sample, only=only)
        elif wanted.model == _SUPERVISED:
            origin = wanted.origin
        if not there.origin.covers(origin):
            return False
        if there.requested and not (self.request.overwrite and wanted.requested):
            return _has_all_that_is_set(there.recipe, self.situation.recipe)
        remade = {stage.model for stage in self.plan.make}
        is_current = not remade & set(BUILDS_ON.get(wanted.model or "", ()))
        return is_current and (there.recipe, there.requested) == (wanted.recipe, wanted.requested)

    def _displaces(self, new: Stage, old: Stage) -> bool:
        """Whether making the new stage would lose the old one, or mix it with another input's."""
        if new.name == old.name and new.name in (SUMMARIZE, COMPARE, FIT):
            return False
        if new.name == old.name:
            return not self._remakes(new, old) and self._is_whole(old)
        if new.name == PREPARE:
            is_affected = old.model or (new.command == "prepare" and old.name != FIT)
            return bool(is_affected) and not new.origin.has_input_of(old.origin)
        if {new.name, old.name} == {SUMMARIZE, COMPARE}:
            takes_its_scores = old.name == COMPARE and self.situation.may_score
            return takes_its_scores or not new.origin.has_threads_of(old.origin)
        return False

    def _remakes(self, new: Stage, old: Stage) -> bool:
        """Whether the new examples or model can stand for the old, so that nothing is lost."""
        if new.command == "compare" and old.command != "compare":
            return False
        if new.name == PREPARE:
            return new.command == "prepare" or not old.requested or new.origin.covers(old.origin)
        if old.requested:  # A cluster trains a model again even if the folder has that very one.
            return (new.recipe, new.origin) == (old.recipe, old.origin)
        return new.origin.has_as_many_as(old.origin)

    def _is_whole(self, stage: Stage) -> bool:
        parts = _PREPARED if stage.name == PREPARE else [f"models/{stage.model}"]
        return self.situation.is_whole(stage, parts)

    def _has_model(self, name: str) -> bool:
        return any(f"models/{name}" in stage.parts for stage in self.stages.values())


def _has_all_that_is_set(recipe: Recipe | None, asked: Recipe) -> bool:
    """Whether the recipe agrees with each option that the user gave."""
    return all(
        getattr(asked, each.name) in (each.default, getattr(recipe, each.name, None))
        for each in fields(Recipe)
    )
