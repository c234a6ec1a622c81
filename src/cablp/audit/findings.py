"""What an experiment's `judge` yields, and the verdict that its checks add up to."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Outcome: TypeAlias = Literal["holds", "fails", "vacuous", "inconclusive"]
Scope: TypeAlias = Literal["inside", "outside", "unknown"]
Role: TypeAlias = Literal["statement", "step", "sharper"]

# The two parts of a statement that has a rate, for `Check.part`. No finite run is inside a limit,
# so a rate's checks never have the scope "inside", and such a statement is at best "consistent".
BOUND, RATE = "the explicit bound", "the rate"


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
    """What a rule made of some trials.

    Attributes:
        slack: The bound over the measurement.
        headroom: By how much the bound could be divided before the outcome became "fails".
        set_aside: How many trials count for nothing, since their bound is vacuous.
    """

    outcome: Outcome
    trials: int
    rule: str
    measured: Quantity | None = None
    predicted: float | None = None
    slack: Quantity | None = None
    headroom: float | None = None
    set_aside: int = 0


def maker() -> tuple[str, int]:
    """The file and line that are making a dataclass, for the default of one of its fields."""
    # Two frames up is whoever called the dataclass's __init__.
    frame = sys._getframe(2)
    return frame.f_code.co_filename, frame.f_lineno


@dataclass(frozen=True)
class Check:
    """A ruling, with what it is evidence of.

    Attributes:
        name: A short identifier, unique in the experiment.
        about: What was checked, in a line.
        scope: Whether the runs met the hypotheses that the proof uses.
        role: "statement" for the statement itself, "step" for a step of its proof, "sharper" for
            a claim of ours that goes beyond it. Only the first can support the statement, and only
            the first two can violate it.
        control: A fault was planted, so the check should fail. If it holds, the workflow stops or,
            on a grid that a config has changed, the verdict is inconclusive.
        failed_solves: How many of the trials had no usable estimate. They are never dropped.
        part: Which part of the statement it concerns, if that has several.
        built_in: It holds by construction, or a schedule imposes its exponent. It supports nothing.
        plants_fault: False for a control that tests a false claim on sound trials.
        sizes: The sizes that were run. A check that gives them is described at the card's head.
        headline: Of the checks that could decide the verdict, this one is named, with its slack.
        about_running: For a check that the parameters can be run: what its failure means.
        excuse: Why its failure doesn't refute the formulas that a config has entered. It is a
            "mismatch" with our other formulas, or its runs are out of "scope".
        searched: For the search of a `WorstCase`, the ranges that it covered.
        witness: If that search refuted the bound, a program that prints both sides.
        source: The file and line that made it.
    """

    name: str
    about: str
    ruling: Ruling
    scope: Scope
    role: Role = "statement"
    control: bool = False
    failed_solves: int = 0
    part: str = ""
    built_in: bool = False
    plants_fault: bool = True
    sizes: str = ""
    headline: bool = False
    about_running: str = ""
    excuse: Literal["", "mismatch", "scope"] = ""
    searched: str = ""
    witness: str = ""
    source: tuple[str, int] = field(default_factory=maker, compare=False, repr=False)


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
    "violated": "a check of the statement or of its proof fails inside the hypotheses",
    "supported": "a check of the statement itself holds inside the hypotheses",
    "consistent": "its checks hold, but only outside the hypotheses or with them unknown",
    "vacuous": "the bound says nothing at any size that was run",
    "inconclusive": "the trials leave it undecided",
}


_WEAKEST_FIRST = ("violated", "inconclusive", "vacuous", "consistent", "supported")


class Decision(NamedTuple):
    """A verdict, and the check that decided it. There is none if no check tests the statement."""

    verdict: str
    check: Check | None


def decide(checks: Sequence[Check]) -> Decision:
    """The statement's verdict: its weakest part's, unless any check violates it."""
    decisions = [*decide_parts(checks).values(), _first_that_fits(checks)]
    # A check that a planted fault doesn't break is no evidence.
    powerless = [c for c in checks if c.control and c.ruling.outcome == "holds"]
    decisions[:0] = [Decision("inconclusive", control) for control in powerless]
    weakest = min((decision.verdict for decision in decisions), key=_WEAKEST_FIRST.index)
    fitting = [decision for decision in decisions if decision.verdict == weakest]
    return next((each for each in fitting if each.check and each.check.headline), fitting[0])


def verdict(checks: Sequence[Check]) -> str:
    """That verdict alone."""
    return decide(checks).verdict


def decide_parts(checks: Sequence[Check]) -> dict[str, Decision]:
    """The decision on each part that a check names."""
    parts = dict.fromkeys(c.part for c in checks if c.part and not c.control)
    return {part: _first_that_fits([c for c in checks if c.part == part]) for part in parts}


def _first_that_fits(checks: Sequence[Check]) -> Decision:
    """Controls don't count. Of several checks that would do, the headline is taken."""
    real = sorted((c for c in checks if not c.control), key=lambda check: not check.headline)
    direct = [check for check in real if check.role == "statement" and not check.built_in]
    held = [check for check in direct if check.ruling.outcome == "holds"]
    undecided = [check for check in direct if check.ruling.outcome != "vacuous"]
    failed = [c for c in real if c.ruling.outcome == "fails" and c.role != "sharper"]
    for word, deciding in (
        ("violated", [check for check in failed if check.scope == "inside" and not check.excuse]),
        ("inconclusive", [check for check in failed if check.excuse and check.role == "statement"]),
        ("supported", [check for check in held if check.scope == "inside"]),
        ("consistent", held),
        ("inconclusive", undecided),
        ("vacuous", direct),
        ("inconclusive", [check for check in real if check.role == "statement"]),
    ):
        if deciding:
            return Decision(word, deciding[0])
    return Decision("inconclusive", None)
