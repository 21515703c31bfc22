"""The deep auto-encoder, as an encoder."""

from cqa_models.encoders import Encoder, stored_model
from cqa_models.settings import Settings


def load(settings: Settings) -> Encoder:
    """The trained network. A missing model is reported before TensorFlow is imported."""
    model = stored_model(settings, "ae")
    from cqa_models.networks.ae import DeepAutoEncoder

    return DeepAutoEncoder.from_stored(model)
