"""The lower bound that the paper cites, n^((k+1)/(k+2)), and its claim that CAB-LP nearly meets it.

We run several players on needles, the rewards that prove the bound: a narrow cone at a random place
on level ground. `config.yaml` explains the players and each study.
"""

from dataclasses import replace

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.rates.studies import check_both_phases, control_study, run_memory_mb
from cablp.numerics.lattice import check_lattice_fits
from cablp.theory.bounds.lower_bound import least_rate, needle_regret
from cablp.theory.notation import show


def _check_needle(cell: Cell) -> None:
    if cell["height"] > 1 / 3:
        raise ValueError("height must be at most 1/3")
    check_lattice_fits(cell["k"], 1 / (2 * cell["height"]), 1.2)
    check_both_phases(cell)


_NEEDLES = Study(
    paired=("player", "n", "height"),
    check=_check_needle,
    memory_mb=run_memory_mb,
    unverified=("places",),
)

EXPERIMENT = Experiment(
    title="Near-optimality",
    about=(
        "Methods on the lower bound's instances: a cone of height and radius h, hidden on "
        "level ground. No simulation proves a lower bound, but a method that beat it would refute "
        "it. Needles aren't C² and have almost no slope, so Theorem 1 promises nothing on them."
    ),
    statement=Statement(
        place="Lower bound",
        tag="text",
        text=(
            f"On Lipschitz rewards, every method has {show(least_rate)}, so CAB-LP's rate is the "
            f"best possible but for its logarithm. On needles, {show(needle_regret)} [ours]."
        ),
        hypotheses=(
            "The needle stands at one of K_h places that don't overlap, drawn uniformly.",
            "The noise is Gaussian with deviation σ.",
        ),
        rests_on=("grid_bandit",),
    ),
    opening=Opening(
        claim=(
            "On Lipschitz rewards, no method has a regret that grows more slowly than the rate "
            "below. The paper cites this, and concludes that CAB-LP's rate is nearly the best. "
            "The second formula is our explicit form, for a needle of height h at one of K_h "
            "places."
        ),
        formulas=(least_rate, needle_regret),
        runs=(
            Runs(
                "needles",
                "*",
                "Several players, some of which are told the subspace, are run on needles of "
                "several heights.",
            ),
        ),
        figure="Panel (a) has each player's worst regret, with the explicit lower bound dashed.",
    ),
    studies={
        "needles": _NEEDLES,
        "planted": replace(
            control_study("trials.planted", _NEEDLES), paired=("d", "k", "height", "sigma")
        ),
    },
    figures={
        "needles": (
            "Mean regret on needles, with bootstrap confidence bands. The “known” players are "
            "told the subspace. (a) At each n, the worst height; legends give its "
            "exponent, with UCB's logarithmic factor removed for all but MOSS. The dashed line is "
            "our explicit lower bound at its best height. (b) Every height, at the largest n."
        )
    },
)
