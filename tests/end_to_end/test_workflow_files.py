"""Files by their paths, inputs that no rule declares, and runs that could collide."""

import compileall
import json
import os
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from caches import lend_caches
from contents import PLACES, ROOT

DRAWS = {"toy.draws.0", "toy.draws.1"}
TOY = "extensions/experiments/toy"
FIGURE = "figures/toy/spread.pdf"


def test_a_figure_asked_for_by_its_path_is_never_stale(toy):
    made = (toy.path / FIGURE).read_bytes()
    assert "Nothing to be done" in toy.snakemake(FIGURE).text
    toy.write(FIGURE, "overwritten")
    assert f"changed: {FIGURE}" in toy.snakemake(FIGURE).text
    assert (toy.path / FIGURE).read_bytes() == made

    toy.edit("config/default.yaml", "seed: 1312", "seed: 1")
    assert toy.snakemake(FIGURE).jobs == DRAWS | {"toy.counts.0", "judge_toy", "draw_toy"}
    assert (toy.path / FIGURE).read_bytes() != made


def test_snakemake_itself_sees_a_change_of_code_or_settings(toy):
    toy.edit(f"{TOY}/figures.py", "panels(1)", "panels(1, height=3)")
    assert FIGURE in toy.snakemake(FIGURE, "--list-changes", "params").text
    assert re.search("Params have changed.* now: 'code ", toy.snakemake(FIGURE, "--dry-run").text)
    assert not toy.snakemake(FIGURE, "--dry-run", "--rerun-triggers", "mtime").jobs


def test_a_file_is_not_trusted_once_snakemakes_memory_is_gone(toy):
    shutil.rmtree(toy.path / ".snakemake")
    lend_caches(toy.path)
    assert toy.snakemake(FIGURE, "--dry-run").jobs >= DRAWS | {"draw_toy"}


def test_touch_marks_the_outputs_as_up_to_date_as_snakemake_says(toy):
    before = toy.outputs()
    toy.edit(f"{TOY}/trials.py", "unlucky", "very unlucky")
    toy.snakemake(FIGURE, "--touch")
    assert not toy.snakemake(FIGURE).jobs
    assert toy.outputs() == before


def test_a_syntax_error_is_named_before_any_job(toy):
    toy.edit(f"{TOY}/counting.py", "size):", "size)")
    run = toy.snakemake(check=False)
    assert run.returncode != 0
    assert run.text.splitlines()[-1] == f"cablp: {TOY}/counting.py has a syntax error in line 4."


def test_a_helper_in_any_folder_runs_as_it_is_now(toy):
    helper, trials = toy.path / "lab/sub.py", toy.path / "results/toy/trials/draws.csv"
    toy.write(helper, "SHIFT = 0")
    toy.edit(f"{TOY}/trials.py", "[0, 0]", "[0, __import__('lab.sub').sub.SHIFT]")
    compileall.compile_dir(toy.path / "lab", quiet=1)
    toy.snakemake("results/toy/trials/draws.csv")
    before, times = trials.read_bytes(), helper.stat()
    toy.write(helper, "SHIFT = 1")
    os.utime(helper, ns=(times.st_atime_ns, times.st_mtime_ns))
    toy.snakemake("results/toy/trials/draws.csv")
    assert trials.read_bytes() != before


def test_a_table_can_be_asked_for_by_its_path(toy):
    table = "results/toy/tables/checks.tex"
    made = (toy.path / table).read_bytes()
    shutil.rmtree(toy.path / "results/toy/tables")
    toy.snakemake(table)
    assert (toy.path / table).read_bytes() == made
    toy.edit(f"{TOY}/checks.py", "below 2", "under 2")
    toy.snakemake(table, "all")
    assert "under 2" in (toy.path / table).read_text()
    wrong = toy.snakemake("results/toy/tables/cheks.csv", check=False)
    assert wrong.returncode != 0
    assert "Did you mean 'checks.csv'?" in wrong.text


def test_deleting_all_output_leaves_no_table(toy):
    assert toy.outputs(top=["results/toy/tables"])
    toy.snakemake("--delete-all-output")
    assert list(toy.outputs(top=["results/toy", "figures/toy"])) == []


