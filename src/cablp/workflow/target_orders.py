"""What a target that prints is told. `cablp.workflow.targets` carries it out."""

from pathlib import Path
from typing import Any

from cablp.report.files import digest
from cablp.report.layout import OVERVIEW
from cablp.workflow import catalogue
from cablp.workflow.plan import WorkflowPlan
from cablp.workflow.sweeps import PRESETS


def target_order(plan: WorkflowPlan, target: str) -> dict[str, Any]:
    order: dict[str, Any] = {"root": str(plan.layout.root)}
    if name := plan.aliases.get(target):
        steps = [plan.experiments[name] for name in plan.routine]
        settings = {each.name: digest([each.seed, each.settings]) for each in steps}
        leftovers = _leftover_trials(plan, name)
        return order | {
            "target": "card",
            "name": name,
            "settings": settings,
            "leftovers": leftovers,
        }
    order["target"] = target
    if target != "benchmark":
        order |= {"published": plan.published, "reference": _reference(plan, target)}
    if target == "all":
        on_demand = [name for name in plan.experiments if name not in plan.routine]
        recipes = {n: plan.experiments[n].recipe for n in on_demand if plan.layout.is_default}
        order |= {"routine": plan.routine, "recipes": recipes, "leftovers": _leftovers(plan)}
    return order


def _reference(plan: WorkflowPlan, target: str) -> str | None:
    """The configuration's own reference, or its preset's. None if it may not write its own."""
    name = plan.layout.root.name or "default"
    ours = plan.flags in ("", f"--configfile config/{name}.yaml")
    own = Path("reference", name) if ours or name.lower() not in PRESETS else None
    if target == "update_reference":
        return str(own) if own else None
    return str(own if own and own.exists() else Path("reference", plan.config.preset))


def _leftovers(plan: WorkflowPlan) -> list[str]:
    """The results of experiments and studies that are gone."""
    known, layout = {*catalogue.folders(), OVERVIEW, "benchmark"}, plan.layout
    folders = [*layout.results.glob("*/"), *layout.root.glob("figures/*/")]
    gone = sorted(str(folder) for folder in folders if folder.name not in known)
    return gone + [file for name in plan.experiments for file in _leftover_trials(plan, name)]


def _leftover_trials(plan: WorkflowPlan, name: str) -> list[str]:
    folder, steps = plan.layout.trials(name, "any").parent, plan.experiments[name]
    shards = (file for study in steps.studies for file in steps.shard_files(study))
    return sorted(map(str, set(folder.rglob("*.csv")) - {*steps.trial_files, *shards}))
