"""The PTransforms, as a user would chain them."""

import json
from collections import Counter
from functools import partial

import apache_beam as beam
import pandas as pd
import pytest
from apache_beam.metrics import MetricsFilter

from cqa_models import Summarizer
from cqa_models.rouge import References
from pipelines.cli.demo import SAMPLE
from transforms import (
    ReadThreads,
    ScoreSummaries,
    Summarize,
    WriteScores,
    WriteSummaries,
    read,
    read_threads,
)
from transforms.dumps.scan import plan_scans


def summarize(source, folder, limit=None):
    with beam.Pipeline("FnApiRunner") as pipeline:
        threads = pipeline | ReadThreads(source, references="best-answer", limit=limit)
        summaries = threads | Summarize(words=40)
        _ = summaries | WriteSummaries(folder / "summaries")
        _ = summaries | ScoreSummaries() | WriteScores(folder / "scores")
    return (pd.read_parquet(folder / name).set_index("id") for name in ("summaries", "scores"))


def test_beam_and_the_plain_functions_agree(tmp_path):
    summaries, scores = summarize(SAMPLE / "threads.xml", tmp_path / "odd [name]")
    threads = [thread.with_best_held_out() for thread in read_threads(SAMPLE / "threads.xml")]
    plain = Summarizer(words=40).summarize_threads(threads)
    assert summaries.summary.to_dict() == {each.thread.id: each.text for each in plain}
    assert scores.rouge2_f.to_dict() == {
        each.thread.id: References(each.thread.references).score(each.text)["rouge2_f"]
        for each in plain
        if each.thread.references
    }
    assert len(scores) == 34


def test_a_second_run_leaves_none_of_the_first_runs_rows(tmp_path):
    list(summarize(SAMPLE / "threads.xml", tmp_path))
    summaries, _ = summarize(SAMPLE / "threads.xml", tmp_path, limit=2)
    assert sorted(summaries.index) == ["1001", "1002"]


@pytest.mark.parametrize("limit", [1, 2])
def test_a_trial_has_all_the_answers_of_its_first_questions(limit, cases, tmp_path):
    with beam.Pipeline("FnApiRunner") as pipeline:
        threads = pipeline | ReadThreads(cases / "stackexchange", limit=limit)
        _ = threads | Summarize("lead") | WriteSummaries(tmp_path)
    written = pd.read_parquet(tmp_path).set_index("id")
    assert sorted(written.index) == ["1", "5"][:limit]
    assert {each["answer_id"] for each in written.sentences["1"]} == {"2", "7"}


@pytest.mark.parametrize("source", [None, "doors"])
def test_a_record_without_an_id_never_takes_that_of_another(source, tmp_path):
    # Long enough for several partitions. Record 1 has no id, record 2 has the id 1, and so on.
    rows = [{"source": source, "question": "Why?", "answers": ["Oil it. " * 4000]}] * 80
    rows[1::2] = [{**row, "id": n} for n, row in enumerate(rows[1::2], 1)]
    (path := tmp_path / "threads.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with beam.Pipeline("FnApiRunner") as pipeline:
        _ = pipeline | ReadThreads(path) | Summarize("lead") | WriteSummaries(tmp_path / "out")
    numbered = [f"0+{n}" if n <= 40 else str(n) for n in range(1, 80, 2)]
    wanted = [*map(str, range(1, 41)), *numbered]
    assert sorted(pd.read_parquet(tmp_path / "out").id) == sorted(wanted)


def test_reading_leaves_no_copy_of_the_dump(tmp_path):
    with beam.Pipeline("FnApiRunner") as pipeline:
        threads = pipeline | ReadThreads(SAMPLE / "threads.xml", scratch=tmp_path / "scratch")
        _ = threads | Summarize("lead") | WriteSummaries(tmp_path / "out")
    assert len(pd.read_parquet(tmp_path / "out")) == 36
    assert list((tmp_path / "scratch").iterdir()) == []


def test_counts_and_skips_reach_beams_metrics(tmp_path):
    answers = [["Oil it."], ["Wax it."], [], ["Shut it."]]
    rows = [{"question": "Why?", "answers": each, "score": n} for n, each in enumerate(answers)]
    (dump := tmp_path / "a.jsonl").write_text("\n".join([*map(json.dumps, rows), "{oops"]))
    pipeline = beam.Pipeline("FnApiRunner")
    _ = pipeline | ReadThreads(dump, min_score=1) | Summarize()
    counters = pipeline.run().metrics().query(MetricsFilter().with_namespace("cqa"))["counters"]
    totals = Counter()
    for each in counters:
        totals[each.key.metric.name] += each.result
    assert totals == {
        "records": 5,
        "threads": 3,
        "summarized": 2,
        "rejected": 1,
        "skipped": 2,
        "skipped_low_score": 1,
        "skipped_no_answers": 1,
    }


def test_a_trials_ids_are_in_the_job_graph_once_however_many_spans_there_are(monkeypatch, tmp_path):
    rows = "".join(f'<row Id="{n * 7919}" PostTypeId="1" Title="Why?" />' for n in range(1, 2001))
    (dump := tmp_path / "Posts.xml").write_text(f"<posts>{rows}</posts>")

    def graph_bytes(span_bytes):
        monkeypatch.setattr(read, "plan_scans", partial(plan_scans, span_bytes=span_bytes))
        _ = (pipeline := beam.Pipeline("FnApiRunner")) | ReadThreads(dump, limit=2000)
        return pipeline.to_runner_api().ByteSize()

    assert graph_bytes(1000) < 1.2 * graph_bytes(1 << 20)