def test_a_job_can_be_run_by_hand_as_snakemake_prints_it(toy):
    before = toy.outputs()
    printed = toy.snakemake(FIGURE, "--forceall", "--dry-run", "--printshellcmds").text
    command = re.search(r"-m (cablp.workflow simulate toy draws 1) ", printed)[1]
    (toy.path / "results/toy/trials/shards/draws-1.csv").unlink()
    toy.run(*command.split())
    assert toy.outputs() == before


def test_whatever_a_trial_reads_is_tracked(toy, tmp_path):
    outside = tmp_path / "elsewhere"
    (outside / "raw").mkdir(parents=True)
    shutil.move(toy.path / TOY, outside / "toy")
    (toy.path / TOY).symlink_to(outside / "toy")
    (toy.path / TOY / "data").mkdir()
    (toy.path / TOY / "data/raw").symlink_to(outside / "raw")
    (toy.path / TOY / "data/linked.txt").symlink_to(outside / "linked.txt")
    texts = [
        f"{TOY}/data/raw/a.txt",
        f"{TOY}/data/linked.txt",
        f"{TOY}/beside.txt",
        outside / "far.txt",
    ]
    modules = ["extensions/_shared.py", "helper.py"]
    for name in texts:
        toy.write(name, "1")
    for name in modules:
        toy.write(name, "VALUE = 1")
    total = (
        f"sum(int(open(name).read()) for name in {list(map(str, texts))}) + helper.VALUE + VALUE"
    )
    toy.write(
        f"{TOY}/counting.py",
        "import helper\nfrom extensions._shared import VALUE\n"
        f"def counts(seeds, *, size):\n    return {{'points': {total}}}\n",
    )
    counts = "results/toy/trials/shards/counts-0.csv"
    toy.snakemake(counts)
    assert not toy.snakemake(counts).jobs
    for expected, name in enumerate([*texts, *modules], start=7):
        toy.edit(name, "1", "2")
        assert toy.snakemake(counts).jobs == {"toy.counts.0"}
        assert (toy.path / counts).read_text().endswith(f",{expected}\n")


def test_new_code_of_the_old_size_and_time_is_the_code_that_runs(toy):
    file, trials = toy.path / TOY / "trials.py", toy.path / "results/toy/trials/draws.csv"
    compileall.compile_dir(toy.path / TOY, force=True, quiet=1)
    before, times = trials.read_bytes(), file.stat()
    toy.edit(file, "[0, 0]", "[0, 1]")
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert toy.snakemake("results/toy/trials/draws.csv").jobs == DRAWS | {"judge_toy"}
    assert trials.read_bytes() != before


def test_reordering_a_list_and_looking_change_nothing(toy):
    toy.edit(f"{TOY}/config.yaml", "[2, 3]", "[3, 2]")
    shard, away = toy.path / "results/toy/trials/shards/draws-1.csv", toy.path / "away.csv"

    def files():
        """All but Python's caches and Snakemake's logs."""
        found = filter(Path.is_file, toy.path.rglob("*"))
        return {f: hash(f.read_bytes()) for f in found if f.suffix not in (".pyc", ".pkl", ".log")}

    shard.rename(away)
    before = files()
    assert "toy.draws.1" in toy.snakemake("--dry-run").jobs
    assert files() == before
    away.rename(shard)
    assert not toy.snakemake().jobs


def test_configs_of_one_name_stay_apart_and_leave_our_reference_alone(toy):
    ours = toy.outputs(top=["reference"])
    for folder, seed in (("a", 1), ("b", 2)):
        toy.write(f"{folder}/default.yaml", f"seed: {seed}")
    refused = toy.snakemake("update_reference", "--configfile", "a/default.yaml", check=False)
    assert "reference/default is the project's own" in refused.text
    assert toy.outputs(top=["reference"]) == ours
    second = toy.snakemake("--configfile", "b/default.yaml", check=False)
    assert second.returncode != 0
    assert "runs/default holds the results of a/default.yaml" in second.text


