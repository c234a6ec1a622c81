"""What an audit makes of entered formulas. The workflow's steps run here, in one process."""

import math
from pathlib import Path
from unittest import mock

import pandas as pd
import pytest

from cablp.report.brief import worth
from cablp.report.files import read_json
from cablp.report.layout import Layout
from cablp.theory.entered.catalogue import PLACES
from cablp.workflow.config import merge, resolve
from cablp.workflow.plan import WorkflowPlan
from cablp.workflow.yaml_files import read_yaml

ROOT = Path(__file__).parents[2]
TEMPLATE = read_yaml(ROOT / "config/formulas.yaml")["formulas"]
AUDITS = sorted({audit for place in PLACES.values() for audit in place.tests})
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("entered")]


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    """Gives a statement's summary from one trial of each quick cell, and six of those in `more`.

    No shard is simulated twice.
    """
    layout, made = Layout(tmp_path_factory.mktemp("entered")), {}

    def run(name, formulas=None, *, draw=False, more=()):
        own = {"preset": "quick", "only": name, "formulas": formulas, "rules": {"resamples": "100"}}
        own["everywhere"] = {"trials": "1"}
        own["experiments"] = {name: {study: {"trials": "6"} for study in more}}
        config = resolve(merge([read_yaml(ROOT / "config/default.yaml"), own]))
        steps = WorkflowPlan(config, layout, "").experiments[name]
        run.simulated = []
        for step in steps.shards():
            if step.fingerprint not in made:
                made[step.fingerprint] = step.run()[0].read_bytes()
                run.simulated.append(step.name)
            step.output.write_bytes(made[step.fingerprint])
        steps.judge().run()
        if draw:
            # A figure has used its formulas once it is built, and saving it takes much longer.
            with mock.patch("cablp.workflow.draw.save", return_value=[]):
                steps.draw().run()
        return read_json(layout.summary(name))

    run.layout = layout
    return run


def entered(summary, name):
    return next(formula for formula in summary["entered"] if formula["name"] == name)


def outcomes(summary):
    return {check["name"]: check["excuse"] or check["outcome"] for check in summary["checks"]}


def measured(summary):
    parts = (check[part] for check in summary["checks"] for part in ("measured", "slack"))
    return [part["value"] for part in parts if part and part["value"] is not None]


@pytest.mark.parametrize("name", AUDITS)
def test_the_whole_template_changes_no_verdict_and_simulates_nothing(audited, name):
    ours, theirs = audited(name), audited(name, TEMPLATE)
    assert (theirs["verdict"], outcomes(theirs)) == (ours["verdict"], outcomes(ours))
    assert measured(theirs) == pytest.approx(measured(ours), rel=1e-5)
    assert not audited.simulated
    own = {formula for formula, place in PLACES.items() if place.tests.get(name)}
    same = {formula["name"] for formula in theirs["entered"] if not formula["differs"]}
    # The template's λ has this constant written out.
    assert same >= own - {"noise_constant"}


@pytest.mark.parametrize("name", AUDITS)
def test_every_symbol_that_is_offered_is_there_in_trials_checks_and_figures(audited, name):
    def with_every_symbol(formula):
        one = f"(1 + 0 * ({' + '.join(['0', *PLACES[formula].symbols.split()])}))"
        return f"{one} * {TEMPLATE[formula]}"

    formulas = {formula: with_every_symbol(formula) for formula in TEMPLATE}
    summary = audited(name, formulas, draw=True)
    assert not [formula["name"] for formula in summary["entered"] if formula["differs"]]
    assert not {"mismatch", "scope"} & set(outcomes(summary).values())


def test_a_weaker_bound_is_covered_by_our_proof(audited):
    audited("subspace", more=["stated"])
    summary = audited(
        "subspace", {"subspace_bound": "2 * f / (1 - f) * sqrt(d) / 1.9"}, more=["stated"]
    )
    formula = entered(summary, "subspace_bound")
    assert (summary["verdict"], audited.simulated) == ("supported", [])
    assert formula["holds"].startswith("Yes")
    assert "weaker, so our proof covers it" in formula["beside_ours"]
    assert ["d", "0.500", "0"] in formula["exponents"]
    assert "√d" in summary["statement"]["text"]
    card = audited.layout.summary("subspace").with_name("README.md").read_text(encoding="utf-8")
    assert "in place of ours" in card and "It is our restatement" not in card
    assert "√d" in next(c["about"] for c in summary["checks"] if c["name"] == "bound")


