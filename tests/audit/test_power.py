"""What makes a verdict worth something: parts, headroom, axes, the worst case, and mutants."""

import numpy as np
import pandas as pd
import pytest
from contents import STATEMENTS

from cablp.audit.axes import GROWS, Shape, axis_findings
from cablp.audit.errors import UserError
from cablp.audit.findings import Check, Ruling, Table, verdict
from cablp.audit.rules import Rules
from cablp.experiments._harness.floors.checks import no_player_beats_the_rate
from cablp.experiments._harness.rates.checks import (
    edges_could_tilt,
    worst_findings,
    worst_rows,
    worst_within_rate,
)
from cablp.experiments.mutants import EXPERIMENT
from cablp.experiments.mutants.catalogue import Mutant, mutants
from cablp.experiments.mutants.checks import outcome as outcome_of_mutant
from cablp.experiments.mutants.trials import alarms
from cablp.theory.bounds.grid_bandit import grid_rate
from cablp.workflow.sources import PACKAGE

RULES = Rules(0.95, 200, 5, 0.05)


class Given:
    rules = RULES

    def threshold(self, name):
        return {"axis_tolerance": 0.2}[name]


def check(outcome, scope, **fields):
    return Check("name", "about", Ruling(outcome, 10, "rule"), scope, **fields)


def test_the_weakest_part_gives_the_verdict():
    first = check("holds", "inside", part="first")
    assert verdict([first, check("holds", "inside", part="second")]) == "supported"
    assert verdict([first, check("holds", "outside", part="second")]) == "consistent"
    assert (
        verdict([first, check("holds", "inside", part="second", built_in=True)]) == "inconclusive"
    )
    assert verdict([first, check("fails", "inside", role="step")]) == "violated"


@pytest.mark.parametrize(
    "rule",
    [
        RULES.always_below,
        RULES.mean_below,
        lambda measured, bound: RULES.usually_below(measured, bound, 0.9),
    ],
)
def test_a_bound_fails_just_beyond_its_headroom(rule):
    measured = np.random.default_rng(0).uniform(1, 2, 40)
    headroom = rule(measured, 100).headroom
    assert rule(measured, 100 / headroom * 1.001).outcome != "fails"
    assert rule(measured, 100 / headroom * 0.999).outcome == "fails"


def test_vacuous_trials_are_counted_as_set_aside():
    assert RULES.always_below([1] * 8, [2] * 5 + [9] * 3, trivial=5).set_aside == 3


@pytest.mark.parametrize(("power", "outcome"), [(0.5, "holds"), (-0.5, "fails")])
def test_a_wrong_exponent_shows_under_a_loose_constant(power, outcome):
    rng = np.random.default_rng(0)
    cells = [(t, k, d) for t in range(8) for k, d in [(1, 5), (2, 5), (4, 5), (1, 10), (1, 20)]]
    rows = pd.DataFrame(cells, columns=["trial", "k", "d"])
    rows["error"] = rows.k**0.5 * rows.d * rng.lognormal(0, 0.02, len(rows))
    rows["bound"] = 1e6 * rows.k**power * rows.d
    found, table = axis_findings(
        Given(), Shape("it", rows, "error", "bound", {"k": GROWS, "d": GROWS})
    )
    assert found.ruling.outcome == outcome
    assert [(row[1], row[4], row[5]) for row in table.rows] == [
        ("k", power, outcome),
        ("d", 1, "holds"),
    ]
    assert table.rows[0][3].value == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("power", "outcomes"),
    [(2 / 3, ["holds", "holds"]), (0.5, ["holds", "fails"]), (0.8, ["fails", "holds"])],
)
def test_the_worst_height_is_taken_at_each_horizon(power, outcomes):
    worst = {1e6: 1, 1e8: 2, 1e10: 4}
    cells = [(t, 1, n, h) for t in range(6) for n in worst for h in (1, 2, 4)]
    frame = pd.DataFrame(cells, columns=["trial", "k", "n", "height_factor"])
    share = np.where(frame.height_factor == frame.n.map(worst), 1, 0.5)
    frame["height"] = frame.height_factor / 100
    frame["r2"] = share * frame.n**power * np.log(frame.n) ** (1 / 3)
    rows = worst_rows(frame, "r2")
    assert dict(zip(rows.n, rows.height_factor, strict=True)) == worst
    found = list(worst_findings(RULES, frame, "r2", grid_rate, "unknown"))
    at_least = worst_within_rate(RULES, rows, "r2", grid_rate, "at least")
    assert [
        *(f.ruling.outcome for f in found if isinstance(f, Check)),
        at_least.outcome,
    ] == outcomes
    (table,) = (f for f in found if isinstance(f, Table))
    assert table.rows[0][3].value == pytest.approx(power) and table.rows[0][5] == 2


