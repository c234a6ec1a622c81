"""Keeps each run's code, config, seed, versions and platform, where git doesn't look."""

import platform
import subprocess
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib import metadata

from cablp.report.files import write_json
from cablp.workflow.plan import WorkflowPlan
from cablp.workflow.steps import Step

FORMAT = 1


def record(plan: WorkflowPlan, steps: Iterable[Step]) -> None:
    """Write the next numbered record of this configuration."""
    folder = plan.layout.work / "records"
    code = {name: checksum for step in steps for name, checksum in step.code.items()}
    installed = (distribution.metadata for distribution in metadata.distributions())
    content = {
        "format": FORMAT,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "arguments": sys.argv[1:],
        "commit": _git("rev-parse", "HEAD"),
        "uncommitted": _git("status", "--porcelain"),
        "code": dict(sorted(code.items())),
        "seed": plan.config.seed,
        "settings": plan.config.settings,
        "sweeps": {
            f"{name}.{study}": {"trials": sweep.trials, "cells": sweep.cells}
            for name, configured in plan.config.experiments.items()
            for study, sweep in configured.sweeps.items()
        },
        "python": platform.python_version(),
        "platform": platform.platform(),
        "versions": dict(sorted((each["Name"], each["Version"]) for each in installed)),
    }
    earlier = [int(file.stem) for file in folder.glob("*.json") if file.stem.isdigit()]
    write_json(folder / f"{max(earlier, default=0) + 1:04}.json", content)


def _git(*arguments: str) -> str | None:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.rstrip()
