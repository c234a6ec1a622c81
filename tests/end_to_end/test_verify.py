"""`snakemake verify`, and the comparison behind it."""

import math
import re
from pathlib import Path

import pytest
from contents import plan_for
from scipy.stats import ttest_ind_from_stats

from cablp.report.files import write
from cablp.report.layout import Layout
from cablp.report.reference import FALSE_ALARM, allowance, update
from cablp.workflow.targets import compared, skipped_by_verify


def test_verify_allows_monte_carlo_error_and_names_a_planted_bug(project):
    project.edit("config/default.yaml", "only: []", "only: [projection]")
    project.edit("config/default.yaml", "preset: default", "preset: quick")
    reference = project.path / "reference/default/projection.csv"
    project.snakemake("update_reference")
    stored = reference.read_bytes()

    project.edit("config/default.yaml", "seed: 1312", "seed: 1")
    assert "within error, " in project.snakemake("verify").text

    project.edit("config/default.yaml", "seed: 1\n", "seed: 1312\n")
    project.edit(
        "src/cablp/environment/ridge.py", "return max(0.0, self", "return 1.1 * max(0.0, self"
    )
    failed = project.snakemake("verify", check=False)
    assert failed.returncode != 0
    assert "projection: tilted[" in failed.text
    assert "+10% on the same instances" in failed.text
    assert reference.read_bytes() == stored


def test_an_own_experiment_is_verified_and_what_is_skipped_is_named(toy):
    update(Layout(toy.path), toy.path / "reference/default", ["toy"])
    stored = (toy.path / "reference/default/toy.csv").read_bytes()
    toy.edit("extensions/experiments/toy/trials.py", "[0, 0]}", "[0, 0] + 0.5, 'new': 1}")
    failed = toy.snakemake("verify", check=False)
    assert failed.returncode != 0
    assert "toy: draws[d=2] first: " in failed.text
    assert "toy: draws[d=2] new: not in the reference" in failed.text
    assert re.search("Skipped, since this run lacks them: .*projection", failed.text)
    assert "DIFFER FROM reference/default" in toy.snakemake().text
    assert (toy.path / "reference/default/toy.csv").read_bytes() == stored


@pytest.mark.parametrize(("folder", "ours"), [("quick", True), ("chapter", False)])
def test_only_a_users_reference_may_lack_a_quantity(tmp_path, monkeypatch, folder, ours):
    only = ["projection", "rip", "tuning"]
    plan = plan_for(Path("runs/chapter"), "--configfile chapter.yaml", preset="quick", only=only)
    layout = plan.layout
    monkeypatch.chdir(tmp_path)
    header = "format,name,kind,value\n"
    write(Path("reference", folder, "projection.csv"), f"{header}1,old,exact,1\n")
    write(layout.quantities("projection"), f"{header}1,old,exact,1\n1,new,exact,2\n")
    write(layout.quantities("rip"), f"{header}1,other,exact,3\n")

    comparison = compared(plan)
    lacking = ["rip: other: not in the reference", "projection: new: not in the reference"]
    assert (comparison.differences, comparison.added) == ((lacking, 0) if ours else ([], 1))
    assert skipped_by_verify(plan) == [
        "Skipped, since they run only on demand: tuning.",
        *["Skipped, since reference/chapter lacks them: rip."] * (not ours),
    ]


def row(value, error="", trials="", kind="simulated"):
    return {"kind": kind, "value": str(value), "error": str(error), "trials": str(trials)}


def test_the_allowance_is_welchs_test():
    allowed = allowance(row(0, 0.3, 10), row(0, 0.1, 25), comparisons=50)
    test = ttest_ind_from_stats(allowed, 0.3 * 10**0.5, 10, 0, 0.1 * 5, 25, equal_var=False)
    assert test.pvalue == pytest.approx(FALSE_ALARM / 100)


def test_deterministic_numbers_are_compared_tightly():
    assert allowance(row(2, kind="exact"), row(2, kind="exact"), 1) < 1e-5


def test_a_mean_that_turns_into_nan_is_a_difference():
    assert math.isfinite(allowance(row("nan", "nan", 10), row(1, 0.1, 10), 1))
