"""The experiments on rates: where their controls run, and Theorem 1's second term."""

import math
from importlib import import_module

import pandas as pd
import pytest
from contents import configured

from cablp.audit.findings import Ruling
from cablp.audit.seeds import Seeds
from cablp.experiments._harness.rates.checks import SETTING, as_control_of
from cablp.numerics.lattice import lattice_size
from cablp.theory.bounds.regret import finite_bound, phase2_factor, phase2_rate
from cablp.theory.bounds.run_parameters import grid_resolution, theorem_accuracy
from cablp.workflow.sweeps import PRESETS

# Each experiment's control, and the study that its check judges.
CONTROLS = [
    ("grid_bandit", "planted", "horizons"),
    ("regret", "planted", "horizons"),
    ("conjecture", "planted", "cone"),
    ("lower_bound", "planted", "needles"),
]


def settings(audit, name, study, monkeypatch):
    """Each cell's parameters, as its trial passes them to the simulation, which isn't run."""
    module, _, function = audit.experiment.studies[study].function_path(name, study).rpartition(".")
    trials, passed = import_module(module), []
    usual = {"index": "fixed-horizon", "bandit": "lattice", "margin": 0.2}

    def note(seeds, *schedule, **cell):
        # A frozen lattice is the fault itself.
        passed.append(usual | {key: value for key, value in cell.items() if not callable(value)})
        return {}

    with monkeypatch.context() as patch:
        for owner in (trials, import_module("cablp.experiments._harness.rates.trials")):
            for simulation in ("phase2_alone", "calibrated_run", "needles"):
                patch.setattr(owner, simulation, note, raising=False)
        for cell in audit.sweeps[study].cells:
            getattr(trials, function)(Seeds(), **cell)
    return pd.DataFrame(passed).filter(SETTING).drop_duplicates()


@pytest.mark.parametrize(
    "changes", [*({"preset": p} for p in PRESETS), {"everywhere": {"sigma": 0.3, "k": 2}}]
)
@pytest.mark.parametrize(("name", "control", "study"), CONTROLS)
def test_a_control_runs_on_cells_of_its_check(name, control, study, changes, monkeypatch):
    audit = configured(name, **changes)
    planted, checked = (settings(audit, name, each, monkeypatch) for each in (control, study))
    assert len(planted) and set(planted) == set(checked) >= {"k", "n", "sigma"}
    assert len(planted.merge(checked)) == len(planted)
    # An exponent is fitted over the same horizons.
    assert set(checked.merge(planted.drop(columns="n")).n) == set(planted.n)


def test_a_control_that_a_config_left_behind_is_not_judged():
    caught = Ruling("fails", 10, "rule")
    checked = pd.DataFrame({"k": [1, 1, 2], "n": [10, 100, 1000], "r2": 1.0})
    assert as_control_of(checked, pd.DataFrame({"k": 1, "n": [10, 100]}), caught) == caught
    elsewhere = pd.DataFrame({"k": 1, "n": [10, 1000]})
    assert as_control_of(checked, elsewhere, caught).outcome == "inconclusive"


def test_the_finite_form_has_the_second_terms_factor():
    def over_the_rate(k, sigma, n=1e150, radius=1.2):
        resolution, accuracy = grid_resolution(n, k), theorem_accuracy(math.log(n) / n, k)
        arms = lattice_size(k, resolution, radius)
        power, log_power = phase2_rate(k)
        bound = finite_bound(0, n, k, 1.0, sigma, resolution, arms, radius, accuracy)
        return bound / (n**power * math.log(n) ** log_power)

    cells = [(k, sigma) for k in (1, 3, 10, 30) for sigma in (0, 1, 1e4)]
    assert max(over_the_rate(*cell) / phase2_factor(*cell) for cell in cells) < 30
    assert over_the_rate(30, 0) > 8 * over_the_rate(1, 0)
    assert over_the_rate(3, 1e4) > 1000 * over_the_rate(3, 1)
