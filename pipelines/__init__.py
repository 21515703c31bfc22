"""The `cqa` commands: their options, pipelines, run folder, progress and report."""

__version__ = "0.1.0"
