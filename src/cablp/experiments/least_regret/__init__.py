"""Theorem 6 [ours]: on the paper's own class, no method beats n^((k+2)/(k+4)).

The hard rewards are *rings*: a dip at the origin, which gives them the paper's α, level ground
around it, and one low bump there. No simulation proves a lower bound, but a player that beat it
would refute it. `config.yaml` explains the players and each study.
"""

from dataclasses import replace

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.environment.rewards._hard import HIGHEST_ON_RING
from cablp.experiments._harness.rates.studies import check_both_phases, run_memory_mb
from cablp.numerics.lattice import check_lattice_fits
from cablp.theory.bounds.least_regret import least_smooth_rate, ring_alpha
from cablp.theory.bounds.lower_bound import needle_regret
from cablp.theory.notation import show


def _check_ring(cell: Cell) -> None:
    if cell["height"] > HIGHEST_ON_RING:
        raise ValueError(f"height must be at most {HIGHEST_ON_RING}")
    check_lattice_fits(cell["k"], 1 / (2 * cell["height"] ** 0.5), 1.2)


def _check_run(cell: Cell) -> None:
    _check_ring(cell)
    check_both_phases(cell)


_CRITICAL = Study(
    function="trials.critical",
    paired=("player", "n"),
    check=check_both_phases,
    memory_mb=run_memory_mb,
    unverified=("places", "height"),
)

EXPERIMENT = Experiment(
    title="The rate of the paper's own problem, from below",
    about=(
        "Every method on the lower bound's instances, which are C² and have the paper's α. No "
        "simulation proves a lower bound, but a method that beat it would refute it."
    ),
    statement=Statement(
        place="Theorem 6",
        tag="ours",
        text=(
            f"On C² rewards with an α of up to nearly L₂²/d, every method has "
            f"{show(least_smooth_rate)}, even if it is told A. On rings with a bump of "
            f"height h, {show(needle_regret)} and "
            f"{show(ring_alpha)}."
        ),
        hypotheses=(
            "The bump stands at one of K_h places that don't overlap, drawn uniformly.",
            "k < d, and the noise is Gaussian with deviation σ > 0.",
        ),
        rests_on=("lower_bound",),
    ),
    opening=Opening(
        claim=(
            "On the paper's class of rewards, no method has a regret that grows more slowly than "
            "the rate below, which Theorem 4 attains. The explicit form is for a smooth bump of "
            "height h that is hidden at one of K_h places, under noise of deviation σ."
        ),
        formulas=(needle_regret, least_smooth_rate),
        runs=(
            Runs(
                "rings",
                "worst_rate every_height",
                "Players, some of which are told the subspace, search level ground around a "
                "dip for a bump, at several heights and budgets.",
            ),
            Runs(
                "critical",
                "*",
                "Players, some of which are told the subspace, search level ground around a "
                "dip for a bump. Its height is the one that the proof takes.",
            ),
        ),
        figure="No player's line should pass under the dashed lower bound.",
    ),
    studies={
        "critical": _CRITICAL,
        "planted": _CRITICAL,
        "rings": replace(
            _CRITICAL, function=None, paired=("player", "n", "height"), check=_check_run
        ),
        "shape": Study(check=_check_ring),
    },
    figures={
        "rings": (
            "Mean regret on the worst of the rings that were tried at each n, with bootstrap "
            "confidence bands, above our explicit lower bound at its best height. The legend gives "
            "fitted exponents. The “known” players are told the subspace."
        )
    },
)
