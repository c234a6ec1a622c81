"""The selector's error: at Lemma 2's λ and at the smallest valid one, and beside its laws.

The smallest valid λ is ‖Φ*(w + H)‖. A solve at either gives three columns: `level_NAME` is its λ,
`error_NAME` is ‖X̂_k − X‖_F, and `solve_NAME` says whether it converged.
"""

import bisect
import math
from dataclasses import replace
from typing import Any

import numpy as np

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Cell, Row
from cablp.experiments._harness.laws.trials import Phase1, side_by_side
from cablp.experiments._harness.phase1.probe import Phase1Probe, draw_probe
from cablp.experiments._harness.phase1.studies import recovery_directions
from cablp.stages import Estimate, Samples
from cablp.stages.estimators.dantzig import noise_norm
from cablp.theory.bounds.phase1_parameters import ProofConstants, stated_lambda
from cablp.theory.bounds.stand_ins import in_run, only_ours
from cablp.theory.laws.widths import directions_for_recovery

# The solver's gap is held to this share of λ / ‖X‖, about the relative error to be measured.
_GAP_SHARE = 1e-2
_LEAST_GAP, _LARGEST_GAP = 1e-11, 1e-4
_MOST_ITERATIONS = 5000
# Without noise the best step is 0. This share of the longest one balances round-off and curvature.
_SHORTEST_STEP_SHARE = 1e-8
# Tripled measurements give an error of 2‖X‖, which breaks every bound that says something.
_WRONG_SCALE = 3.0
_INSTANCE = ("reward", "design", "d", "k", "n_centres", "sigma", "margin", "noise")


def certified(seeds: Seeds, *, repeats: int, **cell: Any) -> Row:
    """The errors at both λ, at the step that makes the stated λ least, and with y tripled."""
    probe = _draw(seeds, cell)
    constants = _constants(probe, cell)
    samples = probe.measure(_best_step(probe, constants, repeats), repeats, seeds.rng("noise"))
    lam = _stated_lambda(probe, constants, samples.step, repeats)
    found = _solve(seeds, probe, samples, lam)
    row = _at_smallest(seeds, probe, samples) | {"level_stated": lam}
    row |= probe.selector_columns(samples, found, lam) | _error_columns("stated", probe, found)
    # y is the sum of the differences over the step.
    tripled = replace(samples, step=samples.step / _WRONG_SCALE)
    found = _solve(seeds, probe, tripled, lam, gap=_LARGEST_GAP)
    row |= _error_columns("wrong_scale", probe, found)
    return row | {"level_wrong_scale": probe.least_feasible_lambda(tripled)}


# The two studies differ only in m_Φ, which `recovery_directions` reads from the cell.
promised = certified


def axes(seeds: Seeds, *, step: float, repeats: int, **cell: Any) -> Row:
    """The error at the smallest valid λ, and the stated λ, at a given ε and m_Φ."""
    probe = _draw(seeds, cell)
    samples = probe.measure(step, repeats, seeds.rng("noise"))
    row = _at_smallest(seeds, probe, samples)
    lam = _stated_lambda(probe, _constants(probe, cell), samples.step, repeats)
    return {name: row[name] for name in row if name not in cell} | {"level_stated": lam}


def transition(seeds: Seeds, *, recovered_below: float, **cell: Any) -> Row:
    """The least m_Φ at which X is recovered without noise, to `recovered_below` times σ_k(X).

    A design's directions are the first of any larger one's, so bisection finds it.
    """
    largest = Phase1.draw(seeds, **cell)

    def recovers(n_directions: int) -> bool:
        run = replace(largest, n_directions=n_directions).measure(repeats=1, lam=0)
        return float(run["matrix_error"]) < recovered_below * float(run["kth_singular_value"])

    law = directions_for_recovery(cell["d"], largest.n_centres, cell["k"], seeds.rng("law"))
    counts = range(1, largest.n_directions + 1)
    return {"needed": 1 + bisect.bisect(counts, False, key=recovers), "law_needed": law}


def by_lambda(seeds: Seeds, *, lambda_share: float, repeats: int, step: float, **cell: Any) -> Row:
    """The error and its forecast, at `lambda_share` times the noise's typical ‖Φ*(w)‖."""
    phase1 = Phase1.draw(seeds, **cell)
    lam = lambda_share * noise_norm(cell["d"], phase1.n_centres, repeats, step, cell["sigma"])
    run, law = (way(repeats, step=step, lam=lam) for way in (phase1.measure, phase1.forecast))
    return side_by_side(run, law, "matrix_error") | {"level": lam}


def _draw(seeds: Seeds, cell: Cell) -> Phase1Probe:
    instance = {name: cell[name] for name in _INSTANCE if name in cell}
    return draw_probe(seeds, n_directions=recovery_directions(cell), **instance)


def _constants(probe: Phase1Probe, cell: Cell) -> ProofConstants:
    """The constants in the stated λ. Lemma 2 has no use for α."""
    given = {name: cell[name] for name in ("d", "k", "sigma", "delta", "gamma")}
    return ProofConstants(alpha=math.nan, c2=probe.ridge.c2, **given)


def _stated_lambda(
    probe: Phase1Probe, constants: ProofConstants, step: float, repeats: int
) -> float:
    with in_run({"margin": probe.margin}):
        return stated_lambda(constants, probe.n_centres, probe.n_directions, step, repeats)


def _best_step(probe: Phase1Probe, constants: ProofConstants, repeats: int) -> float:
    """Our stated λ is (Taylor term) ε + (noise term) / ε, least where the two are equal."""
    with only_ours():
        taylor_term = _stated_lambda(probe, replace(constants, sigma=0), 1, repeats)
        noise_term = _stated_lambda(probe, replace(constants, c2=0), 1, repeats)
    shortest = _SHORTEST_STEP_SHARE * probe.longest_step
    return float(np.clip(math.sqrt(noise_term / taylor_term), shortest, probe.longest_step))


def _at_smallest(seeds: Seeds, probe: Phase1Probe, samples: Samples) -> Row:
    lam = probe.least_feasible_lambda(samples)
    errors = _error_columns("smallest", probe, _solve(seeds, probe, samples, lam))
    return _instance_columns(probe, samples) | {"level_smallest": lam} | errors


def _solve(
    seeds: Seeds, probe: Phase1Probe, samples: Samples, lam: float, gap: float | None = None
) -> Estimate:
    """The selector at `lam`, by default to a duality gap well below the error to be measured."""
    if gap is None:
        norm = np.linalg.norm(probe.gradients)
        gap = float(np.clip(_GAP_SHARE * lam / norm, _LEAST_GAP, _LARGEST_GAP))
    # Any λ beyond ‖Φ*(y)‖ gives zero, as the infinite one of a reward without a C₂ does.
    return probe.estimate(
        samples, seeds.rng("estimate"), min(lam, 1e100), tol=gap, max_iterations=_MOST_ITERATIONS
    )


def _instance_columns(probe: Phase1Probe, samples: Samples) -> Row:
    return {
        "played_step": samples.step,
        "n_directions": probe.n_directions,
        "certified_delta": probe.selector.certified_delta,
        "norm": float(np.linalg.norm(probe.gradients)),
        "c2": probe.ridge.c2,
    }


def _error_columns(name: str, probe: Phase1Probe, found: Estimate) -> Row:
    return {
        f"error_{name}": probe.matrix_error(found),
        f"solve_{name}": "failed" if found.status == "not-converged" else "converged",
    }
