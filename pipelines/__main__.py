"""`python -m pipelines` is the `cqa` command."""

from pipelines.cli import main

main()
