"""Commands on one folder, with a failure or a retry at any file operation.

The object store here is a real Beam file system over a local folder. Like S3's and GCS's, its
rename is a copy and then a delete, and it has no lock.
"""

import errno
import io
import itertools
import json
import os
import random
import shutil
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
from apache_beam.io.filesystem import FileMetadata
from apache_beam.io.localfilesystem import LocalFileSystem

from pipelines.run_folder import publishing
from pipelines.stages import finish
from transforms import write
from transforms.storage import files, shards


def on_disk(path):
    return Path(str(path).removeprefix("store:/"))


class Faults:
    """Counts file operations, and fails from the chosen one on."""

    left = None
    error = None
    is_lasting = True

    @classmethod
    def step(cls):
        if cls.left is None:
            return
        cls.left -= 1
        if cls.left == -1 or (cls.left < 0 and cls.is_lasting):
            raise cls.error


class Upload(io.BytesIO):
    def __init__(self, path):
        super().__init__()
        self._path = path

    def close(self):
        if not self.closed:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(self.getvalue())
        super().close()


class Store(LocalFileSystem):
    @classmethod
    def scheme(cls):
        return "store"

    def has_dirs(self):
        return False

    def _list(self, prefix):
        found = on_disk(prefix.rpartition("/")[0]).rglob("*")
        return [self.metadata(f"store:/{path}") for path in found if path.is_file()]

    def metadata(self, path):
        return FileMetadata(path, on_disk(path).stat().st_size)

    def exists(self, path):
        return on_disk(path).is_file()

    def open(self, path, *args, **kwargs):
        return on_disk(path).open("rb")

    def create(self, path, *args, **kwargs):
        return Upload(on_disk(path))

    def delete(self, paths):
        for path in paths:
            Faults.step()
            on_disk(path).unlink()

    def rename(self, sources, targets):
        for source, target in zip(sources, targets, strict=True):
            Faults.step()
            on_disk(target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(on_disk(source), on_disk(target))
        self.delete(sources)


@contextmanager
def failing(after, how):
    """`full` is a disk that stays full. `ctrl-c` and `retry` fail once, and the last steps of the
    job are then repeated for `retry`, as Dataflow and Flink would.
    """

    def counted(function):
        def call(*args, **kwargs):
            Faults.step()
            return function(*args, **kwargs)

        return call

    def retried(function):
        def call(*args, **kwargs):
            try:
                return function(*args, **kwargs)
            except OSError:
                return function(*args, **kwargs)

        return call

    Faults.left, Faults.is_lasting = after, how == "full"
    Faults.error = KeyboardInterrupt() if how == "ctrl-c" else OSError(errno.ENOSPC, "No space")
    with pytest.MonkeyPatch.context() as patch:
        for module, name in [(files, "create_file"), (files, "remove"), (os, "replace")]:
            patch.setattr(module, name, counted(getattr(module, name)))
        if how == "retry":
            patch.setattr(
                finish._Finish, "process", with_signature(retried, finish._Finish.process)
            )
            patch.setattr(write, "reveal", retried(shards.reveal))
        try:
            yield lambda: Faults.left < 0
        finally:
            Faults.left = None


def with_signature(wrap, process):
    """Beam reads a `DoFn`'s parameters."""
    wrapped = wrap(process)
    return lambda self, outcome, records, questions, **paths: wrapped(
        self, outcome, records, questions, **paths
    )


@pytest.fixture(scope="module", autouse=True)
def several_shards():
    """Each bundle's rows go to shards of three, so that a table can be half moved."""
    process = write._WriteShard.process

    def three_a_shard(self, row):
        process(self, row)
        if len(self._shard._rows) == 3:
            shard, self._shard = self._shard, None
            yield shard.close()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(write._WriteShard, "process", three_a_shard)
        yield


@pytest.fixture(scope="module")
def dumps(tmp_path_factory):
    """Two inputs, of nine and of eight threads and a reject each."""
    folder = tmp_path_factory.mktemp("dumps")
    for name, count in {"a": 9, "b": 8}.items():
        answers = [f"Oil the {name} hinge well. Then wipe the hinge dry.", "Oil helps a dry door."]
        thread = {"question": "Why does a door squeak?", "answers": answers}
        lines = [json.dumps({**thread, "references": ["Oil it."] * (name == "a")})] * count
        (folder / f"{name}.jsonl").write_text("\n".join([*lines, "{oops"]))
    return {name: folder / f"{name}.jsonl" for name in "ab"}


@pytest.fixture(params=["disk", "store"])
def place(request):
    """The options that name a folder as the output."""

    def options(folder):
        if request.param == "disk":
            return [folder]
        return [f"store:/{folder}", "--scratch", folder.with_name(f"{folder.name}-scratch")]

    return options


def checked_result(folder):
    """The manifest, if there is one. Its tables hold each of its rows once, from one input."""
    if not (folder / "run.json").exists():
        return None
    manifest = json.loads((folder / "run.json").read_text())
    stages = manifest["stages"]
    listed = {
        file for stage in stages.values() for part in stage["parts"].values() for file in part
    }
    there = {str(path.relative_to(folder)) for path in folder.glob("[!.]*/**/*") if path.is_file()}
    assert there == listed - {"sample.json"}
    sources = {each["source"] for each in manifest["inputs"]}
    if "summarize" in stages:
        table = pd.read_parquet(folder / "summaries")
        assert len(table) == table.id.nunique() == manifest["counts"]["summarized"]
        assert set(table.source) == sources
    if any(file.startswith("scores") for file in listed):
        table = pd.read_parquet(folder / "scores")
        assert not table.duplicated(["id", "method"]).any()
        assert set(table.source) == sources
    if "summarize" in stages or "compare" in stages:
        rejected = [Path(file).stem for file in pd.read_parquet(folder / "rejects").file]
        assert rejected == [*sources] * manifest["counts"]["rejected"]
    return manifest


@pytest.mark.parametrize("how", ["full", "retry"])
def test_a_failure_at_each_step_of_publishing_only_delays_the_result(
    how, cqa, dumps, place, monkeypatch, tmp_path
):
    cqa("summarize", dumps["a"], "--output", *place(first := tmp_path / "first"))
    steps = []
    with monkeypatch.context() as patch:  # The job is run once, and its last step many times.
        patch.setattr(finish._Finish, "process", lambda *a, **k: steps.append((a, k)))
        patch.setattr(files, "remove", lambda path: None)
        said = cqa("summarize", dumps["b"], "--output", *place(first), ok=False)
    assert "without a result" in said.err
    assert not said.out
    ((step, *arguments), paths), *_ = steps
    before = shutil.copytree(first, tmp_path / "before")

    seen = set()
    for after in itertools.count():
        shutil.rmtree(first)
        shutil.copytree(before, first)
        with failing(after, how) as has_failed:
            try:
                finish._Finish.process(step, *arguments, **paths)
            except OSError:
                assert how == "full"
            if not has_failed():
                break
        seen.add((checked_result(first) or {}).get("counts", {}).get("summarized"))
        publishing.complete(step.draft.folder)
        assert checked_result(first)
    assert seen == ({9, None, 8} if how == "full" else {8})


@pytest.mark.parametrize("fault", ["late", "missing", "short", "missing in the journal"])
def test_exactly_the_committed_shards_are_published(fault, cqa, dumps, monkeypatch, tmp_path):
    cqa("summarize", dumps["b"], "--output", tmp_path)
    module, name = (publishing, "_replace") if "journal" in fault else (finish, "_require_rows")
    step = getattr(module, name)

    def tampered(*args):
        staged = list(tmp_path.glob(".unfinished/staged/summaries/part*"))
        if fault == "late":
            for name in ("part", "_part"):
                shutil.copy(staged[0], staged[0].with_name(f"{name}-{'0' * 32}.parquet"))
        elif fault == "short":
            pd.read_parquet(staged[0])[:0].to_parquet(staged[0])
        elif len(staged) == 3:
            staged[0].unlink()
        return step(*args)

    with monkeypatch.context() as patch:
        patch.setattr(module, name, tampered)
        said = cqa("summarize", dumps["a"], "--output", tmp_path, ok=fault == "late").err
    counts = checked_result(tmp_path)["counts"]
    if "journal" not in fault:
        assert counts["summarized"] == (9 if fault == "late" else 8)
    assert {"late": "", "short": "of 9 rows"}.get(fault, "is missing") in said
    cqa("summarize", dumps["a"], "--output", tmp_path)


def trained_models(folder):
    """The whole models in the folder, published or not: their weights, by their stage's start."""
    described = [json.loads(path.read_text()) for path in folder.glob(".unfinished/stages/*.json")]
    for path in [folder / "run.json", folder / ".unfinished/journal.json"]:
        stored = json.loads(path.read_text()) if path.exists() else {}
        described += stored.get("manifest", stored).get("stages", {}).values()
    return [stage for stage in described if stage["name"].startswith("train-")]


def weights_in(folder):
    places = ["models", ".unfinished/staged/models"]
    return {path.read_bytes() for each in places for path in folder.glob(f"{each}/*2vec/*.safet*")}


@pytest.mark.parametrize("seed", range(2))
def test_random_commands_lose_no_model_and_no_row(seed, cqa, dumps, place, tmp_path):
    choose, folder = random.Random(f"{seed} {len(place(tmp_path))}"), tmp_path / "out"
    output = place(folder)
    cqa("run", dumps["a"], "--method=word2vec", "--output", *output)
    for _ in range(int(os.environ.get("CQA_TEST_STEPS", 12))):
        dump = dumps[choose.choice("aab")]
        words = choose.choice(
            [
                ["summarize", dump, "--method", choose.choice(["lead", "word2vec"]), "--output"],
                ["compare", dumps["a"], "--method=lead", "--output"],
                ["prepare", dump, "--output"],
                ["run", dump, "--method", choose.choice(["lead", "word2vec"]), "--output"],
                ["run", dump, "--method=doc2vec-sparse", "--limit=8", "--output"],
                ["train", "--model=word2vec", f"--epochs={choose.randint(1, 2)}"],
                ["train", "--model=doc2vec"],
            ]
        )
        words += [*output, *["--overwrite"] * (choose.random() < 0.2)]
        models, weights = trained_models(folder), weights_in(folder)
        with failing(choose.randrange(60), choose.choice(["full", "ctrl-c", "retry"])):
            cqa(*words, ok=None)
        checked_result(folder)

        # The next command works, or is refused for a reason that names the way out.
        said = cqa("summarize", dump, "--method=lead", "--output", *output, ok=None)
        assert said.status == 0 or "the comparison of `cqa compare`. Choose" in said.err
        assert checked_result(folder)
        if "--overwrite" not in words:
            after = trained_models(folder)
            for model in models:
                is_remade = words[0] in ("run", "train") and not model["requested"]
                kept = [each for each in after if each["name"] == model["name"]]
                same = [each for each in kept if each["started"] == model["started"]]
                assert same or (is_remade and kept), words
                assert same or kept[0]["origin"]["hash"] == model["origin"]["hash"]
            if words[0] not in ("run", "train"):
                assert weights_in(folder) >= weights
