"""`cqa run`: prepare, train what the method uses, summarize and score."""

import argparse

from pipelines import closing
from pipelines.commands.summarize import run_summarize
from pipelines.job import job_for
from pipelines.learning import learn
from pipelines.models import settings_from


def run(options: argparse.Namespace) -> None:
    """Runs the command."""
    settings = settings_from(options)
    with job_for(options) as job:
        (settings,), scored_half = learn(job, [settings])
        run_summarize(job, settings, scored_half)
    closing.tell(job)
