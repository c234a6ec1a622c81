"""The shape of our own experiments, and of the results that are committed."""

import json
import re
from pathlib import Path

import pytest
from contents import PLACES, PUBLISHED, STATEMENTS, configured

from cablp.audit.findings import RATE
from cablp.audit.spec import matches
from cablp.report.layout import Layout
from cablp.workflow import catalogue, sources
from cablp.workflow.experiment_steps import ExperimentSteps

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def claims():
    content = json.loads((ROOT / "results/claims.json").read_bytes())
    assert content["format"] == 1
    return {claim["id"]: claim for claim in content["claims"]}


@pytest.mark.parametrize("name", STATEMENTS)
def test_every_statement_has_figures_checks_and_a_control_that_failed(claims, name):
    claim = claims[name]
    assert claim["figures"] and all((ROOT / figure).exists() for figure in claim["figures"])
    assert any(c["role"] == "statement" and not c["control"] for c in claim["checks"])
    assert {check["outcome"] for check in claim["checks"] if check["control"]} == {"fails"}
    assert set(claim["statement"]["rests_on"]) <= set(STATEMENTS)


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_card_opens_with_the_runs_of_the_check_that_decided(claims, name):
    runs = catalogue.load(name).opening.runs
    assert any(matches(claims[name]["decided_by"], each.checks) for each in runs)


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_with_a_rate_is_judged_on_it_and_so_never_supported(claims, name):
    claim = claims[name]
    has_rate = bool(re.search(r"[OÕΩΘ]\(", claim["statement"]["text"]))
    assert has_rate == any(check["part"] == RATE for check in claim["checks"])
    assert not (has_rate and claim["verdict"] == "supported")


def test_the_snakefile_names_every_experiment_of_ours_by_its_place():
    ours = {file.parent.name for file in sources.PACKAGE.glob("experiments/*/config.yaml")}
    assert set(PUBLISHED) == ours
    assert {catalogue.load(name).statement.place: name for name in STATEMENTS} == PLACES


# The trials of `mutants` are whole audits.
@pytest.mark.parametrize("name", [name for name in PUBLISHED if name != "mutants"])
def test_trials_depend_on_no_judging_or_drawing_and_figures_on_no_simulator(name):
    steps = ExperimentSteps(name, configured(name), 0, Layout(Path()))
    simulated = {file for shard in steps.shards() for file in shard.code}
    judging = ("checks.py", "figures.py", "audit/style.py", "audit/rules.py")
    bounds = [f"bounds/{statement}.py" for statement in STATEMENTS]
    assert not [file for file in simulated if file.endswith((*judging, *bounds))]
    later = {*steps.judge().code, *steps.draw().code}
    assert not [file for file in later if file.endswith(("/trials.py", "/shortcuts.py"))]


def test_a_card_lists_the_code_that_its_experiment_uses():
    def listed(name):
        summary = json.loads((ROOT / "results" / name / "summary.json").read_bytes())
        return {path.removeprefix("src/cablp/") for path in summary["code"]}

    phase1 = {
        "algorithms/original.py",
        "stages/estimators/dantzig.py",
        "stages/designs/bernoulli.py",
    }
    bounds = {"theory/bounds/subspace.py", "theory/bounds/phase1_parameters.py"}
    assert listed("subspace") >= phase1 | bounds
    assert not listed("projection") & phase1
    assert "stages/bandits/lattice.py" in listed("grid_bandit") - listed("projection")
