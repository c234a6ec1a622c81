"""Estimates what a configuration costs, from shards of one trial each that were really run."""

import subprocess
import sys
from pathlib import Path

from cablp.audit.errors import UserError
from cablp.report.files import read_json
from cablp.workflow import checksums
from cablp.workflow.launch import make_plan

_ONE_TRIAL = {"trial_factor": "1e-09"}


def estimate_cost(config: Path) -> str:
    whole, _ = make_plan([config], {})
    sample, _ = make_plan([config], _ONE_TRIAL)
    files = [str(file) for name in sample.routine for file in sample.experiments[name].trial_files]
    command = [
        sys.executable,
        "-m",
        "snakemake",
        *files,
        "--configfile",
        str(config),
    ]
    overrides = [f"{key}={value}" for key, value in _ONE_TRIAL.items()]
    if subprocess.run([*command, "--config", *overrides], check=False).returncode:
        raise UserError("The sample trials failed; see above.")

    lines = [
        f"{'experiment':<20}{'jobs':>7}{'core-hours':>12}{'longest job (min)':>19}{'peak MB':>9}"
    ]
    total = 0.0
    for name in whole.routine:
        jobs, peak = [], 0
        sweeps = whole.config.experiments[name].sweeps.values()
        for sweep, shard in zip(sweeps, sample.experiments[name].shards(), strict=True):
            cost = read_json(checksums.list_of(shard))
            start_up, peak = cost["start_up_seconds"], max(peak, cost["peak_mb"])
            trial = cost["cpu_seconds"] - start_up
            jobs += [start_up + trial * len(batch) for batch in sweep.batches]
        total += sum(jobs) / 3600
        lines.append(
            f"{name:<20}{len(jobs):>7}{sum(jobs) / 3600:>12.2f}{max(jobs) / 60:>19.1f}{peak:>9}"
        )
    return "\n".join([*lines, f"In all, about {total:.3g} core-hours of simulation."])
