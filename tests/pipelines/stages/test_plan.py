"""Plans, as plain values."""

from dataclasses import replace

import pytest

from cqa_models.settings import Recipe, Settings
from pipelines.run_folder.origin import Origin
from pipelines.stages.plan import Situation, plan
from pipelines.stages.request import Request

A, B = Origin(100, "a"), Origin(100, "b")
TRIAL, HELD_OUT = replace(A, limit=5), replace(A, references="best-answer")
LABELLED = replace(A, references="a file")


def step(command, origin=A, method="ae", overwrite=False, **recipe):
    configurations = () if command in ("prepare", "train") else (Settings(method),)
    to_train = ("ae",) * (command == "train")
    request = Request(command, "out", configurations=configurations, to_train=to_train)
    return replace(request, recipe=Recipe(**recipe), overwrite=overwrite), origin


def last_plan(steps):
    """The names of what the last step makes and drops, after the others have been carried out."""
    stages = {}
    for request, origin in steps:
        may_score = bool(origin.references)
        planned = plan(
            request, Situation(origin, may_score, request.recipe, stages, [], always_whole)
        )
        stages = {name: each for name, each in stages.items() if each not in planned.drop}
        for each in planned.make:
            made_from = stages["prepare"].origin if each.model else each.origin
            stages[each.name] = replace(each, origin=replace(made_from, questions=50))
    return [
        " ".join(each.name for each in planned.make),
        " ".join(sorted(e.name for e in planned.drop)),
    ]


def always_whole(stage, parts):
    return True


ALL = "prepare train-ae summarize"
BY_HAND = [step("prepare"), step("train", epochs=9)]


@pytest.mark.parametrize(
    ("steps", "makes", "drops"),
    [
        ([step("run")], ALL, ""),
        ([step("run"), step("run")], "summarize", ""),
        ([step("run"), step("run", TRIAL)], "summarize", ""),
        ([step("run", TRIAL), step("run")], ALL, ""),
        ([step("run"), step("run", seed=1)], "train-ae summarize", ""),
        ([step("run"), step("run", TRIAL, seed=1)], "train-ae summarize", ""),
        ([step("run"), step("run", HELD_OUT)], ALL, ""),
        ([step("run"), step("run", LABELLED)], "summarize", ""),
        ([step("run"), step("run", B)], ALL, "train-ae"),
        ([step("run"), step("run", B, "lead")], "summarize", ""),
        ([step("run"), step("summarize", B)], "summarize", ""),
        ([step("run"), step("prepare", B)], "prepare", "summarize train-ae"),
        ([step("run"), step("train")], "train-ae", ""),
        ([step("run"), step("compare", HELD_OUT)], "compare", ""),
        (
            [step("run"), step("compare", LABELLED, epochs=2)],
            "prepare train-ae compare",
            "prepare train-ae",
        ),
        ([step("run", epochs=2), step("run")], "summarize", ""),
        ([step("run", steps=2), step("run", steps=2)], "summarize", ""),
        ([step("run", steps=2), step("run", steps=3)], "train-ae summarize", "train-ae"),
        ([*BY_HAND, step("run")], "summarize", ""),
        ([*BY_HAND, step("run", overwrite=True)], "summarize", ""),
        ([*BY_HAND, step("run", LABELLED, "mix")], "train-word2vec train-lstm-ae summarize", ""),
        ([*BY_HAND, step("run", HELD_OUT)], ALL, "train-ae"),
        ([*BY_HAND, step("run", name="paper")], "train-ae summarize", "train-ae"),
        ([*BY_HAND, step("train")], "", ""),
        ([*BY_HAND, step("train", overwrite=True)], "train-ae", "train-ae"),
        ([*BY_HAND, step("prepare", TRIAL)], "prepare", ""),
        (
            [step("prepare", TRIAL), step("train"), step("prepare"), step("train")],
            "train-ae",
            "train-ae",
        ),
        ([step("summarize", method="lead"), step("compare", B, "lead")], "compare", "summarize"),
        ([step("compare", HELD_OUT, "lead"), step("summarize", method="lead")], "summarize", ""),
        ([step("compare", HELD_OUT, "lead"), step("summarize", B, "lead")], "summarize", "compare"),
    ],
)
def test_a_command_removes_only_what_it_remakes(steps, makes, drops):
    assert last_plan(steps) == [makes, drops]


def test_the_model_that_needs_references_is_trained_before_those_that_take_hours():
    training = replace(step("train")[0], to_train=("ae", "lstm-ae", "cnn"))
    makes, _ = last_plan([step("prepare"), (training, A)])
    assert makes == "train-word2vec train-cnn train-ae train-lstm-ae"