def test_a_stronger_bound_that_holds_is_a_mismatch_and_no_violation(audited):
    ours = audited("subspace", more=["stated"])
    summary = audited("subspace", {"subspace_bound": "f / 50 / (1 - f)"}, more=["stated"])
    formula = entered(summary, "subspace_bound")
    assert (summary["verdict"], outcomes(summary)["chain"]) == ("supported", "mismatch")
    assert "smaller than ours in every run, by a factor of 100." in formula["beside_ours"]
    before, after = (
        next(check["headroom"] for check in each["checks"] if check["name"] == "sure_part")
        for each in (ours, summary)
    )
    assert after == pytest.approx(before / 100, rel=1e-5)


def test_the_third_answer_is_the_factor_at_which_the_verdict_turns(audited):
    answer = entered(audited("projection", TEMPLATE, more=["linear"]), "projection_bound")[
        "unnoticed"
    ]
    factor = float(answer.removeprefix("It could be ").split()[0])
    for share, verdict in ((0.98, "supported"), (1.02, "violated")):
        smaller = f"{TEMPLATE['projection_bound']} / {share * factor}"
        assert (
            audited("projection", {"projection_bound": smaller}, more=["linear"])["verdict"]
            == verdict
        )


def test_a_false_bound_is_violated_on_its_own_card_only(audited):
    false = {"subspace_bound": "1e-9 * f"}
    summary = audited("subspace", false, more=["stated"])
    assert summary["verdict"] == "violated"
    assert entered(summary, "subspace_bound")["holds"].startswith("No.")
    assert audited("averaging", false, more=["stated"])["verdict"] == "inconclusive"


def test_an_entered_n_is_run_exactly_though_our_window_is_empty(audited):
    text = "1e6 * k^6 * d^2 * sigma^2 * m_X * m / (f^4 * alpha^2)"
    summary = audited("averaging", {"least_repeats": text}, draw=True)
    for run in pd.read_csv(audited.layout.trials("averaging", "stated")).itertuples():
        least = 1e6 * run.k**6 * run.d**2 * run.sigma**2 * run.centres * max(run.d, run.centres)
        assert math.isclose(run.repeats, least / (run.accuracy**4 * run.alpha**2), rel_tol=1e-8)
    assert outcomes(summary)["window_open"] == "mismatch"


WINDOW = TEMPLATE["step_window"].replace("m_X / m_Phi", "m_X * m_Phi")


@pytest.mark.parametrize(
    ("name", "formulas", "verdict"),
    [
        ("subspace", {"step_window": WINDOW}, "violated"),
        ("subspace", {"stated_lambda": f"1e5 * {TEMPLATE['stated_lambda']}"}, "violated"),
        ("subspace", {"stated_lambda": f"3 * {TEMPLATE['stated_lambda']}"}, "supported"),
        ("subspace", {"C0": "16"}, "supported"),
        ("averaging", {"least_repeats": f"{TEMPLATE['least_repeats']} / 100"}, "supported"),
        ("averaging", {"least_repeats": "10"}, "violated"),
    ],
)
def test_an_entered_parameter_is_judged_by_the_conclusion(audited, name, formulas, verdict):
    assert audited(name, formulas, more=["stated"])["verdict"] == verdict


def test_a_first_term_that_grows_slower_than_phase_1_is_violated(audited):
    assert outcomes(audited("regret"))["first_term"] == "holds"
    summary = audited("regret", {"phase1_factor": "1e-30", "phase1_growth": "0"})
    assert (summary["verdict"], summary["decided_by"]) == ("violated", "first_term")


def test_a_bound_that_turns_negative_says_where(audited):
    audited("projection", {"projection_bound": "C2*k*E*log(1/E)"})
    card = audited.layout.card("projection").read_text(encoding="utf-8").replace("\\", "")
    assert "is negative for E > 1." in card and "times stronger" not in card


def test_the_first_screen_gives_the_statements_own_slack(audited):
    for name in ("averaging", "dantzig"):
        summary = audited(name, more=["stated" if name == "averaging" else "promised"])
        own = summary["numbers"]["own_slack"]
        assert own["value"] > 1e4 and f"The slack is {own['text']}:" in " ".join(worth(summary))


def test_a_false_rate_is_not_called_supported(audited):
    assert audited("grid_bandit", more=["worst"])["verdict"] == "consistent"
    summary = audited("grid_bandit", {"grid_rate": "0.3, 0"}, more=["worst"])
    assert summary["verdict"] == "inconclusive"
    assert "fails" in entered(summary, "grid_rate")["holds"]
