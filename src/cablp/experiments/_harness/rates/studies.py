"""Which cells of a sweep over horizons are run, which are refused, and what memory they need."""

from collections.abc import Callable
from typing import Any, TypeVar

from cablp.algorithms.schedules.calibrated import calibrated_plan
from cablp.algorithms.schedules.plan import Plan
from cablp.audit.instances import MARGIN_SPREAD
from cablp.audit.spec import Cell, Study
from cablp.numerics.lattice import check_lattice_fits, lattice_size
from cablp.numerics.ucb.index import SKIPPING
from cablp.problem import DEFAULT_MARGIN, Problem
from cablp.theory.bounds.run_parameters import coarse_resolution, lattice_resolution

# The longest runs that are played round by round: under UCB-1, and under noise that isn't Gaussian.
MOST_UCB1_ROUNDS = 10**9
MOST_DRAWN_ROUNDS = 10**8
_LONGEST_CONTROL = 10**14
_Answer = TypeVar("_Answer")

WORST_CAPTION = (
    "At each n, the largest mean regret over a sweep of the plateau's heights. Dashed lines have "
    "the stated rate, and pass through the last point. Legends give the exponent fitted to the "
    "three longest horizons, logarithmic factor removed, and the stated one in brackets. A star "
    "marks an exponent that is no evidence, because the worst height was the last one tried."
)


def phase2_study(function: str, **fields: Any) -> Study:
    """A study of Phase 2 alone, in the true subspace. `fields` are further ones of `Study`."""
    usual: dict[str, Any] = {
        "check": check_phase2,
        "memory_mb": _phase2_memory_mb,
        "unverified": ("height", "arms", "gap", "c1", "c2"),
    }
    return Study(function=function, **usual | fields)


def whole_run_study(function: str, **fields: Any) -> Study:
    """A study of both phases. `fields` are further ones of `Study`."""
    usual: dict[str, Any] = {
        "check": check_both_phases,
        "memory_mb": run_memory_mb,
        "unverified": ("height", "c2", "alpha"),
    }
    return Study(function=function, **usual | fields)


def control_study(function: str, checked: Study, **fixed: str) -> Study:
    """The study that plants a fault on cells of `checked`, within the same limits.

    Its config calls the budget `horizon`. `fixed` are stages that its trial function sets itself.
    """

    def for_control(of_cell: Callable[[Cell], _Answer]) -> Callable[[Cell], _Answer]:
        return lambda cell: of_cell({**cell, **fixed, "n": cell["horizon"]})

    def check(cell: Cell) -> None:
        if not 10**5 <= cell["horizon"] <= _LONGEST_CONTROL:
            raise ValueError(f"horizon must be from 1e5 to {_LONGEST_CONTROL:.0e}")
        if checked.check is not None:
            for_control(checked.check)(cell)

    return Study(
        function=function,
        paired=("horizon", "d", "k", "sigma", "margin", "most_arms"),
        check=check,
        keep=checked.keep and for_control(checked.keep),
        memory_mb=checked.memory_mb and for_control(checked.memory_mb),
        unverified=checked.unverified,
    )


def few_arms(cell: Cell) -> bool:
    """Whether the cell's lattice has at most `most_arms` arms, so that a larger k stops sooner.

    Long runs under a noise other than Gaussian are left out too, since they draw every round.
    """
    return (
        not _too_long_to_draw(cell) and lattice_size(*_largest_lattice(cell)) <= cell["most_arms"]
    )


# Fields of a study of many runs, which takes another noise only if each is drawn in a second or so.
NOISY_IF_SHORT: dict[str, Any] = {
    "any_noise": True,
    "can_draw": lambda cell: cell["noise"] == "gaussian" or cell["n"] <= 10**7,
}
# Fields of a study that moves one thing, and meets the same instances all along it.
OVER_HORIZONS: dict[str, Any] = {"paired": ("n",), "keep": few_arms, "any_noise": True}
OVER_HEIGHTS: dict[str, Any] = {"paired": ("n", "height_factor"), "keep": few_arms}


def check_phase1(cell: Cell) -> None:
    """Refuse a cell that has no Phase 1, or whose Phase 1 doesn't fit its budget or the memory."""
    if cell["d"] <= cell["k"]:
        raise ValueError(f"d must be above k = {cell['k']}")
    _phase1_plan(cell).check_fits(cell["d"], cell["n"])


def check_phase2(cell: Cell) -> None:
    """Refuse a cell whose Phase 2 has too many rounds to play, or too many arms to hold."""
    if _too_long_to_draw(cell):
        raise ValueError(f"n must be at most {MOST_DRAWN_ROUNDS:,} unless noise is gaussian")
    if cell.get("index", "fixed-horizon") not in SKIPPING and cell["n"] > MOST_UCB1_ROUNDS:
        raise ValueError(f"n must be at most {MOST_UCB1_ROUNDS:,} unless index is fixed-horizon")
    check_lattice_fits(*_largest_lattice(cell))


def check_both_phases(cell: Cell) -> None:
    """Refuse a cell in which either phase can't be run."""
    check_phase1(cell)
    check_phase2(cell)


def phase1_memory_mb(cell: Cell) -> float:
    """The memory for Phase 1's design and for the selector's factorisation."""
    plan = _phase1_plan(cell)
    unknowns = plan.n_centres * int(cell["d"])
    return unknowns * (10 * plan.n_directions + 40 * unknowns) / 1e6


def run_memory_mb(cell: Cell) -> float:
    """The memory for both phases."""
    return phase1_memory_mb(cell) + _phase2_memory_mb(cell)


def _phase2_memory_mb(cell: Cell) -> float:
    return lattice_size(*_largest_lattice(cell)) * (150 + 40 * int(cell["k"])) / 1e6


def _phase1_plan(cell: Cell) -> Plan:
    return calibrated_plan(Problem(cell["d"], cell["k"], cell["n"], cell["sigma"]))


def _largest_lattice(cell: Cell) -> tuple[int, float, float]:
    """k, M and the largest radius that an instance of this cell can draw."""
    n, k = cell["n"], cell["k"]
    if cell.get("bandit") == "coarse":
        resolution = coarse_resolution(n, k)
    else:
        resolution = lattice_resolution(n, k, cell.get("index", "fixed-horizon"))
    radius = 1 + cell.get("margin", DEFAULT_MARGIN) * (1 + MARGIN_SPREAD)
    return k, resolution, radius


def _too_long_to_draw(cell: Cell) -> bool:
    return bool(cell.get("noise", "gaussian") != "gaussian" and cell["n"] > MOST_DRAWN_ROUNDS)
