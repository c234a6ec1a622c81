"""docs/extending.md, followed step by step in a scratch copy, and the examples that it ships."""

import ast
import json
import re
import runpy
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from contents import PUBLISHED, require
from scipy import stats

import cablp
from cablp import plugins
from cablp.audit.seeds import Seeds
from cablp.environment import Environment
from cablp.environment.ridge import random_ridge
from cablp.numerics.geometry import subspace_error
from cablp.problem import Problem
from cablp.simulation import simulate
from cablp.stages import Search, sample

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
SHELL_BLOCKS = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
FORKED_SNAKEMAKE = f"""snakemake() {{ python '{ROOT}/tests/forked_snakemake.py' "$@"; }}"""
# The studies whose numbers no test reads get one trial.
FEWER_TRIALS = {
    "configs/horizon.yaml": "trial_factor: 0.01",
    "configs/robust.yaml": "experiments: {subspace: "
    "{stated: &one {trials: 1}, compressive: *one, by_step: *one}}",
    "experiments/drift/config.yaml": "default: {runs: {trials: 1}}",
}
CACHES = {"__pycache__", ".snakemake"}
GIT_NAMES = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Zoé"), ("EMAIL", "zoe@example.org"))
}
PRINT_PLAN = f"""
import json
from cablp.workflow.plan import make_plan
plan = make_plan([], [], {PUBLISHED})
closing = [plan.claims(), plan.overview(), plan.paper(), plan.pages()]
closing += [*map(plan.notebook, plan.notebooks)]
print(json.dumps({{
    "closing": {{step.name: [step.arguments, step.fingerprint] for step in closing}},
    "default": plan.routine,
    "published": plan.published,
}}))
"""
MAXIMIZE = """
import cablp.plugins, pathlib
cablp.plugins.add_folder(pathlib.Path("extensions"))
result = cablp.maximize(
    lambda x: -((x[0] - 0.5) ** 2), d=5, k=1, budget=50_000, sigma=0.0,
    method="original", design="gaussian", estimator="huber", bandit="halving",
)
print(result.status, result.x[0])
"""
# The tests follow one student, so they share a process.
pytestmark = pytest.mark.xdist_group("student")


