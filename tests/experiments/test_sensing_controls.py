"""The controls of the audits of Phase 1's measurements run on their checks' own cells."""

import numpy as np
import pytest
from contents import configured

from cablp.audit.seeds import Seeds
from cablp.experiments._harness.phase1.probe import draw_probe
from cablp.theory.bounds.dantzig import inexact_bound
from cablp.workflow.simulate import run_trial


@pytest.mark.parametrize("preset", ["quick", "default", "full"])
@pytest.mark.parametrize(("name", "study"), [("measurement", "rank"), ("conditioning", "families")])
def test_a_faulty_cell_is_a_sound_cell_but_for_its_fault(name, study, preset):
    cells = configured(name, preset=preset).sweeps[study].cells
    faulty = [cell for cell in cells if cell["fault"] != "none"]
    assert faulty
    assert all({**cell, "fault": "none"} in cells for cell in faulty)


@pytest.mark.parametrize(
    ("name", "study", "sound", "faulty"),
    [
        ("measurement", "terms", "identity_error", "identity_error_wrong_scale"),
        ("measurement", "terms", "taylor", "taylor_wrong_scale"),
        ("measurement", "covariance", "product", "product_fresh_centres"),
        ("rip", "concentration", "energy", "energy_wrong_scale"),
        ("rip", "promised", "lower", "lower_wrong_scale"),
        ("dantzig", "promised", "error_stated", "error_wrong_scale"),
        ("dantzig", "certified", "level_smallest", "level_wrong_scale"),
    ],
)
def test_the_other_faults_are_planted_in_the_checks_own_trial(name, study, sound, faulty):
    quick = configured(name, preset="quick")
    declared, cell = quick.experiment.studies[study], quick.sweeps[study].cells[-1]
    function = declared.function_path(name, study)
    row = run_trial(function, name, study, 0, cell, declared.paired, 0)[-1]
    assert row[faulty] != pytest.approx(row[sound], rel=0.1)


@pytest.mark.parametrize("iterations", [1, 10, 30])
def test_a_solve_that_is_stopped_early_keeps_footnote_5s_bound(iterations):
    sizes = {"d": 8, "k": 2, "n_centres": 8, "n_directions": 5120}
    probe = draw_probe(Seeds(0), reward="quadratic", design="bernoulli", **sizes)
    rng = np.random.default_rng(0)
    samples = probe.measure(1e-5 * probe.longest_step, 1, rng)
    lam = probe.least_feasible_lambda(samples)
    found = probe.estimate(samples, rng, lam, max_iterations=iterations)
    excess = np.linalg.norm(found.gradients, "nuc") - np.linalg.norm(probe.gradients, "nuc")
    assert probe.selector.certified_delta < 0.3
    assert probe.matrix_error(found) <= inexact_bound(2, lam, 0.3, max(excess, 0))
