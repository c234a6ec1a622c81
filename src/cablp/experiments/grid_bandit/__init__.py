"""Lemma 4: in n rounds on a lattice, UCB has regret of order n^((k+1)/(k+2)), up to a logarithm.

We run Phase 2 alone, in the true subspace, so all regret is R₂. The rewards are a cone, two
quadratics, and a *plateau*: level ground with one low bump, inside a falling rim. Long runs use the
fixed-horizon index, whose final pulls `numerics/ucb` computes without playing each round.

`config.yaml` explains each study, and `_harness/rates/__init__.py` defines the other terms.
"""

from cablp.audit.spec import Experiment, Opening, Runs, Statement
from cablp.experiments._harness.rates.studies import (
    OVER_HEIGHTS,
    OVER_HORIZONS,
    control_study,
    phase2_study,
)
from cablp.theory.bounds.grid_bandit import grid_bound, grid_rate
from cablp.theory.bounds.run_parameters import grid_resolution
from cablp.theory.notation import show

_HORIZONS = phase2_study("trials.phase2_alone", **OVER_HORIZONS)

EXPERIMENT = Experiment(
    title="The bandit on the lattice",
    about=(
        "Phase 2 alone, in the true subspace: on fixed rewards and on the worst plateau for each "
        "length, and with each arm's pulls counted."
    ),
    statement=Statement(
        place="Lemma 4",
        tag="restated",
        text=(
            f"UCB on the K lattice points with step 1/M, {show(grid_resolution)}, has "
            f"{show(grid_rate)}. With our constants, for any M, {show(grid_bound)}."
        ),
        hypotheses=(
            "g and its first derivatives are bounded by C₂. The proof needs no second ones.",
            "The noise is Gaussian with deviation σ.",
            "The index is mean + σ √(8 log t / pulls), with t the round or n₂ [ours].",
        ),
        aliases=("lemma4",),
    ),
    opening=Opening(
        claim=(
            "In its n₂ rounds, Phase 2 plays UCB on the K points of a lattice with step 1/M. The "
            "paper gives the rate at which its regret R₂ grows. The explicit bound above it is "
            "ours, and implies it."
        ),
        formulas=(grid_bound, grid_rate),
        runs=(
            Runs(
                "worst",
                "bound_worst worst_k*",
                "Phase 2 is run alone, in the true subspace, on the worst plateau for each n.",
            ),
            Runs(
                "horizons",
                "bound gap rate_*",
                "Phase 2 is run alone, in the true subspace, for more and more rounds.",
            ),
        ),
        figure="Panel (a) sets mean R₂ against the explicit bound, which is dashed.",
    ),
    studies={
        "horizons": _HORIZONS,
        "indices": phase2_study("trials.phase2_alone", paired=("n",), any_noise=True),
        "worst": phase2_study("trials.plateau_phase2", **OVER_HEIGHTS),
        "pulls": phase2_study("trials.pulls", unverified=("ledger_error",)),
        "planted": control_study("trials.planted", _HORIZONS),
    },
    figures={
        "bandit": (
            "Mean R₂ in the true subspace against the rounds n₂, with bootstrap confidence bands "
            "over instances. Our explicit form of Lemma 4 is dashed, in its curve's colour. (a) "
            "At each n₂, the plateau's height with the most regret. (b) Fixed rewards. (c) On a "
            "cone, a player that never explores and a lattice that never grows."
        )
    },
)