def test_claims_never_mix_seeds_and_leftovers_are_named(toy):
    shutil.copytree(toy.path / TOY, toy.path / "extensions/experiments/other")
    toy.edit("extensions/experiments/other/__init__.py", "toy1", "other1")
    toy.edit("config/default.yaml", "only: [toy]", "only: [toy, other]")

    def claimed():
        return [
            c["id"] for c in json.loads((toy.path / "results/claims.json").read_bytes())["claims"]
        ]

    toy.snakemake("other")
    assert claimed() == ["other", "toy"]
    toy.edit("config/default.yaml", "seed: 1312", "seed: 1")
    toy.snakemake("toy")
    assert claimed() == ["toy"]

    shutil.rmtree(toy.path / "extensions/experiments/other")
    toy.edit("config/default.yaml", "[toy, other]", "[toy]")
    toy.edit(f"{TOY}/__init__.py", '"counts":', '"tallies":')
    toy.edit(f"{TOY}/config.yaml", "counts:", "tallies:")
    assert set(re.findall(r"LEFT OVER: nothing makes (\S+)", toy.snakemake().text)) == {
        *("results/other", "figures/other"),
        *("results/toy/trials/counts.csv", "results/toy/trials/shards/counts-0.csv"),
    }


def test_the_cost_of_a_config_comes_from_one_trial_of_each_cell(toy):
    toy.edit(f"{TOY}/trials.py", "    if d == 13", "    sum(range(10**6))\n    if d == 13")
    toy.write("large.yaml", "experiments: {toy: {draws: {trials: 1e6, batch: 1e5}}}")
    text = toy.run("cablp.workflow.cli", "cost", "large.yaml").text
    (shard,) = toy.path.glob("runs/*/results/toy/trials/shards/draws-*.csv")
    assert len(shard.read_text().splitlines()) == 1 + 2
    jobs, hours, longest = map(float, re.search(r"\ntoy +(\d+) +(\S+) +(\S+)", text).groups())
    # Each of the two million trials takes some milliseconds.
    assert jobs == 10 + 1 and 1 < hours < 200
    assert longest == pytest.approx(60 * hours / 10, rel=0.02)


def test_a_cluster_is_refused_under_a_path_with_a_space(toy):
    for command in ("sbatch", "squeue", "sacct", "sinfo", "sacctmgr"):
        toy.write(f"bin/{command}", "#!/bin/sh\ntouch submitted\nexit 1\n" * (command == "sbatch"))
        (toy.path / "bin" / command).chmod(0o755)
    run = toy.snakemake("toy", "--forceall", "--profile", "profiles/slurm", check=False)
    assert run.returncode != 0
    assert "Move the project to a path without one" in run.text
    assert not (toy.path / "submitted").exists()


def test_the_rule_graph_leads_from_each_statement_to_the_paper(project):
    text = project.snakemake("paper", "--rulegraph").text
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', text))
    edges = {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", text)}
    chain = [
        "simulate_subspace",
        "judge_lemma3_subspace",
        "draw_subspace",
        "paper",
    ]
    assert set(pairwise(chain)) <= edges
    for place, name in PLACES.items():
        number = r"\w+\d_" if re.search(r"\d", place) else ""
        assert any(re.fullmatch(f"judge_{number}{name}", rule) for rule in names.values())
    pictured = re.findall(r"<text[^>]*>(\w+)</text>", (ROOT / "docs/rules.svg").read_text())
    assert set(pictured) == set(names.values())

    jobs = project.snakemake("lemma3", "--dry-run").jobs
    assert len(jobs) > 4
    assert all("subspace" in job for job in jobs)


@pytest.mark.parametrize("path", ["figures/rip/isometry.png", "results/rip/README.md"])
def test_a_committed_file_is_made_again_in_a_clone(project, path):
    project.write(path, "as it was committed")
    assert "rip.scaling.0" in project.snakemake(path, "--dry-run").jobs


def test_the_linter_misses_only_an_environment_for_each_rule(project):
    text = project.snakemake("--lint", check=False).text
    titles = set(re.findall(r"  \* (.*):", text))
    assert titles == {"Specify a conda environment or container for each rule."}
