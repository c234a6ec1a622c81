"""The controls of our theorems run on the cells, and the instances, of their checks."""

from pathlib import Path

import pandas as pd
import pytest

from cablp.audit.seeds import seeded_by
from cablp.experiments._harness.rates.checks import worst_rows
from cablp.workflow.config import merge, resolve
from cablp.workflow.yaml_files import read_yaml

DEFAULTS = read_yaml(Path(__file__).parents[2] / "config/default.yaml")
FAULTS = {
    ("certificate", "planted"): {"clipped", "not_a_ridge"},
    ("price", "horizons"): {"stops_at_once"},
    ("price", "unseen"): {"no_net"},
    ("run_bound", "planted"): {"random_subspace", "greedy"},
    ("run_bound", "holes"): {"no_sphere"},
    ("weak_direction", "uncapped"): {"no_cap"},
    ("zoom", "levels"): {"no_allowance"},
    ("zoom", "learnt"): {"no_allowance"},
}


@pytest.mark.parametrize("preset", ["default", "quick", "full"])
def test_each_fault_runs_on_the_cells_of_the_sound_runs_beside_it(preset):
    names = sorted({name for name, _ in FAULTS})
    config = resolve(merge([DEFAULTS, {"only": names, "preset": preset}]))
    planted = {}
    for name, experiment in config.experiments.items():
        for study, sweep in experiment.sweeps.items():
            # The next test is for `even_play`, whose sound runs are another study.
            for fault in set(sweep.grid.get("fault", ())) - {"none", "even_play"}:
                faulty = [{**c, "fault": "none"} for c in sweep.cells if c["fault"] == fault]
                assert faulty == [c for c in sweep.cells if c["fault"] == "none"]
                assert "fault" not in seeded_by(sweep.grid, paired=())
                planted.setdefault((name, study), set()).add(fault)
    assert planted == FAULTS


@pytest.mark.parametrize("preset", ["default", "quick", "full"])
def test_even_play_runs_on_the_rings(preset):
    config = resolve(merge([DEFAULTS, {"only": ["run_bound"], "preset": preset}]))
    sweeps = config.experiments["run_bound"].sweeps
    for cell in sweeps["even_play"].cells:
        assert {key: cell[key] for key in cell if key != "fault"} in sweeps["worst"].cells


def test_the_worst_ring_is_taken_once_at_each_horizon():
    heights, regrets = {1: 0.01, 2: 0.02, 4: 0.04, 8: 0.04}, {10: [1, 3, 2, 2], 100: [1, 2, 3, 3]}
    rings = pd.DataFrame(
        {"instance": i, "k": 1, "n": n, "height_factor": factor, "height": height, "total": total}
        for i in range(2)
        for n in regrets
        for (factor, height), total in zip(heights.items(), regrets[n], strict=True)
    )
    worst = worst_rows(rings, "total")[["n", "height", "at_edge"]]
    assert worst.to_numpy().tolist() == [[10, 0.02, False], [100, 0.04, True]] * 2
