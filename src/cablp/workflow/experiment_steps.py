"""The steps of one experiment: simulate in shards, judge, then draw."""

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cablp import plugins
from cablp.audit.errors import UserError
from cablp.audit.seeds import seeded_by
from cablp.audit.spec import Cell, Experiment
from cablp.report.layout import FIGURE_SUFFIXES, Layout
from cablp.theory.entered.formulas import Entered
from cablp.workflow import catalogue, sources
from cablp.workflow.config import Configured
from cablp.workflow.steps import BASE_MEMORY_MB, NUMERICAL_LIBRARIES, Step

_LINKED = (
    "cablp.theory.bounds.",
    "cablp.experiments.",
    "cablp.experiments._harness.",
    "cablp.environment.rewards.",
)
_JUDGING_LIBRARIES = ("numpy", "scipy", "pandas")


@dataclass(frozen=True)
class ExperimentSteps:
    """One experiment under one configuration.

    Attributes:
        flags: What selects the configuration on the command line.
        lenders: The steps of the other experiments, whose studies it may share.
        usual: The steps of the same preset without entered formulas. Their shards are taken where
            they have just the trials that are needed here.
    """

    name: str
    configured: Configured
    seed: int
    layout: Layout
    flags: str = ""
    lenders: Mapping[str, "ExperimentSteps"] = field(default_factory=dict, repr=False)
    usual: Mapping[str, "ExperimentSteps"] = field(default_factory=dict, repr=False)

    def simulate(self, study: str, number: int | str) -> Step:
        """Running one shard: a batch of trials of every cell of the study."""
        declared, sweep = self.declared.studies[study], self.configured.sweeps[study]
        if int(number) >= len(sweep.batches):
            raise UserError(f"{self.name}.{study} has shards 0 to {len(sweep.batches) - 1} only.")
        batch = sweep.batches[int(number)]
        return Step(
            name=f"{self.name}.{study}.{number}",
            layout=self.layout,
            output=self.layout.shard(self.name, study, number),
            action="cablp.workflow.simulate",
            arguments={
                "experiment": self.name,
                "study": study,
                "number": int(number),
                "function": declared.function_path(self.name, study),
                "seed": self.seed,
                "seeded_as": declared.seeded_as(self.name, study),
                # Sorted, so that the order of a list is no reason to simulate again.
                "cells": sorted(sweep.cells, key=lambda cell: tuple(cell.values())),
                "paired": list(declared.unseeded),
                "trials": [batch.start, batch.stop],
            },
            modules=self._simulation_modules(study),
            files=[*self._data, *declared.sources],
            formulas=Entered(self.configured.formulas).of_study(self.name, study),
            libraries=NUMERICAL_LIBRARIES,
            memory_mb=self.memory_mb(study),
        )

    def judge(self) -> Step:
        """Turning the shards into the files of trials, the summary, card, tables and macros."""
        sweeps = self.configured.sweeps
        witnesses_run = [module for module, is_run in self._witnesses.items() if is_run]
        return Step(
            name=f"{self.name}.judge",
            layout=self.layout,
            output=self.layout.summary(self.name),
            action="cablp.workflow.judge",
            arguments={
                "experiment": self.name,
                "seed": self.seed,
                "studies": {study: self._joining(study) for study in sweeps},
                "settings": self.settings,
                "plugins": sorted({module for study in sweeps for module in self._plugins(study)}),
                "swaps_stage": any(sweep.swaps_stage for sweep in sweeps.values()),
                "scans_reward": self._scans_reward,
                "has_other_cells": self.configured.has_other_cells,
                "swept": self.configured.swept,
                "formulas": self.configured.formulas,
                "command": f"snakemake {self.name} {self.flags}".strip(),
            },
            modules=[self._package, f"{self._package}.checks", *witnesses_run],
            files=self._data,
            verbatim=[*self._linked_code, *filter(None, map(sources.locate, self._witnesses))],
            formulas=self.configured.formulas,
            libraries=_JUDGING_LIBRARIES,
        )

    def draw(self) -> Step:
        """Drawing every figure."""
        return Step(
            name=f"{self.name}.draw",
            layout=self.layout,
            output=self.figure_files()[0],
            action="cablp.workflow.draw",
            arguments={
                "experiment": self.name,
                "studies": self.studies,
                "thresholds": self.configured.rules,
                "figures": list(catalogue.load(self.name).figures),
                "swept": self.configured.swept,
            },
            modules=[f"{self._package}.figures"],
            files=self._data,
            formulas=self.configured.formulas,
            libraries=[*_JUDGING_LIBRARIES, "matplotlib"],
        )

    def shards(self) -> Iterator[Step]:
        """The steps that simulate all of its studies."""
        for study, sweep in self.configured.sweeps.items():
            yield from (self.simulate(study, number) for number in range(len(sweep.batches)))

    @property
    def declared(self) -> Experiment:
        """What the experiment's `__init__.py` says."""
        return self.configured.experiment

    @property
    def studies(self) -> list[str]:
        """The names of its studies."""
        return list(self.configured.sweeps)

    @property
    def study_pattern(self) -> str:
        """A regular expression for those names."""
        return "|".join(map(re.escape, self.studies))

    @property
    def settings(self) -> Mapping[str, Mapping[str, list[Any]]]:
        """Each study's trials and grid, and the rules, as the summary keeps them."""
        sweeps, rules = self.configured.sweeps.items(), self.configured.rules.items()
        grids = {study: {"trials": [sweep.trials], **sweep.grid} for study, sweep in sweeps}
        return {**grids, "rules": {name: [value] for name, value in rules}}

    @property
    def trial_files(self) -> list[Path]:
        """Each study's file of trials."""
        return [self.layout.trials(self.name, study) for study in self.studies]

    @property
    def shard_files(self) -> list[Path]:
        """The shards with all of its trials."""
        return [file for study in self.studies for file in self._shards_of(study)]

    def figure_files(self, *suffixes: str) -> list[Path]:
        """Every figure's file, in these formats or else in all."""
        pairs = itertools.product(self.declared.figures, suffixes or FIGURE_SUFFIXES)
        return [self.layout.figure(self.name, figure, suffix) for figure, suffix in pairs]

    def memory_mb(self, study: str) -> int:
        """What a job of this study needs, at its largest cell."""
        needs, cells = self.declared.studies[study].memory_mb, self.configured.sweeps[study].cells
        return BASE_MEMORY_MB + (math.ceil(max(map(needs, cells))) if needs else 0)

    def _shards_of(self, study: str) -> list[Path]:
        """The shards with the study's trials: its own, or those of the study that it shares."""
        own = self.name, study, len(self.configured.sweeps[study].batches)
        experiment, source, count = self.configured.borrowed.get(study, own)
        steps, usual = self.lenders.get(experiment, self), self.usual.get(experiment)
        if usual and usual._shard_settings(source) == steps._shard_settings(source):
            steps = usual
        return [steps.layout.shard(experiment, source, number) for number in range(count)]

    def _shard_settings(self, study: str) -> list[str]:
        numbers = range(len(self.configured.sweeps[study].batches))
        return [self.simulate(study, number).settings_hash for number in numbers]

    def _joining(self, study: str) -> dict[str, Any]:
        sweep = self.configured.sweeps[study]
        return {
            "shards": list(map(str, self._shards_of(study))),
            "cells": sweep.cells,
            "trials": sweep.trials,
            "seeded_by": seeded_by(sweep.grid, self.declared.studies[study].unseeded),
        }

    @property
    def _package(self) -> str:
        return f"cablp.experiments.{self.name}"

    @property
    def _witnesses(self) -> dict[str, bool]:
        """Each witness's module, and whether the search runs it or only prints it."""
        cases = self.declared.statement.worst_cases if self.declared.statement else ()
        return {
            f"{self._package}.{case.witness.rpartition('.')[0]}": not case.closed_form
            for case in sorted(cases, key=lambda case: not case.closed_form)
        }

    @property
    def _scans_reward(self) -> bool:
        """Whether it plays an extension's reward that gives no `derivative_bounds` of its own."""
        grids = (sweep.grid for sweep in self.configured.sweeps.values())
        names = {name for grid in grids for name in grid.get("reward", ())}
        files = filter(None, (sources.locate(sources.plugin_module("reward", n)) for n in names))
        added = (file for file in files if not file.is_relative_to(sources.PACKAGE))
        return any(b"def derivative_bounds" not in file.read_bytes() for file in added)

    @property
    def _linked_code(self) -> list[Path]:
        """The files whose lines a statement's card links to, or whose first lines it quotes."""
        if not self.declared.opening:
            return []
        trials = (
            m for runs in self.declared.opening.runs for m in self._simulation_modules(runs.study)
        )
        modules = sources.closure([self._package, f"{self._package}.checks", *trials])
        return [file for module, file in sorted(modules.items()) if module.startswith(_LINKED)]

    @property
    def _data(self) -> list[str]:
        folder = self.configured.folder / "data"
        return [sources.display(folder)] if folder.is_dir() else []

    def _simulation_modules(self, study: str) -> list[str]:
        function = self.declared.studies[study].function_path(self.name, study)
        return [function.rpartition(".")[0], *self._plugins(study)]

    def _plugins(self, study: str) -> list[str]:
        named = {pair for cell in self.configured.sweeps[study].cells for pair in _plugins_in(cell)}
        return sorted(filter(sources.locate, (sources.plugin_module(*pair) for pair in named)))


def _plugins_in(cell: Cell) -> Iterator[tuple[str, str]]:
    """The kind and name of each reward, noise, stage and method that the cell may stand for."""
    for kind in plugins.KINDS.keys() & cell.keys():
        yield kind, cell[kind]
        if kind == "method" and (stages := plugins.stages_in(cell[kind])):
            yield from [(kind, "original"), *stages.items()]
