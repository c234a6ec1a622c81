"""Runs one shard: a batch of trials of every cell of a study."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from cablp.audit.seeds import trial_seeds
from cablp.audit.spec import IDENTITY_COLUMNS, Cell, describe
from cablp.report.files import csv_text
from cablp.report.layout import Layout
from cablp.theory.bounds.stand_ins import in_run
from cablp.whole_files import replacing

FORMAT = 1


def run_trial(
    function: str,
    experiment: str,
    study: str,
    seed: int,
    cell: Mapping[str, Any],
    paired: Sequence[str],
    trial: int,
) -> list[dict[str, Any]]:
    """One trial's rows, each with all that is needed to replay it."""
    module, _, name = function.rpartition(".")
    identity = dict(zip(IDENTITY_COLUMNS, (FORMAT, experiment, study, seed, trial), strict=True))
    seeds = trial_seeds(seed, experiment, study, cell, paired, trial)
    with in_run(cell):
        returned = getattr(import_module(module), name)(seeds, **cell)
        rows = [returned] if isinstance(returned, Mapping) else list(returned)
    for row in rows:
        if taken := row.keys() & {*identity, *cell}:
            raise ValueError(f"a result can't be called {min(taken)!r}; that column is taken")
    return [{**identity, **cell, **{key: _scalar(key, row[key]) for key in row}} for row in rows]


def _scalar(key: str, value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        return value.item()
    if not isinstance(value, int | float | str):
        raise TypeError(f"the result {key!r} must be a number, a bool or a string, not {value!r}")
    return value


def run(
    layout: Layout,
    *,
    experiment: str,
    study: str,
    number: int,
    function: str,
    seed: int,
    seeded_as: tuple[str, str],
    cells: list[Cell],
    paired: list[str],
    trials: list[int],
) -> list[Path]:
    """Write the shard with the trials numbered from `trials[0]` to below `trials[1]`.

    `seeded_as` is the experiment and study that the seeds come from, and that the rows name.
    """
    path = layout.shard(experiment, study, number)
    columns: list[str] = []
    with replacing(path) as file:
        for trial in range(*trials):
            for cell in cells:
                try:
                    for row in run_trial(function, *seeded_as, seed, cell, paired, trial):
                        if not columns:
                            columns = list(row)
                            file.write(csv_text([columns]).encode())
                        if row.keys() != set(columns):
                            raise ValueError(f"every row needs the same columns: {columns}")
                        file.write(csv_text([[row[name] for name in columns]]).encode())
                except Exception as error:
                    where = describe(cell)
                    error.add_note(
                        f"In experiment {experiment}, study {study}, trial {trial}, at {where}."
                    )
                    raise
    return [path]
