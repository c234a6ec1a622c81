"""A whole configuration: the defaults with a user's changes, checked before any job starts."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from cablp import plugins
from cablp.audit.errors import UserError
from cablp.audit.spec import Experiment
from cablp.theory.entered.catalogue import offer
from cablp.theory.entered.formulas import Entered, read_formulas
from cablp.workflow import catalogue, sources, upgrade
from cablp.workflow.sweeps import PRESETS, RULES, SIZES, ExperimentFile, Sweep, names_plugins
from cablp.workflow.values import (
    ANYTHING,
    COUNT,
    as_list,
    checked,
    lines,
    listed,
    real,
    section,
    whole,
    word,
)
from cablp.workflow.variants import Swept, with_variant_figures

FORMAT = 1
_SETTINGS = section(
    {
        "format": ANYTHING,
        "preset": word(PRESETS),
        "seed": whole(ge=0, le=1e18),
        "trial_factor": real(gt=0, lt=1e4),
        "job_minutes": COUNT,
        "only": ANYTHING,
        "rules": section(RULES),
        "everywhere": lines(),
        "experiments": lines(),
        "formulas": ANYTHING,
    }
)


class Shards(NamedTuple):
    """The first `number` shards of a study."""

    experiment: str
    study: str
    number: int


@dataclass(frozen=True)
class Configured:
    """An experiment under a configuration.

    Attributes:
        sweeps: What each study runs.
        rules: The thresholds that its checks read.
        swept: The stages whose values must be judged apart; see `cablp.workflow.variants`.
        has_other_cells: The config has changed a grid from its preset's.
        formulas: The entered formulas that it uses, by name.
        borrowed: The studies whose trials another experiment runs anyway, and where those are.
    """

    experiment: Experiment
    folder: Path
    sweeps: dict[str, Sweep]
    rules: dict[str, float]
    swept: Swept
    has_other_cells: bool
    formulas: dict[str, str]
    borrowed: dict[str, Shards] = field(default_factory=dict)


@dataclass(frozen=True)
class Config:
    """The experiments that a configuration includes.

    `settings` are as the user gave them. `ignored` has a warning, in whole sentences, for each key
    among them that only an earlier release had. `everywhere` has the other keys of that section.
    """

    preset: str
    seed: int
    job_minutes: int
    experiments: dict[str, Configured]
    settings: Mapping[str, Any] = field(compare=False)
    ignored: tuple[str, ...] = field(default=(), compare=False)
    everywhere: tuple[str, ...] = field(default=(), compare=False)

    def check_used(self, experiments: Collection[str]) -> None:
        """Refuse a key of `everywhere` that no study of these experiments uses."""
        run = [self.experiments[name] for name in experiments]
        used = {key for each in run for sweep in each.sweeps.values() for key in sweep.takes}
        if not (unused := [key for key in self.everywhere if key not in used]):
            return
        reason = "takes it from there"
        studies = (study for each in run for study in each.experiment.studies.values())
        if unused[0] == "noise" and any(study.can_draw for study in studies):
            reason = (
                "has few enough plays to draw each. Lower `repeats`, if a study has it, or choose "
                "a law that draws a mean at once, such as outliers"
            )
        names = ", ".join(experiments)
        raise UserError(f"Nothing uses everywhere.{unused[0]}: no study of {names} {reason}.")

    @property
    def formulas(self) -> bool:
        """Whether it enters a formula in place of ours."""
        return bool(self.settings.get("formulas"))


def merge(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """The layers as one. Later ones change only the keys that they name.

    A key that is left empty means the default, which is its value in the first layer.
    """
    defaults, *later = layers
    merged = dict(defaults)
    for layer in later:
        for key, value in layer.items():
            is_empty = value in ("", None)
            if isinstance(merged.get(key), dict) and (is_empty or isinstance(value, dict)):
                merged[key] = merge([merged[key], value or {}])
            else:
                merged[key] = defaults.get(key, value) if is_empty else value
    return merged


def resolve(settings: Mapping[str, Any], needed: str | None = None) -> Config:
    """Check the merged `settings`, and expand them into every study's cells.

    A job, whose settings were checked when the run began, names the one experiment that is
    `needed`. Then only that one is expanded, and those whose trials it shares.
    """
    if checked(COUNT, settings.get("format", FORMAT), "format") != FORMAT:
        raise UserError(f"format must be {FORMAT}; a later format needs a later release of cablp.")
    folders = catalogue.folders()
    upgraded, warnings = upgrade.config(settings, folders)
    given = checked(_SETTINGS, upgraded)
    included = checked(listed(word(folders)), given["only"], "only") or folders
    changed = checked(lines(folders), given["experiments"], "experiments")
    typed = settings.get("experiments") or {}
    warnings += [
        f"Nothing uses experiments.{name}. Add it to `only`, or delete it."
        for name in folders
        if typed.get(name) and name not in included
    ]
    for name in folders if given["formulas"] else ():
        is_added = not folders[name].is_relative_to(sources.PACKAGE)
        if is_added and (statement := catalogue.load(name).statement):
            offer(name, [*statement.formulas, *(case.bound for case in statement.worst_cases)])
    entered = read_formulas(given["formulas"])
    wanted = _with_lenders(needed) if needed else {*included, *changed}
    files = [ExperimentFile(n, _load(n, entered), folders[n]) for n in folders if n in wanted]
    unused = []
    if not needed:
        _check_plugin_names()
        lost = upgrade.lost_parameters(settings, folders)
        unused = _check_everywhere(given["everywhere"], files, lost)
        warnings += [lost[name] for name in unused]
    every = {file.name: _configure(file, given, entered) for file in files}
    experiments = {name: every[name] for name in every if name in included}
    sharing = {n: replace(e, borrowed=_borrowed(e, experiments)) for n, e in experiments.items()}
    preset, seed, minutes = given["preset"], given["seed"], given["job_minutes"]
    everywhere = tuple(key for key in given["everywhere"] if key not in unused)
    return Config(preset, seed, minutes, sharing, settings, tuple(warnings), everywhere)


def _load(name: str, entered: Entered) -> Experiment:
    """The experiment, with the limits on its cells that follow from the entered formulas."""
    experiment = catalogue.load(name)
    studies = {key: entered.limiting(name, key, study) for key, study in experiment.studies.items()}
    return replace(experiment, studies=studies)


def _with_lenders(name: str) -> set[str]:
    studies = catalogue.load(name).studies
    return {name, *(study.seeded_as(name, key)[0] for key, study in studies.items())}


def _check_plugin_names() -> None:
    try:
        for kind in plugins.KINDS:
            plugins.available(kind)
    except ValueError as error:
        raise UserError(f"{error}.") from None


def _check_everywhere(
    everywhere: dict[str, Any], files: list[ExperimentFile], lost: Mapping[str, str]
) -> list[str]:
    """Refuse a key that no study has, unless it is among the `lost`. Give those keys."""
    studies = [(file, study) for file in files for study in file.experiment.studies]
    parameters = {name for file, study in studies for name in file.kinds[study]}
    unused = [name for name in everywhere if name in lost and name not in parameters]
    checked(lines({*SIZES, *parameters, *unused}), everywhere, "everywhere")
    # Unless a study has a `noise` of its own, which may be a level, it must be a law's name.
    if not any("noise" in file.content[study] for file, study in studies):
        laws = listed(word(plugins.available("noise")))
        checked(laws, everywhere.get("noise", []), "everywhere.noise")
    return unused


def _configure(file: ExperimentFile, given: Mapping[str, Any], entered: Entered) -> Configured:
    own = checked(file.layer, given["experiments"].get(file.name), file.key)
    preset, factor = given["preset"], given["trial_factor"]
    sweeps, has_other_cells = {}, False
    for study, declared in file.experiment.studies.items():
        shared = dict(given["everywhere"])
        if declared.any_noise and not names_plugins("noise", as_list(shared.get("noise", []))):
            del shared["noise"]
        sweeps[study] = file.sweep(study, preset, shared, own[study], factor)
        if shared or own[study]:
            has_other_cells |= sweeps[study].cells != file.sweep(study, preset, {}, {}, 1).cells
    swept = {study: sweep.apart for study, sweep in sweeps.items() if sweep.apart}
    experiment = with_variant_figures(file.experiment, swept)
    thresholds = file.rules(preset, given["rules"], own["rules"])
    formulas = entered.of_audit(file.name)
    return Configured(experiment, file.folder, sweeps, thresholds, swept, has_other_cells, formulas)


def _borrowed(borrower: Configured, experiments: Mapping[str, Configured]) -> dict[str, Shards]:
    """The studies that declare `shares`, if the other study runs all of their cells and trials."""
    borrowed = {}
    for study, declared in borrower.experiment.studies.items():
        name, _, other = (declared.shares or "").partition(".")
        if name in experiments and other in experiments[name].sweeps:
            ours, theirs = borrower.sweeps[study], experiments[name].sweeps[other]
            if ours.trials <= theirs.trials and all(cell in theirs.cells for cell in ours.cells):
                needed = sum(batch.start < ours.trials for batch in theirs.batches)
                borrowed[study] = Shards(name, other, needed)
    return borrowed
