import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ABOVE_RUNTIME = ["pipelines.cli", "pipelines.stages", "pipelines.report"]
TRANSFORMS = [f"transforms.{name}" for name in "read prepare summarize score write batch".split()]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("cqa_models", ["apache_beam", "tensorflow_transform", "transforms", "pipelines"]),
        ("transforms", ["pipelines", "benchmarks"]),
        ("transforms/dumps", ["apache_beam", *TRANSFORMS]),
        ("transforms/storage", ["transforms.dumps", *TRANSFORMS]),
        ("pipelines", ["benchmarks"]),
        ("pipelines/stages", ["pipelines.cli", "argparse"]),
        ("pipelines/report", ["pipelines.cli", "pipelines.stages", "argparse"]),
        ("pipelines/run_folder", [*ABOVE_RUNTIME, "pipelines.runtime", "argparse"]),
        ("pipelines/runtime", [*ABOVE_RUNTIME, "pipelines.run_folder"]),
    ],
)
def test_imports_go_one_way(package, forbidden):
    imported = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.update(f"{node.module}.{alias.name}" for alias in node.names)
    assert imported
    assert not [n for n in imported if f"{n}.".startswith(tuple(f"{f}." for f in forbidden))]
