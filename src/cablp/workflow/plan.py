"""Every step and target of one configuration."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from cablp import plugins
from cablp.audit.errors import UserError
from cablp.report.files import digest
from cablp.report.layout import DEFAULT_CONFIG, EXTENSIONS, FORMULAS_TEMPLATE, OVERVIEW, Layout
from cablp.workflow import catalogue, sources
from cablp.workflow.config import Config, merge, resolve
from cablp.workflow.experiment_steps import ExperimentSteps
from cablp.workflow.steps import BASE_MEMORY_MB, NUMERICAL_LIBRARIES, Step
from cablp.workflow.sweeps import PRESETS
from cablp.workflow.yaml_files import read_override, read_yaml

# The targets that print, beside each experiment's own.
TARGETS = ("all", "verify", "update_reference", "site")
_RULES = (
    *("claims", "pages", "paper", "notebooks", "run_notebook", "one_table", "benchmark"),
    *(OVERVIEW, f"draw_{OVERVIEW}"),
)
_RULES_OF_AN_EXPERIMENT = ("simulate", "simulate_usual", "draw")
_LONGEST_RUN_NAME = 60


def make_plan(
    files: Sequence[Path],
    overrides: Sequence[str],
    contents: Sequence[str] = (),
    needed: str | None = None,
) -> "WorkflowPlan":
    """The plan for these config files and KEY=VALUE overrides. `resolve` explains `needed`."""
    plugins.add_folder(EXTENSIONS)
    files = own_files(files)
    settings = merge([*map(read_yaml, [DEFAULT_CONFIG, *files]), *map(read_override, overrides)])
    flags = ["--configfile", *map(os.path.relpath, files)] if files else []
    flags += ["--config", *overrides] if overrides else []
    root = Path("runs", run_name(files, overrides)) if flags else Path()
    config, usual = resolve(settings, needed), None
    # A reviewer who enters a bound shouldn't wait for trials that the preset has run.
    preset = own_files([DEFAULT_CONFIG.with_stem(config.preset)])
    if config.formulas and (files, list(overrides)) != (preset, []):
        usual = make_plan(preset, [], contents, needed)
    return WorkflowPlan(config, Layout(root), shlex.join(flags), contents, usual)


def own_files(files: Sequence[Path]) -> list[Path]:
    """These config files, less the default one, which is always read."""
    return [file for file in files if file.resolve() != DEFAULT_CONFIG.resolve()]


def run_name(files: Sequence[Path], overrides: Sequence[str]) -> str:
    """The files' stems, then the overrides: quick-seed-3. What a path can't hold becomes a hash."""
    wanted = "-".join([*(f.stem for f in files), *(o.replace("=", "-", 1) for o in overrides)])
    name = re.sub(r"[^\w .+-]+", "_", wanted).strip(". ")[:_LONGEST_RUN_NAME]
    return name if name == wanted else f"{name}-{digest(wanted)[:6]}"


def _plugins_for(script: Path) -> Iterator[str]:
    """The plug-ins that a script may load: all of ours, and the extensions that it names."""
    text = script.read_text(encoding="utf-8")
    for kind in plugins.KINDS:
        yield plugins.KINDS[kind].package
        for name, file in plugins.available(kind).items():
            if file.is_relative_to(sources.PACKAGE) or name in text:
                yield sources.plugin_module(kind, name)


class WorkflowPlan:
    """The experiments of a configuration, and the steps that cover them all.

    Attributes:
        flags: What selects the configuration on the command line.
        contents: The ids of our own experiments, in the Snakefile's order.
        experiments: The steps of each experiment that the config includes, ours first.
        routine: Those that the default target runs.
        on_demand: Those that only their own target runs.
        published: The routine ones that are ours, which the paper is built from.
        usual: Under entered formulas, the steps of the preset's own run, which may lend its shards.
        aliases: From each target that asks for an experiment to its id.
    """

    def __init__(
        self,
        config: Config,
        layout: Layout,
        flags: str,
        contents: Sequence[str] = (),
        usual: "WorkflowPlan | None" = None,
    ) -> None:
        self.config, self.layout, self.flags, self.contents = config, layout, flags, contents
        self.usual: dict[str, ExperimentSteps] = usual.experiments if usual else {}
        self.experiments: dict[str, ExperimentSteps] = {}
        for name in dict.fromkeys((*contents, *config.experiments)):
            if configured := config.experiments.get(name):
                uncommitted = configured.experiment.on_demand and layout.is_default
                own = Layout(Path("runs", name)) if uncommitted else layout
                self.experiments[name] = ExperimentSteps(
                    name, configured, config.seed, own, flags, self.experiments, self.usual
                )
        self.on_demand = [n for n, steps in self.experiments.items() if steps.declared.on_demand]
        self.routine = [name for name in self.experiments if name not in self.on_demand]
        self.published = [name for name in self.routine if name in contents]
        self.aliases = self._aliases()

    @property
    def options(self) -> str:
        """The command-line options from which a job makes this whole plan again."""
        return f"{self.flags} --contents {shlex.join(self.contents)}".strip()

    @property
    def simulating_rules(self) -> dict[str, ExperimentSteps]:
        """The name of each rule that makes an experiment's shards, and the steps that it runs."""
        own = {f"simulate_{name}": steps for name, steps in self.experiments.items()}
        return own | {
            f"simulate_usual_{n}": self.usual[n] for n in self.experiments if n in self.usual
        }

    @property
    def statements(self) -> list[str]:
        """The published experiments that test a statement."""
        return [name for name in self.published if self.experiments[name].declared.statement]

    @property
    def has_paper(self) -> bool:
        """Whether the config has every experiment that the paper shows, and our own formulas."""
        whole = all(n in self.experiments or catalogue.load(n).on_demand for n in self.contents)
        return whole and not self.config.formulas

    @property
    def notebooks(self) -> list[str]:
        """The names of the scripts in notebooks/."""
        return [f.stem for f in sorted(Path("notebooks").glob("*.py")) if f.stem.isidentifier()]

    def judge_rule(self, name: str) -> str:
        """The name of the rule that judges an experiment, such as judge_lemma3_subspace."""
        statement = self.experiments[name].declared.statement
        place = statement.place if statement and name in self.contents else ""
        place = re.sub(r"[^\w.]", "", place).replace(".", "_").lower()
        return f"judge_{name}" if place in ("", name.replace("_", "")) else f"judge_{place}_{name}"

    def _aliases(self) -> dict[str, str]:
        rules = [f"{verb}_{name}" for name in self.experiments for verb in _RULES_OF_AN_EXPERIMENT]
        taken = {*TARGETS, *_RULES, *rules, *map(self.judge_rule, self.experiments)}
        aliases: dict[str, str] = {}
        for name, steps in self.experiments.items():
            statement = steps.declared.statement
            for alias in (name, *(statement.aliases if statement else ())):
                if alias in aliases or alias in taken:
                    raise UserError(
                        f"The experiment {name} can't use the name {alias}; it is taken."
                    )
                aliases[alias] = name
        return aliases

    @property
    def own_reference(self) -> Path | None:
        """Where `update_reference` writes. None if a user's config has the name of a preset."""
        name = self.layout.root.name or "default"
        ours = self.flags in ("", f"--configfile config/{name}.yaml")
        return Path("reference", name) if ours or name.lower() not in PRESETS else None

    @property
    def reference(self) -> Path:
        """What `verify` compares with: the configuration's own reference, or else its preset's."""
        own = self.own_reference
        return own if own and own.exists() else Path("reference", self.config.preset)

    @property
    def reference_is_ours(self) -> bool:
        """Whether the reference must be complete. A user's may be older than this release."""
        return self.reference.name in PRESETS

    @property
    def in_reference(self) -> list[str]:
        """The experiments that the reference has."""
        return sorted(file.stem for file in self.reference.glob("*.csv"))

    @property
    def unlike_reference(self) -> list[str]:
        """The experiments that this config runs otherwise than its preset's reference."""
        if self.reference == self.own_reference:
            return []
        every = self.config.experiments
        changed = [n for n in self.routine if every[n].has_other_cells or every[n].formulas]
        return [name for name in changed if name in self.in_reference]

    @property
    def verified(self) -> list[str]:
        """The experiments that are compared with the reference."""
        expected = {*self.in_reference, *(self.published if self.reference_is_ours else ())}
        return [name for name in self.routine if name in expected - {*self.unlike_reference}]

    def files_of(self, *names: str) -> list[Path]:
        """The cards and figures of these experiments. All their other files lie on the way."""
        chosen = [self.experiments[name] for name in names]
        cards = [steps.layout.card(steps.name) for steps in chosen]
        return [*cards, *(file for steps in chosen for file in steps.figure_files())]

    @property
    def closing_files(self) -> list[Path]:
        """What a whole run makes from the experiments' results."""
        layout = self.layout
        if not self.has_paper:
            return [layout.claims]
        notebooks = [layout.notebook(name, "html") for name in self.notebooks]
        pages = [layout.filled_pages] if layout.is_default else []
        return [layout.claims, layout.paper, *notebooks, *pages]

    def claims(self) -> Step:
        """Writing claims.json."""
        return self._step("claims", "claims", self.layout.claims, {"experiments": self.routine})

    def overview(self) -> Step:
        """Drawing the graph of the statements."""
        output = self.layout.figure(OVERVIEW, "statements", "pdf")
        arguments = {"experiments": self.statements}
        return self._step(f"{OVERVIEW}.draw", "graph", output, arguments, libraries=["matplotlib"])

    def paper(self) -> Step:
        """Typesetting the paper."""
        text = [f for f in Path("paper").rglob("*") if f.suffix in (".typ", ".bib", ".yml")]
        return self._step(
            "paper",
            "paper",
            self.layout.paper,
            {"experiments": self.published, "preset": self.config.preset, "flags": self.flags},
            modules=list(sources.formula_modules()),
            files=sorted(map(str, text)),
            libraries=["typst"],
        )

    def pages(self) -> Step:
        """Filling in the numbers and formulas of the README and the docs."""
        pages = [*Path().glob("README.md"), *Path().glob("results/README.md")]
        pages += sorted(Path("docs").glob("*.md"))
        pages += [FORMULAS_TEMPLATE] if FORMULAS_TEMPLATE.exists() else []
        formulas = sources.formula_modules()
        return self._step(
            "pages",
            "pages",
            self.layout.filled_pages,
            {"experiments": self.published, "pages": list(map(str, pages))},
            modules=list(formulas),
            verbatim=list(formulas.values()),
        )

    def notebook(self, notebook: str) -> Step:
        """Executing one notebook."""
        source = Path("notebooks", f"{notebook}.py")
        # Its kernel is another process, so the job can't see which plug-ins that loads.
        modules = [f"{sources.NOTEBOOKS}.{notebook}", *sources.formula_modules()]
        modules += [*sources.modules_under(f"{sources.NOTEBOOKS}.helpers"), *_plugins_for(source)]
        return self._step(
            f"{notebook}.notebook",
            "notebooks",
            self.layout.notebook(notebook, "html"),
            {"source": source.as_posix()},
            modules=modules,
            verbatim=[source],
            libraries=[*NUMERICAL_LIBRARIES, "matplotlib", "pandas", "jupytext", "nbclient"],
            memory_mb=2 * BASE_MEMORY_MB,
        )

    def _step(
        self, name: str, module: str, output: Path, arguments: dict[str, Any], **needs: Any
    ) -> Step:
        action = f"cablp.report.{module}"
        return Step(
            name=name,
            layout=self.layout,
            output=output,
            action=action,
            arguments=arguments,
            **needs,
        )
