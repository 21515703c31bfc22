"""The relevance of `salience`."""

import functools
from pathlib import Path

from cqa_models.evidence import Evidence
from cqa_models.ranking import Ranking
from cqa_models.salience.features import features, term_space
from cqa_models.salience.wording import Wording
from cqa_models.settings import Settings
from cqa_models.store import StoredModel


def salience(evidence: Evidence, settings: Settings) -> Ranking:
    """How much of each sentence a person's summary is expected to have."""
    wording = Wording(evidence.batch)
    space = term_space(wording)
    values = features(evidence.batch, wording, space)
    relevance = (values * _shipped().arrays["weights"]).sum(axis=1)
    return Ranking(relevance, evidence.batch.lengths, space)


@functools.cache
def _shipped() -> StoredModel:
    return StoredModel.load(Path(__file__).parent / "weights" / "salience")