@pytest.mark.parametrize(("edge_at", "built_in"), [(1e6, [False, True]), (1e10, [True, False])])
def test_a_sweep_that_ends_too_soon_spoils_only_the_side_that_it_could_tilt(edge_at, built_in):
    cells = [(t, 1, n, h) for t in range(6) for n in (1e6, 1e8, 1e10) for h in (1, 2, 4)]
    frame = pd.DataFrame(cells, columns=["trial", "k", "n", "height_factor"])
    is_worst = frame.height_factor == np.where(frame.n == edge_at, 4, 2)
    frame = frame.assign(height=frame.height_factor / 100, r2=(1 + is_worst) * frame.n ** (2 / 3))
    found = worst_findings(RULES, frame, "r2", grid_rate, "unknown")
    at_least = edges_could_tilt(worst_rows(frame, "r2"), "at least")
    assert [*(check.built_in for check in found if isinstance(check, Check)), at_least] == built_in


@pytest.mark.parametrize(
    ("power", "worst_height", "expected"),
    [(0.7, 2, "consistent"), (0.5, 2, "inconclusive"), (0.7, 4, "inconclusive")],
)
def test_one_player_below_a_least_rate_or_a_short_sweep_leaves_it_open(
    power, worst_height, expected
):
    cells = [
        (t, p, n, h) for t in range(6) for p in "ab" for n in (1e5, 1e6, 1e7) for h in (1, 2, 4)
    ]
    runs = pd.DataFrame(cells, columns=["trial", "player", "n", "height"]).assign(d=4, k=1)
    powers = runs.player.map({"a": 0.8, "b": power})
    runs["total"] = (1 + (runs.height == worst_height)) * runs.n**powers
    assert verdict(list(no_player_beats_the_rate(RULES, runs, lambda d, k: 0.6))) == expected


def test_every_statement_has_mutants_that_still_apply():
    assert set(EXPERIMENT.studies) == set(STATEMENTS)
    every = [mutant for audit in STATEMENTS for mutant in mutants(audit)]
    assert len(every) >= 30
    for mutant in every:
        sound = (PACKAGE / mutant.file).read_text(encoding="utf-8")
        assert mutant.applied_to(sound) != sound
        compile(mutant.applied_to(sound), mutant.file, "exec")


def test_a_mutant_is_planted_and_taken_out_again(tmp_path):
    file = tmp_path / "package" / "f.py"
    file.parent.mkdir()
    file.write_text("x = 1 + 1")
    with Mutant("m", "", "f.py", "x", "y").planted_in(file.parent):
        assert file.read_text() == "y = 1 + 1"
    assert file.read_text() == "x = 1 + 1"
    for mutant, message in [
        (Mutant("m", "", "f.py", "1", "2"), "not 2 times"),
        (Mutant("m", "", "../g.py", "1", "2"), "a file of the package"),
    ]:
        with pytest.raises(UserError, match=message), mutant.planted_in(file.parent):
            pass


@pytest.mark.parametrize(
    ("noticed", "after", "expected"),
    [
        (True, "violated", "violated"),
        (True, "none given", "stopped"),
        (True, "inconclusive", "weakened"),
        (True, "supported", "warned"),
        (False, "supported", "unnoticed"),
    ],
)
def test_each_outcome_of_a_mutant_is_told_apart(noticed, after, expected):
    assert outcome_of_mutant(noticed, "supported", after) == expected


def test_only_a_new_failure_is_an_alarm():
    def summary(*outcomes):
        named = zip("abc", outcomes, strict=True)
        return {"checks": [{"name": n, "outcome": o, "control": False} for n, o in named]}

    sound = summary("holds", "fails", "holds")
    assert alarms(sound, summary("holds", "fails", "inconclusive")) == []
    assert alarms(sound, summary("fails", "fails", "holds")) == ["a"]
