"""What happens when Snakemake reads the Snakefile, and before it starts the first job."""

import atexit
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from cablp.audit.errors import UserError
from cablp.report.files import read_json, socket_folder, write_json
from cablp.report.layout import THIS_RUN, Layout
from cablp.theory.entered.catalogue import ENTERABLE
from cablp.theory.entered.formulas import read_formulas
from cablp.workflow import machine, sources, warm
from cablp.workflow.captions import Captions
from cablp.workflow.plan import WorkflowPlan, make_plan, own_files, run_name
from cablp.workflow.record import record
from cablp.workflow.rule_fields import PROGRAM, RuleFields
from cablp.workflow.steps import Step


@contextmanager
def _one_message() -> Iterator[None]:
    try:
        yield
    except (UserError, OSError) as error:
        print(f"cablp: {error}", file=sys.stderr, flush=True)
        # Snakemake would wrap an exception, SystemExit too, in a traceback.
        os._exit(2)


class Launch:
    """One call of Snakemake, whose own object is `workflow`. A bad config ends it with a message.

    Making it changes no result and takes no lock, so a call that only looks may overlap a run.
    """

    @_one_message()
    def __init__(self, workflow: Any, contents: Sequence[str]) -> None:
        if not Path(workflow.basedir).samefile("."):
            raise UserError("Run snakemake in the folder of the Snakefile, without --directory.")
        sources.drop_outdated_bytecode()
        paths = [str(sources.PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        os.environ["PYTHONPATH"] = os.pathsep.join(paths)

        given = workflow.config_settings
        overrides = [
            f"{key}={value if isinstance(value, str) else json.dumps(value, sort_keys=True)}"
            for key, value in sorted(given.config.items())
        ]
        try:
            self.plan: WorkflowPlan = make_plan(given.configfiles, overrides, contents)
        except UserError:
            # The verdicts that are there aren't this config's.
            name = run_name(own_files(given.configfiles), overrides)
            if name and not machine.is_in_use():
                Layout(Path("runs", name)).claims.unlink(missing_ok=True)
            raise
        self.captions = Captions(self.plan)
        self._workflow = workflow
        self._rules: list[RuleFields] = []
        self._to_judge: list[str] = []
        self._config_files = [os.path.relpath(f.resolve()) for f in own_files(given.configfiles)]
        limit = workflow.resource_settings.resources.get("mem_mb")
        self._allowed_mb: float | None = limit and limit.value
        # Snakemake itself keeps to a limit that it was given.
        free_mb = math.inf if self._allowed_mb else machine.available_memory_mb()
        self.cores: int = workflow.resource_settings.cores or 1
        self._memory_per_core_mb = free_mb / self.cores

        for warning in self.plan.config.ignored:
            print(f"cablp: warning: {warning}", file=sys.stderr)
        self._check_owner()
        # This reads every source, so that a syntax error gets its one message here.
        sources.survey()
        # During a run it would make a job's input newer than the output that was just written.
        if not machine.is_in_use():
            THIS_RUN.touch()

    def job(self, make: Callable[..., Step], options: str | None = None) -> RuleFields:
        """The fields of the rule that runs this step. By default its job makes the whole plan."""
        chosen = self.plan.options if options is None else options
        self._rules.append(RuleFields(make, chosen, self._memory_per_core_mb))
        return self._rules[-1]

    @property
    def printing(self) -> dict[str, Callable[..., str]]:
        """The `params` of a rule that only prints."""
        return {
            "program": lambda wildcards: PROGRAM,
            "options": lambda wildcards: self.plan.options,
        }

    @_one_message()
    def before_the_first_job(self) -> None:
        """Take the folder, record the run, and start the process that jobs are forked from."""
        is_local = self._workflow.executor_plugin.common_settings.local_exec
        if is_local:
            self._check_memory(max(machine.total_memory_mb(), self._allowed_mb or 0))
        else:
            self._check_memory(self._allowed_mb or math.inf)
            _check_cluster_paths()
        machine.lock_folder()
        self._to_judge = self._judged_by(self._workflow.dag.needrun_jobs())
        if judged := self._judged_by(self._workflow.dag.jobs):
            self.plan.config.check_used(judged)
            self._check_formulas_are_used(judged)
        write_json(self.plan.layout.owner, self._config_files)
        record(self.plan, [step for rule in self._rules for step in rule.steps])
        self.captions.write()
        # A cluster's job must run where it is sent. A run within a run shares the outer server.
        if is_local and warm.ADDRESS not in os.environ:
            _start_warm_server()

    def after_a_failure(self) -> None:
        """Take the verdicts that this run was to replace out of claims.json."""
        # It loads the libraries for web pages, which Snakemake has no other use for.
        from cablp.report.claims import withdraw

        withdraw(self.plan.layout, self._to_judge)

    def _judged_by(self, jobs: Iterable[Any]) -> list[str]:
        rules = {job.rule.name for job in jobs}
        return [name for name in self.plan.experiments if self.plan.judge_rule(name) in rules]

    def _check_formulas_are_used(self, experiments: list[str]) -> None:
        entered = read_formulas(self.plan.config.settings.get("formulas") or None)
        for name in entered.unused(experiments):
            users = ", ".join(ENTERABLE[name].tests)
            message = f"Nothing in this run uses formulas.{name}. These targets do: {users}."
            if not entered.is_copy:
                self.after_a_failure()
                raise UserError(message)
            print(f"cablp: warning: {message}", file=sys.stderr)

    def _check_owner(self) -> None:
        """Two config files of one name must not mix their results."""
        layout = self.plan.layout
        earlier = read_json(layout.owner) if layout.owner.exists() else None
        if earlier not in (None, self._config_files) and all(Path(f).exists() for f in earlier):
            owner = " and ".join(earlier) or "a --config of that name"
            raise UserError(f"{layout.root} holds the results of {owner}. Rename your config file.")

    def _check_memory(self, limit_mb: float) -> None:
        for name, steps in self.plan.experiments.items():
            for study in steps.studies:
                if (needed := steps.memory_mb(study)) > limit_mb:
                    raise UserError(
                        f"experiments.{name}.{study} needs {needed:,} MB for one trial, and the "
                        f"limit here is {limit_mb:,} MB. Lower its sizes."
                    )


def _start_warm_server() -> None:
    until_exit = ExitStack()
    atexit.register(until_exit.close)
    address = str(Path(until_exit.enter_context(socket_folder()), "jobs"))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    until_exit.enter_context(warm.server(address, environment | machine.JOB_ENVIRONMENT))
    os.environ[warm.ADDRESS] = address


def _check_cluster_paths() -> None:
    for path in (Path.cwd(), Path(sys.executable)):
        if found := re.search(r"""[\s"'`$&;|<>()*?\\]""", str(path)):
            raise UserError(
                f"A cluster's executor can't start jobs under {path}, because of the "
                f"{found[0]!r} in it. Move the project to a path without one."
            )
