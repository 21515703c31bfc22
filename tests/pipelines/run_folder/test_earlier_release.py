"""What the first release stored, and what its manual showed, still works.

That release is taken from git, and makes the folders itself.
"""

import json
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest

from cqa_models import Summarizer
from transforms import read_threads

RELEASE = "d692e9c"
ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], capture_output=True)
    if archive.returncode:
        pytest.skip("needs the project's git history")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


@pytest.fixture(scope="module")
def old(release, sample, sample_references):
    """A run folder after that release's `run` and `train`."""
    scored = [sample, "--references", sample_references, "--method=mix", "--output=out"]
    commands = [["run", *scored], ["train", "out", "--model=doc2vec", "--epochs=2"]]
    listed = json.dumps(commands, default=str)
    program = f"from pipelines import cli; assert not any(map(cli.run, {listed}))"
    subprocess.run([sys.executable, "-c", program], cwd=release, check=True)
    return release / "out"


@pytest.fixture
def folder(old, tmp_path):
    assert json.loads((old / "run.json").read_text())["format_version"] == 1
    return shutil.copytree(old, tmp_path / "out")


def holds(now, was):
    """Whether all that was there still is. An object may have gained fields."""
    if isinstance(was, dict):
        return all(holds(now[name], each) for name, each in was.items())
    if isinstance(was, list):
        return len(now) == len(was) and all(map(holds, now, was))
    return now == was


def stored(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("[em]*/**/*.*")}


def test_its_models_give_the_summaries_that_they_gave(old, sample, rows):
    summaries = Summarizer("mix", models=old / "models").summarize_threads(read_threads(sample))
    assert [each.text for each in summaries] == [row["summary"] for row in rows(old)]


def test_its_folder_is_shown_and_its_work_reused(cqa, old, folder, sample, rows, manifest):
    assert "[threads/1001]" in cqa("show", folder, "1001").out
    for method in ("doc2vec-sparse", "mix"):
        assert "done before" in cqa("run", sample, "--method", method, "--output", folder).err
    assert stored(folder) == stored(old)
    assert [row["summary"] for row in rows(folder)] == [row["summary"] for row in rows(old)]
    assert manifest(folder)["format_version"] == 2


def test_its_summaries_are_found_and_exported(cqa, old, folder, rows, tmp_path):
    first = rows(old)[0]["sentences"][0]["text"]
    assert first in " ".join(cqa("show", folder, "sticky", "rice").out.split())
    assert "no summary" in cqa("show", folder, "https://example.org/a/1", ok=False).err
    for ending in ("jsonl", "csv", "md"):
        cqa("export", folder, tmp_path / f"s.{ending}")
        assert first in (tmp_path / f"s.{ending}").read_text()


def test_its_results_stay_whole_beside_new_work(cqa, old, folder, rows, manifest):
    assert "--overwrite" in cqa("train", folder, "--model=doc2vec", "--epochs=3", ok=False).err
    cqa("train", folder, "--model=word2vec")
    for name in ("counts", "inputs"):
        assert holds(manifest(folder)[name], manifest(old)[name])
    was, now = (manifest(each)["stages"]["summarize"] for each in (old, folder))
    assert all(holds(now[name], was[name]) for name in ("comparison", "lengths", "parts"))
    assert rows(folder, "scores") == rows(old, "scores")


@pytest.mark.parametrize("end", [0, -1])
def test_a_model_that_it_fitted_still_steers_the_default(end, release, sample, tmp_path):
    threads = read_threads(sample)
    with (gold := tmp_path / "gold.jsonl").open("w") as file:
        for thread in threads:
            answers = [{"sentences": answer.sentences} for answer in thread.answers]
            wanted = "\n".join(answer.sentences[end] for answer in thread.answers)
            print(
                json.dumps({"question": thread.question, "answers": answers, "references": wanted}),
                file=file,
            )
    program = f"""
from cqa_models import Settings; from cqa_models.salience import fit; from pathlib import Path
from transforms import read_threads
fit.fit([(read_threads({str(gold)!r}), 60)], Settings()).save(Path({str(tmp_path)!r}, "salience"))
"""
    subprocess.run([sys.executable, "-c", program], cwd=release, check=True)

    def share_at_that_end(**settings):
        summaries = Summarizer(**settings).summarize_threads(threads)
        ends = {answer.sentences[end] for thread in threads for answer in thread.answers}
        return fmean(sentence.text in ends for each in summaries for sentence in each.sentences)

    assert share_at_that_end(models=tmp_path) > share_at_that_end() + 0.25


def test_what_it_left_unfinished_is_taken_in(cqa, old, sample, manifest, tmp_path):
    stage = manifest(old)["stages"]["train-doc2vec"]
    shutil.copytree(old / "models/doc2vec", tmp_path / ".unfinished/staged/models/doc2vec")
    for part in stage["parts"].keys() - {"models/doc2vec"}:
        shutil.copytree(old / part, tmp_path / ".unfinished/staged" / part)
    (tmp_path / ".unfinished/stages").mkdir()
    (tmp_path / ".unfinished/stages/train-doc2vec.json").write_text(json.dumps(stage))
    cqa("summarize", sample, "--method=doc2vec-sparse", "--output", tmp_path)
    assert (tmp_path / "models/doc2vec/model.json").is_file()


def test_every_name_that_its_manual_shows_still_imports(release):
    manual = "".join(page.read_text() for page in [*release.glob("docs/*"), release / "README.md"])
    names = set(re.findall(r"`(cqa_models(?:\.\w+)+)`", manual))
    for module, listed in re.findall(r"^from (\w+) import (.*)", manual, re.M):
        names.update(f"{module}.{name}" for name in listed.split(", "))
    assert len(names) >= 8
    for name in [*names, "cqa_models.Answer"]:
        assert pkgutil.resolve_name(name)
