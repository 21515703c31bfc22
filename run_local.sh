#!/usr/bin/env bash
# ./run_local.sh [INPUT... --output DIR ...]: sets up .venv if need be, then `cqa run`.
# With no INPUT, it runs on the bundled sample and prints a few summaries.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
source "$root/scripts/environment.sh"

extras=
case " $* " in *minilm* | *" --encoder"*) extras='[minilm]' ;; esac
set_up_environment "$root" "$extras"
exec "$root/.venv/bin/python" -P -m pipelines.cli.demo "$@"
