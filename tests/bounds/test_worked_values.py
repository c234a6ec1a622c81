"""Every formula at one point. The values were worked out with bc, from the printed statements."""

import math

import numpy as np
import pytest

from cablp.theory.bounds import in_logarithms
from cablp.theory.bounds.phase1_parameters import ProofConstants
from cablp.theory.bounds.subspace import largest_subspace_error
from cablp.theory.notation import every_formula

CONSTANTS = {
    "d": 7, "k": 3, "alpha": 0.04, "c2": 1.5, "sigma": 0.2, "delta": 0.25, "rho": 0.6,
    "gamma": 3.5, "failure": 0.1,
}  # fmt: skip
POINT = CONSTANTS | {
    "s": ProofConstants(**CONSTANTS), "rank": 3, "n_centres": 11, "n_directions": 50, "repeats": 16,
    "step": 0.3, "accuracy": 0.2, "margin": 0.2, "radius": 1.2, "error": 0.1, "lam": 0.01,
    "smoothed_alpha": 0.04, "scale": 2, "centres": 12, "length": 0.01, "spread": 0.3, "factor": 5,
    "pairs": 100, "hardness": 20, "weight": 0.5, "share": 0.1, "decay": 100, "burn_in": 50,
    "cap": 10**4, "risk": 0.001, "price": 700, "relative": 2, "missed": 0.01, "bend": 6,
    "side": 0.5, "allowance": 0.2, "first_allowance": 0.2, "cubes": 500, "places": 500,
    "rounds": 10**6, "resolution": 10, "arms": 500, "log_n_over_n": 2.0**-70,
    "columns": 9, "lipschitz": 5, "curvature": 4, "largest": 1.5, "balance": 8, "edge": 2,
    "budget": 10**6, "slope": np.array([1.0, 0.0]), "hessian": np.diag([2.0, 3.0]),
}  # fmt: skip
# Each value, and the arguments that aren't POINT's.
WORKED = {
    "taylor_bound": (0.3 * 3 * 1.5 * 77 / 100, {}),
    "noise_covariance": (0.44 / 1.44, {}),
    "longest_step": (0.6, {"n_directions": 63}),
    "concentration_rate": (4.21971450617e-4, {}),
    "covering_rate": (5.31638688986, {}),
    "rip_probability": (0.088117871288, {"n_directions": 720_000}),
    "deviation_probability": (0.097521135240, {"deviation": 0.05, "n_directions": 5000}),
    "projection_bound": (0.220454076850, {}),
    "largest_delta": (0.414213562373, {}),
    "least_gamma": (3.15271733575, {}),
    "recovery_constant": (1628.81045936, {}),
    "longer_side": (11, {}),
    "curvature_constant": (94.5, {}),
    "noise_constant": (5.6, {}),
    "stated_lambda": (455.133447471, {}),
    "recovery_bound": (0.699030140845, {}),
    "covering_exponent": (1.15518670042, {}),
    "uncovered_noise_probability": (1.21187181812e-5, {}),
    "recovery_probability": (0.913557818087, {"n_directions": 2_880_000}),
    "signal_constant": (8.90993422447e-4, {}),
    "largest_lambda": (0.2 * 8.90993422447e-4 * 3.70809924355, {}),
    "discriminant": (2.94262911538e-8, {"repeats": 1e26}),
    "step_window": ((7.51025250211e-8, 3.94522416141e-6), {"repeats": 1e26}),
    "subspace_bound": (0.5, {}),
    "least_singular_value": (0.419523539268, {}),
    "ill_conditioned_probability": (0.355325487041, {"n_centres": 2000}),
    "perturbation_bound": (0.212132034356, {"matrix_error": 0.3, "kth_singular_value": 2}),
    "least_repeats": (5.37683921038e23, {}),
    "stated_centres": (3189, {}),
    "stated_directions": (2_879_655, {}),
    "phase1_bound": (300, {"phase1_rounds": 100}),
    "grid_resolution": (10, {}),
    "grid_rate": ((0.8, 0.2), {}),
    "grid_bound": (550466.322220, {}),
    "lattice_gap": (0.45, {}),
    "poor_arm_pulls": (17.6838535142, {"gap": 0.5}),
    "moss_resolution": (16, {}),
    "conjectured_rate": ((0.8, 0), {}),
    "moss_bound": (500693.495505, {}),
    "moss_regret": (50693.4955050, {}),
    "least_rate": (0.8, {}),
    "needle_regret": (886.196601125, {"budget": 10**6, "height": 0.001}),
    "inexact_bound": (1.38087295315, {"excess": 0.3}),
    "quadratic_remainder": (1.21987509119, {"hessian_lipschitz": 5}),
    "finite_bound": (1653036.70647, {"phase1_rounds": 100}),
    "mismatch_bound": (1.10227038425, {}),
    "conditioning_exponent": (-1, {}),
    "quadratic_alpha": (9 / 7, {}),
    "theorem_accuracy": (3.52386638910e-5, {}),
    "phase1_factor": (1.02093896426e17, {}),
    "phase1_growth": (0.8, {}),
    "phase2_factor": (3.2, {}),
    "phase2_rate": ((0.8, 0.2), {}),
    "quadratic_bound": (0.0155884572681, {}),
    "angle_bound": (1.2, {"lipschitz": 5, "sine": 0.6}),
    "every_k_rate": ((0.8, 0.2), {}),
    "coarse_resolution": (5, {}),
    "noise_edge": (3.80110397627, {}),
    "certified_sine": (0.25, {"strength": 8}),
    "certified_resolution": (14, {}),
    "price_exponent": (0.5, {}),
    "curved_gap": (0.304784149285, {}),
    "run_bound": (1555777.64479, {"phase1_rounds": 100, "sine": 0.6}),
    "stray_estimate": (0.172297857803, {}),
    "estimate_cost": (528_893.573409, {}),
    "certified_rate": ((5 / 7, 0), {}),
    "net_centres": (12, {}),
    "price_order": (160_000, {}),
    "net_length": (0.121395395733, {}),
    "net_share": (0.0833333333333, {}),
    "net_weight": (0.175219161013, {}),
    "phase1_cap": (158328.962637, {}),
    "unlucky_centres": (2.99116414109, {}),
    "smoothing_shift": (0.0230940107676, {}),
    "smoothed_conditioning": (0.0140013606859, {}),
    "probe_spread": (0.191421356237, {}),
    "deviation_factor": (5.58067117734, {}),
    "column_deviation": (30, {}),
    "longest_differences": (9, {}),
    "difficulty": (1050, {}),
    "enough_pairs": (160000, {}),
    "least_strength": (0.433012701892, {}),
    "certificate_scale": (576000, {}),
    "burn_in_pairs": (38402020, {}),
    "longest_phase1": (30600, {}),
    "inflation": (1.51850760964, {}),
    "price_bound": (839411.529787, {"longest": 100}),
    "expected_bound": (356177.64479, {}),
    "missed_loss": (204.574078932, {}),
    "capped_price": (1145815.37305, {}),
    "capped_exponent": (0.666666666667, {}),
    "least_smooth_rate": (0.714285714286, {}),
    "ring_alpha": (0.0972, {"d": 48}),
    "hiding_dimension": (4, {}),
    "unconditioned_rate": (0.833333333333, {}),
    "random_points": (10000, {}),
    "cone_chance": (0.0173611111111, {"height": 0.3}),
    "nearest_point_loss": (4.03630279322, {}),
    "random_points_bound": (4086996.28872, {}),
    "zoom_confidence": (24.4576714947, {}),
    "zoom_width": (0.34969752283, {}),
    "zoom_curvature": (8.16666666667, {}),
    "cube_allowance": (0.5625, {}),
    "survivor_gap": (2.4, {}),
    "level_regret": (118896.823175, {}),
    "zoom_bound": (316619971.947, {}),
    "whole_zoom_rate": (0.5, {}),
    "zoom_rate": ((0.5, 0.5), {}),
}


@pytest.mark.parametrize("name", every_formula())
def test_a_formula_has_its_worked_value(name):
    function, (expected, own) = every_formula()[name], WORKED[name]
    arguments = {key: (POINT | own)[key] for key in function.arguments}
    np.testing.assert_allclose(function(**arguments), expected, rtol=1e-8)


def test_what_is_derived_from_the_formulas():
    assert (largest_subspace_error(2, 9), largest_subspace_error(7, 9)) == (2, 2)
    assert in_logarithms(lambda x: 3 / x**4, -1000) == pytest.approx(math.log(3) + 4000)
    assert in_logarithms(lambda x: 0.0, 5) == -math.inf
