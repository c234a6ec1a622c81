"""Files that earlier releases wrote still open, whole. Each folder is named for its commit."""

import json
import shutil
from pathlib import Path

import pytest
from contents import ROOT

from cablp.audit.errors import UserError
from cablp.report import cards, claims, reference
from cablp.report.files import csv_text, read_csv, read_json, write
from cablp.report.layout import Layout
from cablp.report.terminal import terminal
from cablp.report.web import web_page
from cablp.workflow import upgrade
from cablp.workflow.config import merge, resolve
from cablp.workflow.experiment_steps import ExperimentSteps
from cablp.workflow.replay import replay
from cablp.workflow.yaml_files import read_yaml

FIRST, SECOND, THIRD = (Path(__file__).with_name(c) for c in ("b6d386b", "2d8140f", "8f99380"))
every_release = pytest.mark.parametrize("release", [FIRST, SECOND, THIRD], ids=lambda r: r.name)


@pytest.fixture(autouse=True)
def without_extensions(monkeypatch):
    monkeypatch.setattr("cablp.plugins.add_folder", lambda root: None)


def load(**changes):
    return resolve(merge([read_yaml(ROOT / "config/default.yaml"), changes]))


@every_release
def test_a_run_record_gives_the_config(release):
    config = load(**read_yaml(release / "old.yaml"))
    assert resolve(read_json(release / "record.json")["settings"]) == config
    assert (list(config.experiments), config.seed) == (["projection"], 7)


@pytest.mark.parametrize("release", [FIRST, THIRD], ids=lambda r: r.name)
def test_a_config_means_what_its_run_record_says_it_meant(release):
    sweep = load(**read_yaml(release / "old.yaml")).experiments["projection"].sweeps["tilted"]
    recorded = read_json(release / "record.json")["sweeps"]["projection.tilted"]
    assert recorded == {"trials": sweep.trials, "cells": sweep.cells}


def test_each_removed_key_is_named_with_its_cause_and_the_rest_still_count():
    config = load(**read_yaml(THIRD / "old.yaml"))
    merged, removed = "was merged into projection", "the experiment unsummed was removed"
    causes = {
        "`only` names quadratic_mismatch": merged,
        "unsummed in `only`": removed,
        "experiments.quadratic_mismatch.tilted is taken as experiments.projection.tilted": merged,
        "experiments.quadratic_mismatch.linear is taken as experiments.projection.linear": merged,
        "experiments.quadratic_mismatch.best_steps is left out": merged,
        "experiments.unsummed.variance is left out": removed,
        "experiments.unsummed.comparison is left out": removed,
        "everywhere.level_spread is left out": removed,
    }
    for warning, (key, cause) in zip(config.ignored, causes.items(), strict=True):
        assert warning.startswith(key) and cause in warning and "CHANGELOG.md" in warning
    grid = config.experiments["projection"].sweeps["linear"].grid
    assert (grid["d"], grid["k"], grid["levels"]) == ([10], [1], [2])


def test_an_heirs_own_setting_wins():
    changes = {
        "projection": {"tilted": {"d": 7}},
        "quadratic_mismatch": {"tilted": {"d": 9, "trials": 3}},
    }
    sweep = load(only="projection", experiments=changes).experiments["projection"].sweeps["tilted"]
    assert (sweep.grid["d"], sweep.trials) == ([7], 3)


def test_a_removed_parameter_threshold_or_word_is_left_out_of_a_study_that_stays():
    config = load(
        only=["rivals", "neighbours"],
        experiments={
            "rivals": {"compare": {"hct_horizon": 9, "trials": 3}, "rules": {"long_target": 1}},
            "neighbours": {"branin": {"solver": ["sobol", "uniform"]}},
        },
    )
    assert [warning.partition(". Delete it")[0] for warning in config.ignored] == [
        "experiments.rivals.compare.hct_horizon is left out, "
        "since the parameter hct_horizon was removed from rivals",
        "experiments.rivals.rules.long_target is left out, "
        "since the threshold long_target was removed from rivals",
        "sobol in experiments.neighbours.branin.solver is left out, "
        "since the solver sobol was removed from neighbours",
    ]
    assert config.experiments["rivals"].sweeps["compare"].trials == 3
    assert config.experiments["neighbours"].sweeps["branin"].grid["solver"] == ["uniform"]


def test_settings_of_an_experiment_that_is_not_run_open_with_a_warning():
    config = load(only=["projection"], experiments={"rip": {"scaling": {"trials": 9}}})
    assert config.ignored == ("Nothing uses experiments.rip. Add it to `only`, or delete it.",)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"only": "unsummed"}, "nothing left to run.* the experiment unsummed was removed"),
        ({"only": "unsumed"}, "only cannot be 'unsumed'"),
        ({"experiments": {"unsummed": {"varience": {}}}}, "no config key .*unsummed.varience"),
        ({"experiments": {"quadratic_mismatch": {"tilted": {"dd": 5}}}}, "no config key .*dd"),
        ({"everywhere": {"level_spread": 2}}, "no config key everywhere.level_spread"),
    ],
)
def test_a_typo_or_an_empty_run_is_an_error(changes, message):
    with pytest.raises(UserError, match=message):
        load(**{"only": "projection", **changes})


