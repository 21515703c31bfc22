"""One model to train, and where its files go."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cqa_models.errors import TrainingError
from cqa_models.settings import Recipe
from cqa_models.store import StoredModel, has_model

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Job:
    """The arguments of `train`, and whether this process is the one that writes."""

    name: str
    examples: Path
    models: Path
    recipe: Recipe
    work: Path
    is_chief: bool = True

    @property
    def seed(self) -> int:
        """The recipe's seed, in the range that every library takes."""
        return self.recipe.seed % 2**31

    def needs(self, name: str) -> StoredModel:
        """A model that this one builds on."""
        if not has_model(self.models, name):
            raise TrainingError(f"{self.name} builds on {name}, and {self.models} has none")
        return StoredModel.load(self.models / name)

    def folder(self, kind: str) -> Path:
        """This model's own folder of a kind, such as `checkpoints`."""
        return self.work / kind / self.name
