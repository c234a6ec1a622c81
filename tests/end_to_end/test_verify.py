"""`snakemake verify`, and the comparison behind it."""

import math

import pytest
from scipy.stats import ttest_ind_from_stats

from cablp.report.reference import FALSE_ALARM, allowance


def test_verify_allows_monte_carlo_error_and_names_a_planted_bug(project):
    project.edit("config/default.yaml", "only: []", "only: [projection]")
    project.edit("config/default.yaml", "preset: default", "preset: quick")
    reference = project.path / "reference/default/projection.csv"
    project.snakemake("update_reference")
    stored = reference.read_bytes()

    project.edit("config/default.yaml", "seed: 1312", "seed: 1")
    assert "within error, " in project.snakemake("verify").text

    project.edit("config/default.yaml", "seed: 1\n", "seed: 1312\n")
    project.edit("src/cablp/ridge.py", "return max(0.0, self", "return 1.1 * max(0.0, self")
    failed = project.snakemake("verify", check=False)
    assert failed.returncode != 0
    assert "projection: tilted[" in failed.text
    assert "+10% on the same instances" in failed.text
    assert "DIFFER FROM reference/default" in project.snakemake().text
    assert reference.read_bytes() == stored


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
