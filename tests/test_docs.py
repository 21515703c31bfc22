"""The manual's commands and snippets run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pipelines.cli import options

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, *languages):
    found = re.findall(r"^(```+)(\w+)\n(.*?)^\1$", page.read_text(), re.M | re.S)
    return [(language, code) for _, language, code in found if language in languages]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python", "console")], ids=str
)
def test_snippets_run_and_sessions_print_what_they_show(page, tmp_path):
    shutil.copytree(ROOT / "pipelines/sample", tmp_path / "pipelines/sample")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    where = {"cwd": tmp_path, "env": {**os.environ, "PATH": path, "COLUMNS": "100"}, "text": True}
    for language, code in blocks(page, "python", "console"):
        if language == "python":
            subprocess.run([sys.executable, "-P", "-c", code], check=True, **where)
            continue
        for step in re.split(r"^\$ ", code, flags=re.M)[1:]:
            command, _, shown = step.partition("\n")
            assert subprocess.check_output(command, shell=True, **where).strip() == shown.strip()


@EACH_PAGE
def test_commands_have_real_options_and_links_have_targets(page):
    for _, code in blocks(page, "sh", "bash"):
        for line in re.findall(r"^cqa (.*)", code.replace("\\\n", " "), re.M):
            assert options.parse(line.partition(" #")[0].split()).command == line.split()[0]
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (name or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ]
