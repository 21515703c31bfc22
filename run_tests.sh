#!/usr/bin/env bash
# ./run_tests.sh [PYTEST ARGUMENTS]: sets up .venv if need be, then lint, types and tests.
set -euo pipefail
cd "$(dirname "$0")"
source scripts/environment.sh
source scripts/test_programs.sh

set_up_environment "$PWD" '[dev,minilm,s3]'
export PATH=$PWD/.venv/bin:$PWD/.venv/programs/bin:$PATH
install_test_programs
fetch_test_models

ruff check .
ruff format --check --quiet .
mypy
case " $* " in
  *" -m flink "*) fetch_flink_job_server && with_loopback_only pytest -rs "$@" ;;
  *) pytest --numprocesses 2 --dist worksteal -rs "$@" ;;
esac