def test_an_extension_with_a_removed_name_is_untouched():
    own = {"only": ["unsummed"], "experiments": {"unsummed": {"variance": {"d": "3"}}}}
    settings, warnings = upgrade.config(own, present=["unsummed"])
    assert (settings | own, warnings) == (settings, [])
    row = {"experiment": "unsummed", "study": "variance"}
    assert upgrade.trial(row, present=["unsummed"]) == ("unsummed", "variance", {})


def test_what_is_listed_as_removed_is_gone_and_every_heir_exists():
    today = load().experiments
    assert not upgrade.REMOVED["heirs"].keys() & today.keys()
    assert {*upgrade.REMOVED["heirs"].values()} <= {"", *today}
    keys = {f"{name}.rules.{rule}" for name in today for rule in today[name].rules}
    for name, configured in today.items():
        for study, sweep in configured.sweeps.items():
            keys |= {f"{name}.{study}", *(f"{name}.{study}.{p}" for p in sweep.grid)}
    assert {*upgrade.REMOVED["moved"].values()} <= keys
    for name, by_commit in upgrade.REMOVED["keys"].items():
        assert not keys & {f"{name}.{key}" for lost in by_commit.values() for key in lost}


@every_release
def test_a_trial_replays_from_the_seeds_that_it_had(release, capsys):
    """The second release's rows are of a study that has moved."""
    assert replay(release / "tilted.csv", 4) == 0
    assert "The replay agrees." in capsys.readouterr().out


def test_a_column_that_is_not_measured_is_no_difference_and_hides_none(tmp_path, capsys):
    row = read_csv(THIRD / "tilted.csv")[0] | {"bygone": "1.5"}
    assert replay(write(tmp_path / "a.csv", csv_text([row, row.values()])), 1) == 0
    assert "1.5   not measured by this release" in capsys.readouterr().out
    row["loss"] = "0.5"
    assert replay(write(tmp_path / "a.csv", csv_text([row, row.values()])), 1) == 1
    assert "The replay differs in loss." in capsys.readouterr().out


def test_a_row_of_a_removed_study_is_printed_whole(capsys):
    with pytest.raises(UserError, match=r"Commit 8f99380 replays .* unsummed was removed"):
        replay(THIRD / "variance.csv", 2)
    shown = dict(map(str.split, capsys.readouterr().out.splitlines()))
    assert shown == read_csv(THIRD / "variance.csv")[1]


@every_release
def test_the_summary_gives_its_card_and_its_claim(tmp_path, release):
    summary = read_json(release / "summary.json")
    assert claims.verdict_row(summary)[3] == "supported"
    shown = terminal(summary, Path("README.md")), web_page(cards.markdown(summary))
    assert all("Verdict: SUPPORTED" in card for card in (*shown, cards.markdown(summary, Path())))
    written = json.loads(claims.write_claims(Layout(tmp_path), [summary]).read_bytes())
    new, old = written["claims"][0], read_json(release / "claims.json")["claims"][0]
    assert new | {"card": old["card"]} == old


@pytest.mark.parametrize("release", [FIRST, THIRD], ids=lambda r: r.name)
def test_a_new_run_matches_the_reference(tmp_path, release):
    config, layout = load(**read_yaml(release / "old.yaml")), Layout(tmp_path)
    steps = ExperimentSteps("projection", config.experiments["projection"], config.seed, layout)
    for step in (*steps.shards(), steps.judge()):
        step.run()
    shutil.copyfile(release / "reference.csv", tmp_path / "projection.csv")
    comparison = reference.compare(layout, tmp_path, ["projection"])
    assert comparison.identical > 10 and comparison.differences == []
    assert "projection: check exponent_random: measured: not measured" in comparison.report()


def compared(folder, name, old, new, *, written_as=1, complete=False):
    def text(format, values):
        rows = [
            [format, key, "word" if key == "verdict" else "exact", values[key]] for key in values
        ]
        return csv_text([["format", "name", "kind", "value", "seed"], *([*r, ""] for r in rows)])

    write(folder / f"{name}.csv", text(written_as, old))
    write(Layout(folder).quantities(name), text(reference.FORMAT, new))
    return reference.compare(Layout(folder), folder, [name], complete=complete)


@pytest.mark.parametrize(
    ("name", "options", "is_excused"),
    [
        ("projection", {}, True),
        ("projection", {"complete": True}, False),
        ("projection", {"written_as": reference.FORMAT}, False),
        ("my_own", {}, False),
    ],
)
def test_only_a_users_older_reference_may_have_more_of_our_numbers(
    tmp_path, name, options, is_excused
):
    comparison = compared(
        tmp_path, name, {"number a": 1, "number b": 2}, {"number a": 1}, **options
    )
    missing = [f"{name}: number b: not in this run"]
    expected = ([], [f"{name}: number b"]) if is_excused else (missing, [])
    assert (comparison.differences, comparison.unmeasured) == expected


def test_other_cells_excuse_only_the_numbers_that_pool_them(tmp_path):
    old = {"verdict": "supported", "number slack": 1, "tilted[d=5] loss": 1}
    new = {"verdict": "violated", "number slack": 2, "tilted[d=5] loss": 2}
    assert len(compared(tmp_path, "projection", old, new).differences) == 3
    comparison = compared(tmp_path, "projection", old | {"tilted[d=9] loss": 1}, new)
    assert [d.split(": ")[1] for d in comparison.differences] == ["verdict", "tilted[d=5] loss"]
    report = comparison.report()
    assert "1 that this release doesn't measure, and 1 that rest on other cells" in report
    assert "projection: number slack: 2, not 1 ± 1e-06, on other cells" in report
