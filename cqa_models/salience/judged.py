"""What a reader has made of a batch's sentences."""

from scipy.special import expit

from cqa_models.arrays import Floats
from cqa_models.salience.features import Features


class Judged:
    """Each of `head.JUDGEMENTS` as a chance or a share: [sentences]."""

    def __init__(self, features: Features, log_odds: Floats) -> None:
        self.features = features
        # Rounded, because a product of matrices differs in its last bits with the batch's size.
        shares = expit(log_odds.T).round(6)
        self.point, self.first, self.value, self.noise, self.leans, self.summary = shares
