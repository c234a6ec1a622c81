"""Every number of an experiment that `verify` can compare, each with its standard error."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import ndtri

from cablp.audit.evidence import Evidence
from cablp.audit.findings import Check, Finding, Number, Quantity, verdict
from cablp.audit.spec import IDENTITY_COLUMNS, Experiment, Study
from cablp.report.reference import FORMAT

COLUMNS = ("format", "name", "kind", "value", "error", "trials", "seed", "first_trials")
_FIRST_TRIALS = 12


def quantity_rows(
    experiment: Experiment,
    parameters: Mapping[str, list[str]],
    evidence: Evidence,
    findings: Sequence[Finding],
) -> list[Sequence[object]]:
    """Rows of kind "word" (to be equal), "exact" (to be close) or "simulated"."""
    rows: list[tuple[Any, ...]] = []
    if experiment.statement is not None:
        checks = [finding for finding in findings if isinstance(finding, Check)]
        rows.append(("verdict", "word", verdict(checks)))
    for name, quantity in _reported(findings):
        rows.append(_row(name, quantity, evidence.rules.confidence))
    for name, study in experiment.studies.items():
        rows += _cell_means(name, study, parameters[name], evidence)
    return [COLUMNS, *((FORMAT, *row, *[""] * (len(COLUMNS) - 1 - len(row))) for row in rows)]


def _reported(findings: Sequence[Finding]) -> Iterator[tuple[str, Quantity]]:
    for finding in findings:
        if isinstance(finding, Number):
            yield f"number {finding.name}", finding.quantity
        elif isinstance(finding, Check):
            ruling = finding.ruling
            for part, quantity in (("measured", ruling.measured), ("slack", ruling.slack)):
                if quantity is not None:
                    yield f"check {finding.name}: {part}", quantity


def _row(name: str, quantity: Quantity, confidence: float) -> tuple[str, ...]:
    if quantity.exact:
        return name, "exact", f"{quantity.value:.9g}"
    low, high = quantity.low, quantity.high
    if low is None or high is None:
        low, high = -math.inf, math.inf
    error = max(quantity.value - low, high - quantity.value) / ndtri((1 + confidence) / 2)
    return name, "simulated", f"{quantity.value:.7g}", f"{error:.3g}"


def _cell_means(
    name: str, study: Study, parameters: list[str], evidence: Evidence
) -> Iterator[tuple[Any, ...]]:
    frame = evidence.trials(name)
    axes = [*parameters, *study.keys]
    # Unless a trial has a result of that name, `instance` only numbers the seeds.
    numbering = {"instance"} & set(frame.select_dtypes("integer"))
    skipped = {*IDENTITY_COLUMNS, *numbering, *axes, *study.unverified}
    results = [c for c in frame.select_dtypes(["number", "bool"]) if c not in skipped]
    varying = [axis for axis in axes if frame[axis].nunique() > 1]
    for values, cell in frame.groupby(["study", *varying], sort=False) if results else []:
        place = " ".join(
            f"{axis}={value:.6g}" if isinstance(value, float) else f"{axis}={value}"
            for axis, value in zip(varying, values[1:], strict=True)
        )
        for column, sample in zip(results, cell[results].to_numpy(float).T, strict=True):
            label = f"{name}[{place}] {column}"
            if study.deterministic:
                yield label, "exact", f"{sample.mean():.9g}"
            else:
                with np.errstate(invalid="ignore"):
                    spread = sample.std(ddof=1) if len(sample) > 1 else math.inf
                error = spread / math.sqrt(len(sample))
                first = " ".join(f"{value:.4g}" for value in sample[:_FIRST_TRIALS])
                mean, seed = f"{sample.mean():.7g}", frame["seed"].iloc[0]
                yield label, "simulated", mean, f"{error:.3g}", len(sample), seed, first
