"""Comparing systems for a paper. All text here is invented."""

import json
from dataclasses import dataclass

import apache_beam as beam
import numpy as np
import pandas as pd
import pytest
from apache_beam.testing.util import assert_that, equal_to

from cqa_models import Answer, CqaError, Summarizer, Thread
from pipelines.report.plots import curve_of
from pipelines.run_folder.manifest import ConfigurationScores
from transforms import Summarize

ANSWERS = ["Oil the pin. Then wipe it well.", "Wax is dry."]


def write(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def gold(path, count):
    row = {"question": "Why squeaks?", "answers": ANSWERS, "references": ["Oil the pin."]}
    return write(path, [row | {"id": id} for id in range(count)])


def table(folder, name):
    return pd.read_csv(
        folder / f"tables/rouge-{name}.csv", index_col="method", keep_default_na=False
    )


def test_another_system_is_scored_beside_ours_with_its_flaws_counted(cqa, tmp_path):
    rows = [{"id": 0, "summary": "Oil the pin."}, {"id": "1", "summary": "Oil the pin. " * 3}]
    system = f"big_lm={write(tmp_path / 'lm.jsonl', rows)}"
    said = cqa(
        "compare",
        f"{gold(tmp_path / 'g.jsonl', 4)}:5",
        "--system",
        system,
        "--output",
        out := tmp_path / "o",
    ).out
    assert "2 missing, scored 0; 1 over the limit" in said
    assert table(out, "g").rouge1_f["big_lm"] == pytest.approx((1 + 0.5) / 4)
    assert r"big\_lm$^{1}$" in (out / "tables/rouge-g.tex").read_text()
    kept = pd.read_parquet(out / "scores").set_index(["method", "id"]).summary
    assert (kept["big_lm", "0"], kept["best-answer", "3"][:12]) == ("Oil the pin.", "Oil the pin.")
    words = ["compare", tmp_path / "g.jsonl", "--output", out, "--system"]
    assert "name of a method" in cqa(*words, system.replace("big_lm=", "lead="), ok=False).err
    assert "needs the fields id and summary" in cqa(*words, f"x={tmp_path}/g.jsonl", ok=False).err


def test_each_gold_set_has_its_own_limit_table_plots_and_statistics(cqa, tmp_path):
    sets = f"{gold(tmp_path / 'a.jsonl', 2)}:3", f"{gold(tmp_path / 'b.jsonl', 3)}:2s"
    said = cqa(
        "compare", *sets, "--method=tfidf", "--kappa=0.1,0.5", "--output", out := tmp_path / "o"
    ).out
    assert "2 threads of a at 3 words" in said
    assert "3 threads of b at 2 sentences" in said
    lead = pd.read_parquet(out / "scores").query("method == 'lead'")
    assert set(zip(lead["set"], lead.words, strict=True)) == {("a", 3), ("b", 6)}
    assert (table(out, "a").rouge1_p["lead"], table(out, "b").rouge1_p["lead"]) == (1, 0.5)
    data = pd.read_csv(out / "tables/data.csv", index_col=0)
    assert data.b.tolist() == [3, 6, 9, 30, 3, 1, 3]
    assert (out / "plots/b-kappa.pdf").read_bytes().startswith(b"%PDF")


def test_a_set_that_the_default_was_fitted_to_is_marked_and_not_tested(cqa, real_data, tmp_path):
    cqa("compare", real_data / "gold/mediqa_validation.jsonl", "--output", tmp_path)
    found = table(tmp_path, "mediqa_validation")
    assert (found.note["salience"], found.p["salience"]) == ("fitted to 50 of these threads", "")
    assert (found.p == "").sum() == 2


def test_the_papers_collapsed_auto_encoder_is_scored_and_marked(
    cqa, sample, sample_references, tmp_path
):
    words = ["--references", sample_references, "--recipe=paper", "--steps=200", "--method=ae"]
    cqa("compare", sample, *words, "--output", tmp_path)
    assert table(tmp_path, "threads").note.to_dict() == {
        "ae": "ae collapsed",
        "lead": "",
        "random": "",
    }


def test_a_sweep_fixes_the_other_weight_at_its_best():
    scores = {(0.3, 0.1): 0.4, (0.3, 0.9): 0.5, (0.9, 0.1): 0.39, (0.9, 0.9): 0.1}
    own = [ConfigurationScores(*each, "mix", {"rouge2_f": mean}) for each, mean in scores.items()]
    label, points = curve_of(own, "alpha")
    assert (label, [each.mean["rouge2_f"] for each in points]) == ("mix (κ = 0.3)", [0.4, 0.5])


@dataclass
class Letter:
    """An encoder that knows only whether a text has its letter."""

    letter: str

    def encode(self, texts):
        return np.array([[self.letter in text, self.letter not in text] for text in texts], float)


@pytest.mark.parametrize(("letter", "wanted"), [("W", "Wax is dry."), ("T", "Oil the pin.")])
def test_any_object_that_encodes_texts_is_an_encoder(letter, wanted):
    options = {"encoder": Letter(letter), "sentences": 1}
    assert Summarizer("minilm", **options).summarize("Why?", ANSWERS).text == wanted
    assert Summarizer(**options).summarize("Why?", ANSWERS).text


def test_such_an_encoder_works_in_a_pipeline():
    class Own:
        def encode(self, texts):
            return [["W" in text, "W" not in text] for text in texts]

    thread = Thread("1", "Why?", tuple(Answer(text, id=text) for text in ANSWERS))
    with beam.Pipeline("FnApiRunner") as pipeline:
        summaries = (
            pipeline | beam.Create([thread]) | Summarize("minilm", encoder=Own(), sentences=1)
        )
        assert_that(summaries | beam.Map(lambda each: each.text), equal_to(["Wax is dry."]))


def test_what_is_no_encoder_is_told_so():
    with pytest.raises(TypeError, match="an object with encode"):
        Summarizer(encoder=3)
    short = type("Short", (), {"encode": lambda _, texts: [1.0]})()
    with pytest.raises(CqaError, match="not a row each"):
        Summarizer("minilm", encoder=short).summarize("Why?", ANSWERS)
