"""Workers' progress, passed to the launcher through a local file that they all append to."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Tally:
    """Running totals, for display only: work that is retried counts twice. No path, no totals."""

    path: Path | None = None

    def add(self, name: str, amount: int) -> None:
        """Adds to a total."""
        if self.path is not None:
            with self.path.open("a") as file:
                file.write(f"{name} {amount}\n")

    def totals(self) -> Counter[str]:
        """Every total so far."""
        totals: Counter[str] = Counter()
        if self.path is not None and self.path.exists():
            for line in self.path.read_text().split("\n")[:-1]:
                name, amount = line.split()
                totals[name] += int(amount)
        return totals
