"""Interruptions, mistakes and tight resources, through the real `snakemake` command."""

import os
import re
import resource
import signal
import time
from functools import partial

import psutil
import pytest

TOY = "extensions/experiments/toy"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def held_jobs(project):
    return [int(file.name.split("-")[1]) for file in project.path.glob("holding-*")]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("how", ["ctrl-c", "kill -9", "kill -9 all"])
def test_a_killed_run_carries_on_to_the_same_bytes(toy, how):
    expected = toy.outputs()
    (toy.path / "results/toy/trials/shards/draws-1.csv").unlink()
    toy.write("hold", "")
    # A test run in the background would hand down an ignored SIGINT.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    first = toy.start("snakemake", start_new_session=True, preexec_fn=listening)
    try:
        (job,) = wait_for(lambda: held_jobs(toy))
        if how == "ctrl-c":
            second = toy.snakemake(check=False)
            assert second.returncode != 0
            assert "Another run is using this folder" in second.text
            for looking in ("--summary", "--rulegraph", "--list-rules", "--dry-run"):
                toy.snakemake(looking)
            os.killpg(first.pid, signal.SIGINT)
        else:
            (os.kill if how == "kill -9" else os.killpg)(first.pid, signal.SIGKILL)
        assert first.wait(120) != 0
        wait_for(lambda: not is_running(job))
    finally:
        (toy.path / "hold").unlink()
        first.kill()
    assert not (toy.path / "results/toy/trials/shards/draws-1.csv").exists()
    assert toy.snakemake().jobs == {"toy.draws.1", "judge_toy", "draw_toy", "claims"}
    assert toy.outputs() == expected


def test_a_write_that_runs_out_of_room_leaves_no_result(toy):
    # With its axes, the figure is the largest file that a run writes.
    toy.edit(f"{TOY}/figures.py", "set_axis_off", "set_axis_on")
    toy.snakemake("toy")
    expected = toy.outputs()
    figure = toy.path / "figures/toy/spread.png"
    room = figure.stat().st_size - 1
    figure.unlink()
    run = toy.snakemake(
        "--quiet",
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert run.returncode != 0
    assert "toy.draw failed" in run.text, run.text
    assert not list(figure.parent.glob("*"))
    assert toy.snakemake().jobs == {"draw_toy"}
    assert toy.outputs() == expected


def test_an_edit_during_a_job_is_not_recorded_as_the_old_codes_result(toy):
    (toy.path / "results/toy/trials/shards/draws-1.csv").unlink()
    toy.write("hold", "")
    run = toy.start("snakemake")
    try:
        wait_for(lambda: held_jobs(toy))
        toy.edit(f"{TOY}/trials.py", "unlucky", "very unlucky")
    finally:
        (toy.path / "hold").unlink()
    assert "trials.py changed during the run" in run.communicate()[0]
    assert run.returncode != 0


def test_a_failed_job_names_the_experiment_the_parameters_and_the_log(toy):
    toy.edit(f"{TOY}/config.yaml", "[2, 3]", "[2, 13]")
    run = toy.snakemake("--cores", "1", check=False)
    assert run.returncode != 0
    assert re.search(r"In experiment toy, study draws, trial \d, at d=13", run.text)
    assert (
        "ArithmeticError: unlucky" in (toy.path / re.search("Log: (.+)", run.text)[1]).read_text()
    )


def test_a_control_that_passes_fails_the_workflow(toy):
    toy.edit(f"{TOY}/config.yaml", "planted_scale: 100", "planted_scale: 1")
    run = toy.snakemake(check=False)
    assert run.returncode != 0
    assert "the control scaled passed" in run.text
    assert not (toy.path / "results/toy/summary.json").exists()


def test_on_a_users_own_grid_it_makes_the_verdict_inconclusive(toy):
    toy.write("mine.yaml", "experiments: {toy: {draws: {d: 4}, rules: {planted_scale: 1}}}")
    text = toy.snakemake("toy", "--configfile", "mine.yaml").text
    assert "INCONCLUSIVE" in text and "The control “scaled up” holds" in text


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("sead: 3", "no config key sead. Did you mean 'seed'?"),
        ("experiments: {toy: {draws: {d: 0}}}", "experiments.toy.draws.d must be at least 1"),
        ("experiments: {toy: {draws: {d: 1e6}}}", "experiments.toy.draws needs 100,700 MB"),
    ],
)
def test_a_bad_config_gets_one_message_before_any_job(toy, config, message):
    toy.edit("src/cablp/workflow/machine.py", "min([psutil", "min([8 << 30, psutil")
    toy.write("mine.yaml", config)
    run = toy.snakemake("--configfile", "mine.yaml", check=False)
    assert run.returncode != 0
    assert message in run.text.splitlines()[-1]
    assert "Traceback" not in run.text
    assert not (toy.path / "runs/mine/results").exists()


def test_jobs_are_held_back_when_memory_is_short(toy):
    toy.edit("src/cablp/workflow/machine.py", "psutil.virtual_memory().available >> 20", "1300")
    toy.edit(f"{TOY}/config.yaml", "[2, 3]", "[2, 4]")
    shards = [f"results/toy/trials/shards/draws-{number}.csv" for number in (0, 1)]
    run = toy.snakemake(*shards, "--cores", "16")
    assert run.jobs == {"toy.draws.0", "toy.draws.1"}
    assert set(re.findall(r"Execute (\d+) jobs", run.text)) == {"1"}
    toy.edit(f"{TOY}/config.yaml", "[2, 4]", "[2, 5]")
    run = toy.snakemake(*shards, "--cores", "16", "--resources", "mem_mb=1500")
    assert "Execute 2 jobs" in run.text
