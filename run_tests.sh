#!/usr/bin/env bash
# ./run_tests.sh [PYTEST ARGUMENTS]: sets up .venv if need be, then lint, types and tests.
set -euo pipefail
cd "$(dirname "$0")"
source scripts/environment.sh
source scripts/test_programs.sh

set_up_tests
case " $* " in
  *" -m flink "*) fetch_flink_job_server && with_loopback_only pytest -rs "$@" ;;
  *)
    ruff check .
    ruff format --check --quiet .
    mypy
    pytest --numprocesses 2 --dist worksteal -rs "$@"
    ;;
esac
