"""Workers' progress, passed to the launcher through a local file that they all append to."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_STEP_BYTES = 1 << 19


@dataclass(frozen=True)
class Tally:
    """Running totals, for display only: work that is retried counts twice. No path, no totals."""

    path: Path | None = None

    def add(self, name: str, amount: int) -> None:
        """Adds to a total."""
        if self.path is not None:
            with self.path.open("a") as file:
                file.write(f"{name} {amount}\n")

    @contextmanager
    def adding_bytes(self, name: str) -> Iterator[Callable[[int], None]]:
        """Gives a function that adds to a total, and touches the file only now and then."""
        waiting = 0

        def add(amount: int) -> None:
            nonlocal waiting
            if (waiting := waiting + amount) >= _STEP_BYTES:
                self.add(name, waiting)
                waiting = 0

        yield add
        self.add(name, waiting)

    def totals(self) -> Counter[str]:
        """Every total so far."""
        totals: Counter[str] = Counter()
        if self.path is not None and self.path.exists():
            for line in self.path.read_text().split("\n")[:-1]:
                name, amount = line.split()
                totals[name] += int(amount)
        return totals
