"""The LSTM auto-encoder, as an encoder."""

from cqa_models.encoders import Encoder, stored_model
from cqa_models.settings import Settings


def load(settings: Settings) -> Encoder:
    """The trained network. A missing model is reported before TensorFlow is imported."""
    model = stored_model(settings, "lstm-ae")
    from cqa_models.networks.lstm_ae import LstmAutoEncoder

    return LstmAutoEncoder.from_stored(model)
