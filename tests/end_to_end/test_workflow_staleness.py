"""Exactly what depends on a change is redone, through the real `snakemake` command."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from caches import lend_caches

DRAWS = {"toy.draws.0", "toy.draws.1"}
JUDGING = {"judge_toy", "draw_toy", "claims"}
EVERYTHING = DRAWS | JUDGING | {"toy.counts.0"}
TOY = "extensions/experiments/toy"
COSTLY = "extensions/experiments/costly"


def rows(project, root="."):
    with (project.path / root / "results/toy/trials/draws.csv").open() as file:
        return {(row["d"], row["trial"]): row["first"] for row in csv.DictReader(file)}


def test_a_clone_recomputes_everything_and_stays_clean(toy, tmp_path):
    def git(*arguments, cwd=toy.path):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=cwd, text=True)

    git("init", "--quiet")
    git("add", "--all")
    git("commit", "--quiet", "--message", "Results")
    git("clone", "--quiet", ".", tmp_path / "clone")
    clone = type(toy)(tmp_path / "clone")
    lend_caches(clone.path)
    assert (clone.path / "figures/toy/spread.pdf").exists()
    run = clone.snakemake("--cores", "1", stdin=subprocess.DEVNULL)
    assert run.jobs == EVERYTHING
    assert "3 of 7 steps" in run.text
    assert git("status", "--porcelain", cwd=clone.path) == ""
    assert clone.outputs() == toy.outputs()
    record = json.loads((clone.path / ".work/records/0001.json").read_text())
    assert record["commit"] == git("rev-parse", "HEAD").strip()
    assert {"src/cablp/numerics/geometry.py", "numpy"} <= {*record["code"], *record["versions"]}


def test_touching_recomputes_nothing_and_the_card_is_printed_all_the_same(toy):
    for age, file in enumerate(sorted(toy.path.rglob("*"), reverse=True)):
        os.utime(file, (2e9 + age, 2e9 + age))
    run = toy.snakemake("toy1", "all")
    assert not run.jobs
    assert "SUPPORTED" in run.text
    assert "1 of 1 caught" in run.text


@pytest.mark.parametrize(
    ("file", "old", "new", "redone"),
    [
        (
            "src/cablp/numerics/geometry.py",
            "points /= lengths(points)",
            "points /= -lengths(points)",
            DRAWS | JUDGING,
        ),
        ("src/cablp/theory/bounds/averaging.py", "2 * C2", "3 * C2", JUDGING),
        (
            "src/cablp/theory/bounds/run_parameters.py",
            '"ceil',
            '"1 + ceil',
            JUDGING | {"toy.counts.0"},
        ),
        (f"{TOY}/config.yaml", "size: 4", "size: 400", JUDGING | {"toy.counts.0"}),
        (f"{TOY}/__init__.py", "on a sphere", "on the sphere", JUDGING),
        ("src/cablp/audit/style.py", "#0072B2", "#0072B3", {"draw_toy"}),
        (f"{TOY}/figures.py", "panels(1)", "panels(1, height=3)", {"draw_toy"}),
    ],
)
def test_an_edit_redoes_what_depends_on_it(toy, file, old, new, redone):
    before, times = toy.outputs(), (toy.path / file).stat()
    toy.edit(file, old, new)
    # Restoring a backup leaves an old time on a changed file.
    os.utime(toy.path / file, (times.st_atime, times.st_mtime - 100))
    toy.edit("src/cablp/numerics/selector/solve.py", "import numpy", "import os\nimport numpy")
    assert toy.snakemake().jobs == redone
    assert toy.outputs() != before


def test_a_tampered_or_deleted_output_is_made_again(toy):
    before = toy.outputs()
    toy.edit("results/toy/summary.json", "supported", "violated")
    (toy.path / "results/toy/trials/shards/draws-1.csv").unlink()
    assert toy.snakemake().jobs == JUDGING | {"toy.draws.1"}
    assert toy.outputs() == before


def test_more_trials_cells_and_experiments_leave_existing_trials_alone(toy):
    before = rows(toy)
    shutil.copytree(toy.path / TOY, toy.path / "extensions/experiments/another")
    toy.edit(f"{TOY}/config.yaml", "trials: 6", "trials: 9")
    assert toy.snakemake().jobs == JUDGING | {"toy.draws.2"}
    assert len(rows(toy)) == 18
    assert before.items() < rows(toy).items()

    default_outputs = toy.outputs()
    toy.write(
        "my own.yaml", "\ufeffexperiments:\r\n  toy:\r\n    draws: {d: [5, 3e0], batch: 1_0}\r\n"
    )
    toy.snakemake("toy", "--configfile", "my own.yaml")
    shared = rows(toy, "runs/my own").items() & before.items()
    assert {d for (d, _), _ in shared} == {"3"}
    assert len(shared) == 6
    assert toy.outputs() == default_outputs


def test_another_seed_moves_every_number_but_not_the_verdict(toy):
    toy.snakemake("--config", "seed=7")
    assert not set(rows(toy, "runs/seed-7").values()) & set(rows(toy).values())
    claims = json.loads((toy.path / "runs/seed-7/results/claims.json").read_text())
    assert [(c["id"], c["verdict"], c["figures"]) for c in claims["claims"]] == [
        ("toy", "supported", ["runs/seed-7/figures/toy/spread.pdf"])
    ]


def test_a_trial_is_replayed_from_its_row(toy):
    replay = ("cablp.workflow.cli", "replay", "results/toy/trials/draws.csv", "7")
    assert "The replay agrees" in toy.run(*replay).text
    toy.edit(f"{TOY}/trials.py", "[0, 0]", "[0, 1]")
    changed = toy.run(*replay, check=False)
    assert (changed.returncode, "differs in first" in changed.text) == (1, True)


@pytest.mark.parametrize(
    "loading",
    [
        '__import__("cablp.environment." + "rewards.cone")',
        '__import__("cablp.plugins").plugins.load("reward", "cone")',
    ],
)
def test_code_that_a_trial_loads_by_name_is_tracked(toy, loading):
    counts = "results/toy/trials/shards/counts-0.csv"
    toy.edit(f"{TOY}/counting.py", "    return", f"    {loading}\n    return")
    assert toy.snakemake(counts).jobs == {"toy.counts.0"}
    toy.edit("src/cablp/environment/rewards/cone.py", "\ndef make", "\nUNUSED = 1\ndef make")
    assert toy.snakemake(counts).jobs == {"toy.counts.0"}
    assert not toy.snakemake(counts).jobs


def test_a_comment_or_a_docstring_redoes_nothing(toy):
    toy.edit(f"{TOY}/trials.py", "# The tests hold", "# Tests hold")
    toy.edit(f"{TOY}/counting.py", "size):", 'size):\n    """A new docstring."""\n')
    for file in ("numerics/geometry.py", "audit/rules.py", "audit/style.py"):
        toy.edit(f"src/cablp/{file}", '    """', '    """ ')
        toy.edit(f"src/cablp/{file}", "\n\n\ndef ", "\n\n\n# A comment.\ndef ")
    assert not toy.snakemake().jobs


def test_an_experiment_on_demand_runs_only_as_its_own_target_and_writes_under_runs(toy):
    shutil.copytree(toy.path / TOY, toy.path / COSTLY)
    toy.edit(f"{COSTLY}/__init__.py", "toy1", "costly1")
    toy.edit(f"{COSTLY}/__init__.py", "    figures=", "    on_demand=True,\n    figures=")
    toy.edit("config/default.yaml", "only: [toy]", "only: [toy, costly]")
    committed = toy.outputs()
    assert not toy.snakemake("--dry-run", "--omit-from", "costly").jobs
    assert not toy.snakemake().jobs
    assert {"costly.draws.0", "judge_costly", "draw_costly"} < toy.snakemake("costly").jobs
    assert Path("results/costly/README.md") in toy.outputs("runs/costly")
    assert toy.outputs() == committed


def test_an_entered_bound_takes_the_trials_that_the_preset_has_run(project):
    shard = "runs/quick/results/projection/trials/shards/tilted-0.csv"
    project.snakemake(shard, "--configfile", "config/quick.yaml")
    project.write("mine.yaml", "preset: quick\nformulas: {projection_bound: C2 * k * E / 1e9}")
    run = project.snakemake("runs/mine/results/projection/README.md", "--configfile", "mine.yaml")
    assert "projection.linear.0" in run.jobs and "projection.tilted.0" not in run.jobs
    assert (
        "Verdict: VIOLATED" in (project.path / "runs/mine/results/projection/README.md").read_text()
    )


def test_a_shared_study_is_simulated_once_and_gives_the_same_rows_alone(toy):
    other = "extensions/experiments/other"
    shutil.copytree(toy.path / TOY, toy.path / other)
    toy.edit(f"{other}/__init__.py", "toy1", "other1")
    toy.edit(f"{other}/__init__.py", "Study(memory", 'Study(shares="toy.draws", memory')
    toy.edit(f"{other}/config.yaml", "trials: 6, batch: 3, d: [2, 3]", "trials: 5, d: 3")
    toy.edit("config/default.yaml", "only: [toy]", "only: [toy, other]")
    file = "results/other/trials/draws.csv"
    assert toy.snakemake(file).jobs == {"other.counts.0", "judge_other"}
    borrowed = (toy.path / file).read_bytes()
    assert borrowed.count(b"\n") == 1 + 5

    toy.edit("config/default.yaml", "only: [toy, other]", "only: [other]")
    assert toy.snakemake(file).jobs == {"other.draws.0", "judge_other"}
    assert (toy.path / file).read_bytes() == borrowed
