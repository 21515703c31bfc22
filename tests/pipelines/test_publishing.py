"""From a dump to summaries that can be shown and credited. All text here is invented."""

import csv
import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from xml.sax.saxutils import quoteattr

import apache_beam as beam
import pandas as pd
import pytest
from apache_beam.testing.util import assert_that, equal_to

from cqa_models.credit import Credit
from pipelines import cli
from transforms import ReadThreads, read_threads

EXPORTS = Path(__file__).parents[1] / "cases/exports"
SITE = "https://tea.stackexchange.com"
ROWS = [
    (
        1,
        "",
        5,
        "2021-03-01",
        "Title='Why is my tea bitter?' Tags='|green|' AcceptedAnswerId='2'",
        "",
    ),
    (
        2,
        1,
        7,
        "2021-03-02",
        "ContentLicense='CC BY-SA 4.0' OwnerUserId='9' OwnerDisplayName='Ada'",
        "<p>Steep it for less time, with <code>timer</code>:</p><pre>timer 2m</pre>",
    ),
    (3, 1, 0, "2021-03-03", "", "<p>Thanks for asking!</p>"),
    (4, "", -1, "2012-01-01", "Title='=1+1 or black tea?' Tags='|black|'", ""),
    (
        5,
        4,
        1,
        "2012-01-02",
        "ContentLicense='CC BY-SA 3.0'",
        "<p>@SUM it up;=2 cups of water will do.</p>",
    ),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rows = [
        f"<row Id='{id}' PostTypeId='{1 + bool(parent)}' ParentId='{parent}' Score='{score}' "
        f"CreationDate='{day}T10:00:00.000' {more} Body={quoteattr(body)} />"
        for id, parent, score, day, more, body in ROWS
    ]
    (folder := tmp_path_factory.mktemp("sites") / "tea.stackexchange.com").mkdir()
    (folder / "Posts.xml").write_text("\n".join(["<posts>", *rows, "</posts>"]))
    return folder


@pytest.fixture(scope="module")
def out(site, tmp_path_factory):
    out = tmp_path_factory.mktemp("o")
    assert cli.run(["summarize", str(site), "--output", str(out)]) == 0
    return out


def test_each_quoted_answer_is_credited_and_its_author_named_only_if_asked(
    cqa, site, out, tmp_path
):
    row = pd.read_parquet(out / "summaries").set_index("id").loc["1"]
    assert (row.score, row.answer_count, row.created) == (
        5,
        2,
        datetime(2021, 3, 1, 10, tzinfo=UTC),
    )
    wanted = {"id": "2", "url": f"{SITE}/a/2", "score": 7, "best": True, "license": "CC BY-SA 4.0"}
    wanted |= {"created": datetime(2021, 3, 2, 10, tzinfo=UTC), "author": None, "author_url": None}
    assert list(row.answers) == [wanted]
    assert row.markdown == (
        f"Steep it for less time, with `timer`:\n\n```\ntimer 2m\n```\n\n([source]({SITE}/a/2))"
    )
    assert "Ada" not in (out / "report.html").read_text()
    cqa("summarize", site, "--authors", "--output", tmp_path)
    row = pd.read_parquet(tmp_path / "summaries").set_index("id").loc["1"]
    assert list(row.answers) == [wanted | {"author": "Ada", "author_url": f"{SITE}/users/9"}]
    assert f"([Ada]({SITE}/users/9), [source]" in row.markdown


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (
            "api.json",
            (
                "https://example.org/a/13",
                "CC BY-SA 4.0",
                None,
                "Made Up",
                "https://example.org/users/7",
            ),
        ),
        (
            "preferences.jsonl",
            ("https://example.org/a/13", None, None, "Made Up", "https://example.org/users/7"),
        ),
        (
            "two_csv",
            ("http://j.org/a/13", None, "2020-05-01T10:00:00Z", None, "http://j.org/users/7"),
        ),
        ("two_tables", ("http://j.org/a/13", None, "2020-05-01 10:00:00.000000 UTC", None, None)),
        (
            "discourse",
            (
                "http://j.org/t/11/3",
                None,
                "2020-05-01T10:00:00.000Z",
                "madeup",
                "http://j.org/u/madeup",
            ),
        ),
    ],
)
def test_every_format_gives_the_credit_that_it_has(name, wanted):
    def first(**options):
        return read_threads(EXPORTS / name, site_url="http://j.org", **options)[0]

    assert first(authors=True, since="2020-05-01").answers[0].credit == Credit(*wanted)
    assert first().answers[0].credit == Credit(*wanted[:3])
    assert not read_threads(EXPORTS / name, since="2020-05-02")


