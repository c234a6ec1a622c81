"""Estimates what a configuration costs, from shards of one trial each that were really run."""

import subprocess
import sys
from pathlib import Path

from cablp.audit.errors import UserError
from cablp.report.files import read_json
from cablp.workflow.plan import make_plan

_ONE_TRIAL = "trial_factor=1e-09"
_LINE = "{:<20}{:>7}{:>12}{:>19}{:>9}"


def estimate_cost(config: Path) -> str:
    """A table of each experiment's jobs, CPU time and memory under this config."""
    whole, sample = make_plan([config], []), make_plan([config], [_ONE_TRIAL])
    first_shards = {
        (name, study): sample.experiments[name].simulate(study, 0)
        for name in whole.routine
        for study in whole.experiments[name].studies
        if study not in whole.config.experiments[name].borrowed
    }
    cells = sum(len(step.arguments["cells"]) for step in first_shards.values())
    print(f"Running one trial of each of {cells:,} cells.", flush=True)
    files = [str(step.output) for step in first_shards.values()]
    options = ["--configfile", str(config), "--config", _ONE_TRIAL]
    if subprocess.run([sys.executable, "-m", "snakemake", *files, *options]).returncode:
        raise UserError("The sample trials failed; see above.")

    seconds: dict[str, list[float]] = {}
    peak_mb: dict[str, int] = {}
    for (name, study), step in first_shards.items():
        cost = read_json(step.layout.cost(step.name))
        start_up = cost["start_up_seconds"]
        trial, sweep = cost["cpu_seconds"] - start_up, whole.config.experiments[name].sweeps[study]
        seconds.setdefault(name, []).extend(start_up + trial * len(b) for b in sweep.batches)
        peak_mb[name] = max(peak_mb.get(name, 0), cost["peak_mb"])
    lines = [_LINE.format("experiment", "jobs", "core-hours", "longest job (min)", "peak MB")]
    for name, jobs in seconds.items():
        hours, longest = f"{sum(jobs) / 3600:.2f}", f"{max(jobs) / 60:.1f}"
        lines.append(_LINE.format(name, len(jobs), hours, longest, peak_mb[name]))
    total = sum(map(sum, seconds.values())) / 3600
    return "\n".join([*lines, f"In all, about {total:.3g} core-hours of simulation."])
