"""What an experiment's `judge` yields, and the verdict that its checks add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Outcome: TypeAlias = Literal["holds", "fails", "vacuous", "inconclusive"]
Scope: TypeAlias = Literal["inside", "outside", "unknown"]
Role: TypeAlias = Literal["statement", "step", "sharper"]


@dataclass(frozen=True)
class Quantity:
    """A value with its confidence interval.

    Without an interval it is simulated but of unknown error, unless it is `exact`: deterministic.
    """

    value: float
    low: float | None = None
    high: float | None = None
    exact: bool = False


@dataclass(frozen=True)
class Ruling:
    """What a rule made of some trials. `slack` is the bound over the measurement."""

    outcome: Outcome
    trials: int
    rule: str
    measured: Quantity | None = None
    predicted: float | None = None
    slack: Quantity | None = None


@dataclass(frozen=True)
class Check:
    """A ruling, with what it is evidence of.

    Attributes:
        name: A short identifier, unique in the experiment.
        about: What was checked, in a line.
        scope: Whether the runs met the hypotheses that the proof uses.
        role: "statement" for the statement itself, "step" for a step of its proof, "sharper" for
            a claim of ours that goes beyond it. Only the first can support the statement.
        control: A fault was planted, so the check must fail.
        failed_solves: How many of the trials had no usable estimate. They are never dropped.
    """

    name: str
    about: str
    ruling: Ruling
    scope: Scope
    role: Role = "statement"
    control: bool = False
    failed_solves: int = 0


@dataclass(frozen=True)
class Number:
    """A named result, for the paper and as a LaTeX macro."""

    name: str
    about: str
    quantity: Quantity


Entry: TypeAlias = str | int | float | Quantity | None


@dataclass(frozen=True)
class Table:
    """Written as CSV, LaTeX and Markdown. Entries are formatted there, so pass numbers as such."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Entry]]


Finding: TypeAlias = Check | Number | Table


MEANINGS = {
    "violated": "a check inside the hypotheses fails",
    "supported": "a check of the statement itself holds inside the hypotheses",
    "consistent": "such checks hold, but only outside the hypotheses or with them unknown",
    "vacuous": "the bound says nothing at any size that was run",
    "inconclusive": "the trials decide nothing",
}


def verdict(checks: Iterable[Check]) -> str:
    """The first of `MEANINGS` that fits. Controls don't count."""
    real = [check for check in checks if not check.control]
    if any(c.ruling.outcome == "fails" and c.scope == "inside" for c in real):
        return "violated"
    direct = [check for check in real if check.role == "statement"]
    held = {check.scope for check in direct if check.ruling.outcome == "holds"}
    if held:
        return "supported" if "inside" in held else "consistent"
    if direct and all(check.ruling.outcome == "vacuous" for check in direct):
        return "vacuous"
    return "inconclusive"