def test_a_numbered_answer_links_to_its_thread(tmp_path):
    row = {"question": "Why?", "url": f"{SITE}/questions/1", "answers": ["So."]}
    (tmp_path / "t.jsonl").write_text(json.dumps(row))
    assert read_threads(tmp_path)[0].answers[0].credit.url == row["url"]


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("tag", "GREEN", "other_tags"),
        ("min_answers", 2, "few_answers"),
        ("min_score", 0, "low_score"),
        ("since", "2020-01-01", "too_old"),
    ],
)
def test_a_filter_is_a_counted_skip(option, value, reason, cqa, site, manifest, tmp_path):
    cqa("summarize", site, f"--{option.replace('_', '-')}", value, "--output", tmp_path)
    counts = manifest(tmp_path)["counts"]
    assert (counts["read"], counts["summarized"], counts["skipped"]) == (2, 1, {reason: 1})
    with beam.Pipeline("FnApiRunner") as pipeline:
        threads = pipeline | ReadThreads(site, **{option: value})
        assert_that(threads | beam.Map(lambda each: each.id), equal_to(["1"]))


def test_a_skipped_thread_is_never_parsed(tmp_path):
    (tmp_path / "t.jsonl").write_text(
        json.dumps({"question": "Q", "answers": ["<div>" * 500 + "</div>"]})
    )
    assert read_threads(tmp_path, min_answers=2) == []


def test_an_ambiguous_date_is_refused(cqa, site, tmp_path):
    words = ["summarize", site, "--since", "01/02/2024", "--output", tmp_path]
    assert "a date such as 2020-05-31" in cqa(*words, ok=False).err


def test_every_export_has_every_row_and_no_cell_starts_a_formula(cqa, out, tmp_path):
    for ending in ("jsonl", "csv", "md") * 2:
        cqa("export", out, tmp_path / f"s.{ending}")
    lines = cqa("export", out, "-").out
    assert (tmp_path / "s.jsonl").read_text() == lines
    first, _ = map(json.loads, lines.splitlines())
    assert first["answers"][0]["created"] == "2021-03-02T10:00:00+00:00"
    assert (
        f"## [Why is my tea bitter?]({SITE}/questions/1)\n\nSteep"
        in (tmp_path / "s.md").read_text()
    )
    _, row = csv.DictReader((tmp_path / "s.csv").open(encoding="utf-8-sig", newline=""))
    assert (row["question"], row["score"]) == ("'=1+1 or black tea?", "-1")
    assert row["summary"] == "'@SUM it up;'=2 cups of water will do."


def test_an_export_replaces_no_other_file_unasked(cqa, out, tmp_path):
    (mine := tmp_path / "threads.jsonl").write_text('{"question": "Mine?"}')
    assert "--overwrite" in cqa("export", out, mine, ok=False).err
    assert "Mine" in mine.read_text()
    assert ".jsonl, .csv or .md" in cqa("export", out, tmp_path / "s.xlsx", ok=False).err


def test_an_output_named_like_a_file_is_told_what_to_do(cqa, site, tmp_path):
    error = cqa("summarize", site, "--output", tmp_path / "x.jsonl", ok=False).err
    assert "`cqa export out x.jsonl`" in error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "wanted",
    [
        "1",
        "tea.stackexchange.com/1",
        "BITTER tea",
        f"{SITE}/questions/1/why?x=1#2",
        f"{SITE}/a/2/9",
        "http://tea.stackexchange.com/q/1",
    ],
)
def test_a_thread_is_found_by_id_address_or_words_and_its_code_is_set_apart(wanted, cqa, out):
    assert cqa("show", out, *wanted.split()).out.strip().split("\n") == [
        "[tea.stackexchange.com/1] Why is my tea bitter?",
        f"{SITE}/questions/1",
        "  Steep it for less time, with `timer`:",
        "    │ timer 2m",
    ]


@pytest.mark.parametrize("wanted", ["7", "sweet tea", "https://rye.example/questions/1"])
def test_no_match_is_an_error(wanted, cqa, out):
    assert "has no summary with" in cqa("show", out, wanted, ok=False).err


def test_showing_does_not_wait_for_beam(out):
    program = "import sys; from pipelines import cli; cli.run(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", program, "show", out, "tea"], text=True
    )
    assert "bitter" in modules
    assert "apache_beam" not in modules


@pytest.mark.parametrize(
    ("typo", "hint"), [("--port", "--words"), ("--runer", "--runner"), ("--word", "--words")]
)
def test_a_typo_gets_a_hint_from_our_options_unless_it_is_nearly_beams(typo, hint, cqa, site):
    assert hint in cqa("summarize", site, "--output=o", typo, "1", ok=False).err
