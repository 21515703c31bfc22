import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("cqa_models", {"apache_beam", "tensorflow_transform", "transforms", "pipelines"}),
        ("transforms", {"pipelines", "benchmarks"}),
        ("pipelines", {"benchmarks"}),
    ],
)
def test_imports_go_one_way(package, forbidden):
    imported = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert imported
    assert not {name.partition(".")[0] for name in imported} & forbidden
