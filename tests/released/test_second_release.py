"""Files that the second release (2d8140f) wrote still open, and its names still work."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from contents import ROOT, plan_for, require

import cablp
from cablp.audit.evidence import Evidence
from cablp.report import reference
from cablp.report.layout import Layout
from cablp.workflow.config import merge, resolve
from cablp.workflow.experiment_steps import ExperimentSteps
from cablp.workflow.replay import replay
from cablp.workflow.yaml_files import read_yaml

OLD = Path(__file__).with_name("2d8140f")
CONFIG = resolve(merge([read_yaml(ROOT / "config/default.yaml"), read_yaml(OLD / "old.yaml")]))
NAME = "quadratic_mismatch"


def stored(name):
    return json.loads((OLD / name).read_bytes())


def test_the_run_record_gives_the_config():
    assert resolve(stored("record.json")["settings"]) == CONFIG


def test_trials_replay_from_the_seeds_that_they_had(monkeypatch):
    """This study has since come to share another's seeds."""
    monkeypatch.setattr("cablp.plugins.add_folder", lambda root: None)
    evidence = Evidence({"tilted": OLD / "tilted.csv"}, CONFIG.experiments[NAME].rules)
    assert len(evidence.trials("tilted")) == 30
    assert replay(OLD / "tilted.csv", 4) == 0


def test_a_new_run_of_the_recorded_cells_matches_the_reference(tmp_path):
    record = stored("record.json")
    studies = {
        study.partition(".")[2]: {"trials": sweep["trials"]}
        | {name: [cell[name] for cell in sweep["cells"]] for name in sweep["cells"][0]}
        for study, sweep in record["sweeps"].items()
    }
    config = resolve(record["settings"] | {"experiments": {NAME: studies}})
    steps = ExperimentSteps(NAME, config.experiments[NAME], config.seed, Layout(tmp_path))
    for step in (*steps.shards(), *map(steps.collect, steps.studies), steps.judge()):
        step.run()
    shutil.copyfile(OLD / "reference.csv", tmp_path / f"{NAME}.csv")
    comparison = reference.compare(steps.layout, tmp_path, [NAME])
    assert comparison.within_error > 10
    assert comparison.differences == []


def reward(x):
    return -((x[0] + x[1] - 0.5) ** 2)


@pytest.mark.parametrize("method", ["certified", "refined"])
def test_a_checkpoint_of_a_method_that_now_plays_other_arms_opens_whole_and_goes_on(method):
    with pytest.warns(RuntimeWarning):
        loaded = cablp.Optimizer.load(OLD / f"{method}.npz")
    result = loaded.run(reward)
    arms, values = loaded.history()
    with np.load(OLD / f"{method}.npz") as file:
        np.testing.assert_array_equal(values[:60], file["values"])
        np.testing.assert_array_equal(arms[:60], file["arms"])
    assert len(values) == 20_000 and reward(result.x) > -0.01


@pytest.mark.filterwarnings("error")
def test_a_checkpoint_opens_and_goes_on_as_if_it_had_never_stopped():
    loaded = cablp.Optimizer.load(OLD / "original.npz")
    arms, values = loaded.history()
    assert loaded.remaining == 20_000 - 60
    with np.load(OLD / "original.npz") as file:
        np.testing.assert_array_equal(values, file["values"])
        np.testing.assert_allclose(arms, file["arms"], atol=1e-12)

    unbroken = cablp.Optimizer(3, 1, 20_000, method="original", sigma=0.01, seed=3)
    for _ in values:
        unbroken.tell(reward(unbroken.ask()))
    np.testing.assert_allclose(loaded.ask(), unbroken.ask(), atol=1e-9)


def test_every_macro_and_config_key_still_exists():
    plan, lost = plan_for(Path()), []
    for name, released in stored("names.json").items():
        text = (ROOT / "results" / name / "numbers.tex").read_text(encoding="ascii")
        macros = re.findall(rf"csname cablp/{name}/(\S+?)\\endcsname", text)
        settings = plan.experiments[name].settings
        keys = [f"{part}.{key}" for part in settings for key in settings[part]]
        lost += [(name, macro) for macro in {*released["macros"].split()} - {*macros}]
        retired = plan.experiments[name].declared.retired
        gone = {*released["keys"].split()} - {*keys}
        lost += [(name, key) for key in gone if not retired.has_key(*key.split("."))]
    assert lost == []


def test_retired_keys_are_ignored_by_name_and_the_rest_still_count():
    changes = {"horizons": {"n": [10**6]}, "worst": {"index": "moss", "trials": 7}}
    settings = [read_yaml(ROOT / "config/default.yaml"), {"experiments": {"every_k": changes}}]
    config = resolve(merge(settings))
    assert config.ignored == ("experiments.every_k.horizons", "experiments.every_k.worst.index")
    assert config.experiments["every_k"].sweeps["worst"].trials == 7


def test_retired_macros_tables_and_figures_still_typeset_and_warn(tmp_path):
    require(shutil.which("pdflatex"), "pdflatex")
    for file in ("numbers.tex", "tables/exponents.tex", "../../figures/smooth_rate/total.pdf"):
        shutil.copy(ROOT / "results/smooth_rate" / file, tmp_path)
    (tmp_path / "old.tex").write_text(
        r"\documentclass{article}\usepackage{graphicx}\input{numbers}\begin{document}"
        r"\tableofcontents\section{\cablp{smooth_rate}{total_k1.measured.interval}}"
        r"$\cablp{smooth_rate}{exponent_r1_k2}$ \input{exponents}\includegraphics{total}"
        r"\end{document}"
    )
    for _ in range(2):
        log = subprocess.check_output(
            ["pdflatex", "-halt-on-error", "old"], cwd=tmp_path, text=True
        )
    assert log.count("Package cablp Warning") >= 3