def shell(project, script):
    done = subprocess.run(
        ["sh", "-ec", f"{FORKED_SNAKEMAKE}\n{script}"],
        cwd=project.path,
        env={**project.environment, **GIT_NAMES, "PYTHONPATH": str(project.path / "src")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    jobs = set(re.findall(r"Job \d+: (?:Simulating|Running) (\S+)", done.stdout))
    return SimpleNamespace(text=done.stdout, jobs=jobs)


def plan_of(project):
    return json.loads(shell(project, f"python - <<'END'{PRINT_PLAN}END").text)


@pytest.fixture(scope="module")
def student(new_project):
    """A copy in which the guide's shell blocks are run in order, as far as a test needs."""
    project, done = new_project(), []
    for name, line in FEWER_TRIALS.items():
        with (project.path / "examples" / name).open("a") as config:
            print(line, file=config)
    files = (file for file in project.path.rglob("*") if not CACHES & {*file.parts})
    shipped = {file: file.read_bytes() for file in files if file.is_file()}

    def step(number):
        while len(done) < number:
            block = SHELL_BLOCKS[len(done)]
            possible = "pdflatex" not in block or shutil.which("pdflatex")
            done.append(shell(project, block) if possible else None)
        return done[number - 1]

    def block_with(text):
        (number,) = (n for n, block in enumerate(SHELL_BLOCKS, 1) if text in block)
        return step(number)

    def read(name):
        return (project.path / name).read_text(encoding="utf-8")

    return SimpleNamespace(
        project=project, path=project.path, step=step, read=read, shipped=shipped,
        block_with=block_with, first_plan=plan_of(project),
    )  # fmt: skip


def final_regrets(student, experiment, by):
    rows = pd.read_csv(student.path / f"runs/chapter/results/{experiment}/trials/runs.csv")
    return rows[rows.t == rows.n].pivot(index="instance", columns=by, values="regret")


def test_a_new_index_meets_ours_on_the_same_instances(student):
    assert student.step(2).jobs == {"clicks.runs.0", "judge_clicks", "draw_clicks"}
    regrets = final_regrets(student, "clicks", "index")
    assert regrets.count().to_dict() == {"ucb1": 20, "moss": 20, "bernstein": 20}
    assert (regrets.bernstein < regrets.ucb1).all() and (regrets.bernstein != regrets.moss).all()


def test_an_edit_to_the_checks_judges_again_without_simulating(student):
    assert {job for job in student.step(4).jobs if "clicks" in job} == {
        "judge_clicks",
        "draw_clicks",
    }
    numbers = json.loads(student.read("runs/chapter/results/clicks/summary.json"))["numbers"]
    assert numbers["over_moss"]["value"] == pytest.approx(1, abs=0.1)
    assert "cablp/clicks/over_moss" in student.read("runs/chapter/results/clicks/numbers.tex")


def test_the_index_enters_a_race_from_the_config(student):
    student.step(4)
    regrets = final_regrets(student, "trace", "method")
    assert regrets["original.bernstein"].mean() < regrets.original.mean() / 2
    summary = json.loads(student.read("runs/chapter/results/trace/summary.json"))
    assert "extensions/indices/bernstein.py" in summary["code"]


def test_a_chapter_is_compared_with_no_reference_that_ran_other_things(student):
    text = student.step(4).text
    assert (
        "Skipped, since their grids or formulas aren't those of reference/default: trace." in text
    )
    assert "DIFFER" not in text and "planted faults" not in text


def test_the_page_compiles(student):
    require(student.step(5), "pdflatex")
    log = (student.path / "thesis/clicks.log").read_text(encoding="latin-1")
    assert "Output written on clicks.pdf (1 page" in log
    assert not re.search("Overfull|undefined|Rerun|Missing character", log)


def test_a_supervisor_recomputes_the_committed_results_in_a_fresh_clone(student):
    assert "Rewrote reference/chapter: trace, clicks." in student.step(6).text
    done = student.step(7)
    assert {"clicks.runs.0", "trace.runs.0", "judge_clicks", "judge_trace"} <= done.jobs
    assert re.search(r"match reference/chapter: \d{3} identical, 0 within error, 0 diff", done.text)
    assert "Skipped" not in done.text
    assert shell(student.project, "git -C ../supervisor status --short").text == ""
    committed = shell(student.project, "git -C ../supervisor ls-files runs").text
    assert "clicks/regret.pdf" in committed and "clicks/numbers.tex" in committed
    assert "/trials/" not in committed


def test_a_new_experiment_gets_a_target_a_card_and_a_claim(student):
    done = student.step(8)
    assert done.jobs == {"differences.bias.0", "judge_differences", "draw_differences"}
    assert "SUPPORTED" in done.text
    assert "**Verdict: SUPPORTED.**" in student.read("results/differences/README.md")
    (claim,) = json.loads(student.read("results/claims.json"))["claims"]
    outcomes = {check["name"]: check["outcome"] for check in claim["checks"]}
    assert outcomes.pop("search_bias_bound") == "holds"
    assert outcomes == {"bound": "holds", "exponent": "holds", "wrong_scale": "fails"}
    assert claim["figures"] == ["figures/differences/error.pdf"]
    for file in (*claim["figures"], "results/differences/tables/errors.tex"):
        assert (student.path / file).stat().st_size > 0


def test_its_seeds_differ_between_trials_pair_its_steps_and_replay(student):
    student.step(8)
    file = "results/differences/trials/bias.csv"
    rows = pd.read_csv(student.path / file)
    assert rows.c2.nunique() == len(rows.groupby(["reward", "trial"])) == 40
    student.project.run("cablp.workflow.cli", "replay", file, "77")


def test_it_has_an_entry_in_the_report(student):
    student.step(8)
    report = student.read("report.html")
    assert "The bias of a forward difference" in report
    assert "figure: error" in report


def test_a_reward_and_a_design_go_through_an_audit_from_the_config_alone(student):
    student.block_with("my_design.yaml")
    rows = pd.read_csv(student.path / "runs/my_design/results/measurement/trials/terms.csv")
    assert (set(rows.reward), set(rows.design)) == ({"ripple"}, {"gaussian"})
    summary = json.loads(student.read("runs/my_design/results/measurement/summary.json"))
    assert {check["scope"] for check in summary["checks"]} == {"outside"}
    assert summary["verdict"] == "consistent"
    assert not (student.path / "results/measurement").exists()


def test_a_robust_estimator_wins_its_race_and_goes_through_the_audit(student):
    text = student.block_with("robust.yaml").text
    regret = {name: float(value) for name, value in re.findall(r"original\.(\S+) +([\d.]+)", text)}
    assert 3 * regret["huber.moss"] < min(regret["moss"], regret["regression.moss"])
    rows = pd.read_csv(student.path / "runs/robust/results/subspace/trials/by_dimension.csv")
    errors = rows.pivot(index="instance", columns="estimator", values="E")
    assert set(rows.noise) == {"student"} and (errors.huber < errors.dantzig).all()
    assert (student.path / "runs/robust/figures/subspace/error_with_huber.pdf").exists()
    first_screen = student.read("runs/robust/results/subspace/README.md").partition("In the code")[
        0
    ]
    assert "outside the proof" in first_screen and "Gaussian in stated" in first_screen


def test_a_setting_that_the_target_does_not_use_is_refused_before_any_job(project):
    config = ["--config", "everywhere={noise: student}", "preset=quick"]
    done = project.snakemake("lemma1", *config, check=False)
    assert "Nothing uses everywhere.noise: no study of projection" in done.text
    assert "Simulating" not in done.text


def test_a_rival_joins_the_comparison(student):
    student.block_with("my_rival.yaml")
    rows = pd.read_csv(student.path / "runs/my_rival/results/rivals/trials/compare.csv")
    runs = rows.groupby("method").regret.count()
    assert runs["hill_climb"] == runs["refined"] > 0
    assert re.search("hill.{1,2}climb", student.read("runs/my_rival/results/rivals/README.md"))


def test_the_chapter_on_an_unknown_horizon_draws_both_methods(student):
    assert student.block_with("horizon.yaml").jobs >= {"trace.runs.0", "draw_trace"}
    rows = pd.read_csv(student.path / "runs/horizon/results/trace/trials/runs.csv")
    assert set(rows.method) == {"refined", "refined_any_n"}


def test_a_switch_costs_nothing_until_it_comes(student):
    assert student.block_with("snakemake drift").jobs >= {"judge_drift", "draw_drift"}
    assert (student.path / "figures/drift/regret.pdf").exists()
    runs = runpy.run_path(str(ROOT / "examples/experiments/drift/trials.py"))["runs"]
    sizes = {"method": "refined", "d": 6, "n": 2000, "sigma": 0.1, "steps": 1}
    still, turned = (runs(Seeds(0), angle=angle, **sizes) for angle in (0, 1.5))
    before = [row["regret"] for row in still if row["t"] <= 1000]
    assert [row["regret"] for row in turned[: len(before)]] == before
    assert turned[-1]["regret"] > still[-1]["regret"] + 20


def test_stages_are_found_by_name_in_the_library(student):
    student.block_with("robust.yaml")
    status, best = shell(student.project, f"python - <<'END'{MAXIMIZE}END").text.split()
    assert (status, float(best)) == ("ok", pytest.approx(0.5, abs=0.1))


def test_extensions_edit_nothing_and_stay_out_of_the_paper_and_the_reference(student):
    student.step(len(SHELL_BLOCKS))
    assert [file for file, was in student.shipped.items() if file.read_bytes() != was] == []
    before, after = student.first_plan, plan_of(student.project)
    assert "differences" in set(after["default"]) - set(before["default"])
    assert after["published"] == before["published"]
    changed = {name for name, mark in after["closing"].items() if mark != before["closing"][name]}
    assert {"paper", "pages"} <= set(after["closing"])
    assert changed == {"claims"}


def public_names():
    reference = (ROOT / "docs/interfaces.md").read_text(encoding="utf-8")
    table = reference.partition("## What you can rely on")[2]
    rows = re.findall(r"^\| `(cablp[\w.]+)` \| (.+) \|$", table, re.MULTILINE)
    return {f"{module}.{name}" for module, names in rows for name in re.findall(r"\w+", names)}


def test_every_public_name_exists():
    assert "cablp.link.Link" in public_names()
    for path in public_names():
        module, _, name = path.rpartition(".")
        assert hasattr(import_module(module), name), path


def test_the_examples_rely_on_public_names_alone():
    used = set()
    for file in (ROOT / "examples").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("cablp"):
                used |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "style":
                used.add(f"cablp.audit.style.{node.attr}")
    at_the_top = {f"cablp.{name}" for name in cablp.__all__}
    assert used - public_names() - at_the_top == {"cablp.audit.style", "cablp.plugins"}


def example(kind, name):
    package, function = plugins.KINDS[kind]
    folder = package.rpartition(".")[2]
    return runpy.run_path(str(ROOT / "examples" / folder / f"{name}.py"))[function]


def environment(reward, problem):
    ridge = random_ridge(reward, problem.d, problem.k, problem.radius, np.random.default_rng(0))
    return Environment(ridge, problem.sigma, np.random.default_rng(1), budget=problem.budget)


@pytest.mark.parametrize("k", [1, 3])
def test_the_example_reward_has_its_closed_form_peak_and_curvature(k):
    ridge = environment(example("reward", "ripple"), Problem(6, k, 1, 0.0)).reward
    assert ridge.maximum == pytest.approx(1)
    curvature = (5 / ridge.radius) ** 2 + 2
    assert ridge.link.hessian(ridge.link.centre) == pytest.approx(-curvature * np.eye(k), abs=1e-4)


def test_the_example_noise_and_its_shortcut_have_laplaces_law():
    law, rng = runpy.run_path(str(ROOT / "examples/noises/laplace.py")), np.random.default_rng(4)
    means, exact = np.full(4000, 0.3), stats.laplace(0.3, 0.5 / 2**0.5)
    assert stats.kstest(law["observe"](means, 0.5, rng), exact.cdf).pvalue > 1e-3
    averages = law["average"](means, np.full(4000, 3), 0.5, rng)
    assert stats.kstest(averages, exact.rvs((3, 4000), rng).mean(axis=0)).pvalue > 1e-3


def test_the_example_design_and_estimator_find_the_subspace_among_wild_rewards():
    rng, world = np.random.default_rng(2), environment("quadratic", Problem(8, 2, 10**12, 0.1))
    design = example("design", "gaussian")(8, 12, 4000, rng)
    assert np.mean(design.phi**2) * 4000 == pytest.approx(1, rel=0.02)
    assert np.mean(design.phi**4) * 4000**2 == pytest.approx(3, rel=0.05)
    samples = simulate(sample(design, design.longest_step(0.2), 10**4, 0.1), world)
    samples.at_steps[::20] += 100
    found = example("estimator", "huber")(samples, 2, rng)
    true = world.reward.gradient(design.centres).T
    assert np.linalg.norm(found.gradients - true) < 0.1 * np.linalg.norm(true)
    assert found.status == "ok"
    assert subspace_error(found.basis, world.reward.basis) < 0.2


@pytest.mark.parametrize("budget", [1, 2, 777, 10**5, 10**12])
@pytest.mark.parametrize("kind", ["bandit", "method"])
def test_the_example_bandit_and_rival_spend_the_budget_and_find_the_peak(kind, budget):
    problem, rng = Problem(6, 2, budget, 0.1), np.random.default_rng(3)
    world = environment("bump", problem)
    if kind == "bandit":
        search = Search(world.reward.basis, problem.radius, budget, problem.sigma)
        arm = simulate(example(kind, "halving")(search, rng), world)
    else:
        arm = example(kind, "hill_climb")(problem, world, rng)
    assert world.rounds == budget
    assert budget < 10**5 or world.reward.value(arm) > 0.9
