"""The commands, end to end."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from apache_beam.runners.portability.fn_api_runner import FnApiRunner

from cqa_models import Summarizer
from transforms import read_threads

CASES = Path(__file__).parents[1] / "cases"
GOOD = json.dumps({"question": "Why?", "answers": ["Because the yeast is dead."]})


@pytest.mark.parametrize("case", ["webscope.xml", "stackexchange/Posts.xml"])
def test_the_cases_give_their_expected_sentences(case, cqa, rows, tmp_path):
    cqa("summarize", CASES / case, "--output", tmp_path, "--method", "lead", "--words", 10000)
    found = {row["id"]: sorted(row["summary"].split("\n")) for row in rows(tmp_path)}
    wanted = json.loads((CASES / "expected.json").read_text())[case]
    assert found == {id: sorted(sentences) for id, sentences in wanted.items()}


def test_every_thread_is_counted_under_its_fate(cqa, manifest, tmp_path):
    code = json.dumps({"question": "How?", "answers": ["```\nx = 1\n```"]})
    unanswered = json.dumps({"question": "Who?", "answers": []})
    (tmp_path / "in.jsonl").write_text("\n".join([GOOD, code, "{oops", unanswered]))
    inputs = tmp_path / "in.jsonl", CASES / "stackexchange"
    said = cqa("summarize", *inputs, "--method=lead", "--output", tmp_path / "o")
    assert manifest(tmp_path / "o")["counts"] == {
        "read": 8,
        "summarized": 3,
        "rejected": 1,
        "skipped": {"no_answers": 2, "no_prose": 1, "no_question": 1},
        "ignored_records": {"deleted_post": 1, "other_post_type": 1},
        "scored": 0,
        "cut_off": 0,
    }
    (reject,) = pd.read_parquet(tmp_path / "o/rejects").itertuples()
    assert (reject.file, reject.place) == (str(tmp_path / "in.jsonl"), "line 3")
    assert "Skipped 1: the answers are empty, or code" in said.out
    assert said.err == ""


def test_the_command_and_python_agree(cqa, sample, rows, tmp_path):
    cqa("summarize", sample, "--output", tmp_path, "--sentences", 3)
    summarizer = Summarizer(sentences=3)
    alone = [summarizer.summarize(t.question, t.answers, t.body).text for t in read_threads(sample)]
    assert [row["summary"] for row in rows(tmp_path)] == alone


def test_a_thread_with_references_and_no_summary_scores_zero(cqa, rows, tmp_path):
    (tmp_path / "refs").write_text('{"id": 104, "references": ["Nobody knows."]}')
    output = tmp_path / "o"
    cqa("summarize", CASES / "webscope.xml", "--output", output, "--references", tmp_path / "refs")
    assert [(row["id"], row["rouge1_f"]) for row in rows(output, "scores")] == [("104", 0)]


def test_a_best_answer_held_out_is_not_in_the_summary(cqa, rows, tmp_path):
    cqa("summarize", CASES / "webscope.xml", "--output", tmp_path, "--references", "best-answer")
    assert [row["id"] for row in rows(tmp_path, "scores")] == ["101", "102"]
    assert [row["id"] for row in rows(tmp_path)] == ["101", "102", "103"]
    assert not any("yeast" in row["summary"] or "Oil" in row["summary"] for row in rows(tmp_path))


@pytest.mark.parametrize(
    ("content", "words", "cause"),
    [
        (None, [], "no such file"),
        ("", [], "is empty"),
        ("<posts></posts>", [], "holds no threads"),
        (f"{GOOD}\n{{oops\n{{oops", [], "most records were rejected (2 of 3)"),
        (GOOD, ["--metod", "lead"], "did you mean --method?"),
        (GOOD, ["--method", "laed"], "did you mean lead?"),
        (GOOD, ["--runer", "x"], "did you mean --runner?"),
        (GOOD, ["--runner", "DaskRunner"], "wrong results"),
        (GOOD, ["--method", "mix"], "needs a trained lstm-ae model"),
        (GOOD, ["--models", "nowhere"], "no such file or folder"),
        (GOOD, ["--words", "-1"], "words must be at least 1"),
        (GOOD, ["--references", "nowhere"], "no such references file"),
    ],
)
def test_bad_input_ends_with_one_line_and_no_result(content, words, cause, cqa, tmp_path):
    if content is not None:
        (tmp_path / "in").write_text(content)
    said = cqa("summarize", tmp_path / "in", "--output", tmp_path / "o", *words, ok=False)
    assert cause in said.err
    assert said.err.count("\n") == 1
    assert not (tmp_path / "o/run.json").exists()


def test_show_prints_text_as_text_with_its_code(cqa, tmp_path):
    answer = "Clear the \x1b[2Jcache \u202eof your shell with this command:\n```\nhash \x07-r\n```"
    (tmp_path / "in").write_text(json.dumps({"id": "a", "question": "How?", "answers": [answer]}))
    cqa("summarize", tmp_path / "in", "--output", tmp_path / "o")
    assert cqa("show", tmp_path / "o", "a").out.splitlines()[:3] == [
        "[in/a] How?",
        "  Clear the [2Jcache of your shell with this command:",
        "    │ hash -r",
    ]
    assert (
        "no summary with the id, address or words 'b'"
        in cqa("show", tmp_path / "o", "b", ok=False).err
    )


def test_compare_sweeps_and_always_has_the_yardsticks(
    cqa, sample, sample_references, rows, tmp_path
):
    words = [sample, "--references", sample_references, "--words", 50, "--method", "tfidf"]
    said = cqa("compare", *words, "--kappa", "0.1,0.9", "--output", tmp_path / "all")
    cqa("summarize", *words, "--kappa", 0.9, "--output", tmp_path / "one")
    scores = [row | {"set": None} for row in rows(tmp_path / "all", "scores")]
    ways = {(row["method"], row["kappa"]) for row in scores}
    assert ways == {("tfidf", 0.1), ("tfidf", 0.9), ("lead", None), ("random", None)}
    assert [row for row in scores if row["kappa"] == 0.9] == rows(tmp_path / "one", "scores")
    assert "p against the best" in said.out
    assert (tmp_path / "all/plots/kappa.png").read_bytes().startswith(b"\x89PNG")


def test_compare_gives_every_method_the_same_limit(cqa, sample, sample_references, rows, tmp_path):
    words = [sample, "--references", sample_references, "--method=salience", "--output"]
    cqa("compare", *words, tmp_path / "all")
    cqa("summarize", *words, tmp_path / "one", "--words=250")
    scores = [row for row in rows(tmp_path / "all", "scores") if row["method"] == "salience"]
    scores = [row | {"set": None} for row in scores]
    assert scores == rows(tmp_path / "one", "scores")


def test_fit_learns_from_labels_and_not_from_what_is_held_out(cqa, tmp_path):
    thread = {"question": "Why does it squeak?", "answers": ["Oil the pin.", "Wax the frame."]}
    sentences = [{"answer_id": n, "text": text} for n, text in enumerate(thread["answers"], 1)]
    labels = [
        {
            "source": site,
            "id": 1,
            "sentences": sentences,
            "points": [[n]],
            "noise": [1 - n],
            "leans": [],
        }
        for n, site in enumerate("ab")
    ]
    (tmp_path / "labels").write_text("\n".join(map(json.dumps, labels)))
    for site in "ab":
        (tmp_path / f"{site}.jsonl").write_text(json.dumps(thread))
    for held_out, wanted in zip("ba", thread["answers"], strict=True):
        words = [
            "--labels",
            tmp_path / "labels",
            "--hold-out",
            held_out,
            "--output",
            tmp_path / "o",
        ]
        cqa("fit", tmp_path / "a.jsonl", tmp_path / "b.jsonl", *words)
        assert Summarizer(models=tmp_path / "o").summarize(*thread.values()).text == wanted
    assert "no source c" in cqa("fit", tmp_path / "a.jsonl", *words, "--hold-out=c", ok=False).err


def test_fit_gives_weights_that_summarize_uses(cqa, sample, sample_references, rows, tmp_path):
    with (tmp_path / "gold.jsonl").open("w") as file:
        for thread in read_threads(sample):
            answers = ["\n".join(answer.sentences) for answer in thread.answers]
            endings = "\n".join(answer.sentences[-1] for answer in thread.answers)
            row = {"question": thread.question, "answers": answers, "references": [endings]}
            print(json.dumps(row), file=file)
    assert (
        "cross-validated" in cqa("fit", f"{tmp_path}/gold.jsonl:60", "--output", tmp_path / "f").out
    )

    def mean_position(*words):
        cqa("summarize", sample, "--output", tmp_path / "o", "--sentences", 2, *words)
        return pd.DataFrame(
            s for row in rows(tmp_path / "o") for s in row["sentences"]
        ).position.mean()

    assert mean_position("--models", tmp_path / "f/models") > mean_position()
    words = [tmp_path / "gold.jsonl", "--models", tmp_path / "f", "--output", tmp_path / "c"]
    assert "fitted to 36 of these threads" in cqa("compare", *words).out


@pytest.mark.parametrize(
    ("words", "absent"),
    [(["--help"], "apache_beam numpy tensorflow"), (["summarize", "SAMPLE"], "tensorflow")],
)
def test_light_commands_import_nothing_heavy(words, absent, sample, tmp_path):
    words = [str(sample) if word == "SAMPLE" else word for word in [*words, "--output", "out"]]
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules));"
        "from pipelines.cli import main; main()"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, *words], cwd=tmp_path)
    imported = set(printed.decode().splitlines()[-1].split())
    assert "pipelines.cli" in imported
    assert not imported & set(absent.split())


def test_a_real_site_gets_a_summary_for_each_answered_question(cqa, real_data, rows, tmp_path):
    cqa("summarize", real_data / "stackexchange/beer", "--output", tmp_path)
    summaries = rows(tmp_path)
    assert len(summaries) == 987
    assert all(len(row["summary"].split()) > 0 and row["words"] <= 80 for row in summaries)
    assert not any(row["summary"].endswith(":") for row in summaries)


@pytest.mark.parametrize("command", ["prepare", "summarize", "compare"])
def test_threads_stream_from_their_partition_to_their_files(
    command, cqa, sample, monkeypatch, tmp_path
):
    """The local runner holds in memory all that passes from one fused stage to another."""
    stages = []
    monkeypatch.setattr(FnApiRunner, "run_stages", lambda _, __, fused: stages.extend(fused))
    options = ["--references", "best-answer", "--template_location", "unused"]
    cqa(command, sample, "--output", tmp_path, *options)
    steps = [{step.unique_name for step in stage.transforms} for stage in stages]
    (fused,) = [names for names in steps if any(n.startswith("ReadThreads/Join") for n in names)]
    for last in ("Write examples" if command == "prepare" else "_WriteShard", "Count0"):
        assert any(last in name for name in fused)
