#!/usr/bin/env bash
# Builds a wheel, installs it in a clean environment outside the checkout, and runs it there.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$root/.venv/bin/python" -m build --no-isolation --outdir . "$root" >build.log 2>&1 || { cat build.log; exit 1; }
"$root/.venv/bin/python" -m venv --without-pip clean
source "$root/scripts/environment.sh"
install_with_uv "$root/.venv" clean --quiet ./*.whl
sample=$(clean/bin/python -c 'from pipelines.cli.demo import SAMPLE; print(SAMPLE)')
clean/bin/cqa run "$sample/threads.xml" --references "$sample/references.jsonl" --output out
clean/bin/python -c 'import pandas; assert len(pandas.read_parquet("out/summaries")) == 36'
