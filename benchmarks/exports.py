"""A Stack Exchange site in each layout of an export, for benchmarks and tests.

Every layout keeps the votes and the accepted answer, so each should give the site's own summaries.
"""

import csv
import html
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from lxml import etree

Row = dict[str, Any]
# Each question, with its answers.
Site = list[tuple[Row, list[Row]]]

_NUMBERS = ("Id", "PostTypeId", "ParentId", "AcceptedAnswerId", "Score")
_SHARD_ROWS = 20_000


def write_export(posts: Path, output: Path) -> None:
    """The output's name picks the layout: see `LAYOUTS`."""
    questions, answers = list[Row](), defaultdict[int, list[Row]](list)
    for _, element in etree.iterparse(str(posts), tag="row"):
        row: Row = {name: (text := element.get(name)) and int(text) for name in _NUMBERS}
        row |= {name: element.get(name) for name in ("Title", "Body", "Tags")}
        if row["PostTypeId"] in (1, 2):
            (answers[row["ParentId"]] if row["PostTypeId"] == 2 else questions).append(row)
        element.clear()
    LAYOUTS[output.name]([(each, answers[each["Id"]]) for each in questions], output)


def _posts(site: Site, output: Path) -> None:
    _write_csv(output, [row for question, answers in site for row in (*answers, question)])


def _two_csv(site: Site, output: Path) -> None:
    asked = ["Id", "AcceptedAnswerId", "Score", "Title", "Body"]
    _write_csv(output / "Questions.csv", [{n: q[n] or "NA" for n in asked} for q, _ in site])
    answered = ["Id", "ParentId", "Score", "Body"]
    _write_csv(
        output / "Answers.csv", [{n: a[n] for n in answered} for _, own in site for a in own]
    )


def _two_tables(site: Site, output: Path) -> None:
    tables = {"questions": [q for q, _ in site], "answers": [a for _, own in site for a in own]}
    for name, rows in tables.items():
        (folder := output / f"posts_{name}").mkdir(parents=True)
        for start in range(0, len(rows), _SHARD_ROWS):
            shard = pa.Table.from_pylist(rows[start : start + _SHARD_ROWS])
            pq.write_table(shard, folder / f"{start:012}.parquet", row_group_size=2000)


def _joined(site: Site, output: Path) -> None:
    rows = [
        {f"Question{name}": question[name] for name in ("Id", "Title", "Body")}
        | {f"Answer{name}": answer[name] for name in ("Id", "Score", "Body")}
        | {"IsAccepted": best}
        for question, answers in site
        for answer, best in _marked(question, answers)
    ]
    _write_csv(output, rows, ";")


def _preferences(site: Site, output: Path) -> None:
    rows = [
        {
            "qid": question["Id"],
            "question": f"<p>{html.escape(question['Title'])}</p>\n{question['Body']}",
            "answers": [
                {"answer_id": a["Id"], "pm_score": a["Score"], "selected": best, "text": a["Body"]}
                for a, best in _marked(question, answers)
            ],
            "metadata": [f"https://example.org/questions/{question['Id']}"],
        }
        for question, answers in site
    ]
    pq.write_table(pa.Table.from_pylist(rows), output, row_group_size=2000)


def _api(site: Site, output: Path) -> None:
    items = [
        {
            "question_id": question["Id"],
            "title": html.escape(question["Title"]),
            "body": question["Body"],
            "tags": [],
            "link": f"https://example.org/questions/{question['Id']}",
            "answers": [
                {"answer_id": a["Id"], "score": a["Score"], "is_accepted": best, "body": a["Body"]}
                for a, best in _marked(question, answers)
            ],
        }
        for question, answers in site
    ]
    output.write_text(json.dumps({"items": items, "has_more": False}))


def _discourse(site: Site, output: Path) -> None:
    output.mkdir(parents=True)
    for question, answers in site:
        posts = [
            {
                "id": post["Id"],
                "post_number": number,
                "post_type": 1,
                "cooked": post["Body"],
                "actions_summary": [{"id": 2, "count": post["Score"]}],
                "accepted_answer": best,
            }
            for number, (post, best) in enumerate(_marked(question, [question, *answers]), 1)
        ]
        topic = {"id": question["Id"], "title": question["Title"], "post_stream": {"posts": posts}}
        (output / f"{question['Id']}.json").write_text(json.dumps(topic))


def _marked(question: Row, posts: Iterable[Row]) -> Iterator[tuple[Row, bool]]:
    return ((post, post["Id"] == question["AcceptedAnswerId"]) for post in posts)


def _write_csv(path: Path, rows: list[Row], delimiter: str = ",") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


LAYOUTS: dict[str, Callable[[Site, Path], None]] = {
    "posts.csv": _posts,
    "two_csv": _two_csv,
    "two_tables": _two_tables,
    "joined.csv": _joined,
    "preferences.parquet": _preferences,
    "api.json": _api,
    "discourse": _discourse,
}
