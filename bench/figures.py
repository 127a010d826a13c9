"""The rows of the table that `make bench` prints."""

from dataclasses import dataclass


@dataclass
class Figure:
    work: str
    value: float
    unit: str
    basis: str
    at_least: float | None = None
    at_most: float | None = None

    def verdict(self) -> tuple[str, str]:
        """The bar, and whether it is met."""
        if self.at_least is not None:
            return f"≥ {self.at_least:g}{self.unit}", "met" if self.value >= self.at_least else "**short**"
        if self.at_most is not None:
            return f"≤ {self.at_most:g}{self.unit}", "met" if self.value <= self.at_most else "**short**"
        return "", ""

    def row(self) -> str:
        value = f"{self.value:.{2 if self.value < 10 else 1 if self.value < 100 else 0}f}{self.unit}"
        return f"| {' | '.join((self.work, value, *self.verdict(), self.basis))} |"


def table(figures: list[Figure]) -> str:
    head = ["| Work | Figure | Bar | Result | From |", "|---|--:|--:|---|---|"]
    return "\n".join(head + [figure.row() for figure in figures])
