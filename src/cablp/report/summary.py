"""An experiment's findings as plain data: the source of cards, claims, macros and the paper."""

import math
import numbers
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from cablp.audit import formatting
from cablp.audit.findings import (
    Check,
    Entry,
    Finding,
    Number,
    Quantity,
    Table,
    decide,
    decide_parts,
)
from cablp.audit.spec import Experiment, Statement
from cablp.report.brief import role
from cablp.report.files import csv_text
from cablp.report.layout import Layout
from cablp.theory.notation import show

FORMAT = 1
Summary = dict[str, Any]


def rounded(value: float | None) -> float | None:
    """A number to seven digits, so that round-off changes no file. None if it isn't finite."""
    if value is None or not math.isfinite(value):
        return None
    return int(value) if isinstance(value, numbers.Integral) else float(f"{value:.7g}")


def summarise(
    name: str,
    experiment: Experiment,
    findings: Sequence[Finding],
    layout: Layout,
    command: str,
) -> Summary:
    """The content of summary.json. `command` is what remakes it."""
    checks = [finding for finding in findings if isinstance(finding, Check)]
    statement, decision = experiment.statement, decide(checks)
    parts = decide_parts(checks)
    return {
        "format": FORMAT,
        "id": name,
        "title": experiment.title,
        "about": experiment.about,
        "command": command,
        "on_demand": experiment.on_demand,
        "statement": statement and _statement(statement),
        "verdict": statement and decision.verdict,
        "decided_by": statement and decision.check and decision.check.name,
        "parts": {part: each.verdict for part, each in parts.items()},
        "parts_decided_by": {part: each.check.name for part, each in parts.items() if each.check},
        "checks": [_check(check) for check in checks],
        "numbers": {
            f.name: {"about": f.about, **(_quantity(f.quantity) or {})}
            for f in findings
            if isinstance(f, Number)
        },
        "tables": {table.name: _table(table) for table in _tables(findings)},
        "figures": {
            figure: {"caption": caption, "path": layout.figure(name, figure, "pdf").as_posix()}
            for figure, caption in experiment.figures.items()
        },
        "data": [layout.trials(name, study).as_posix() for study in experiment.studies],
    }


def _statement(statement: Statement) -> dict[str, Any]:
    plain = {name: value for name, value in vars(statement).items() if name != "worst_cases"}
    return plain | {"formulas": list(map(show, statement.formulas))}


def _tidy(table: Table) -> list[list[object]]:
    """The rows of its CSV file: bare numbers, with an interval's ends in columns of their own."""
    lines: list[list[object]] = [[] for _ in range(len(table.rows) + 1)]
    for heading, *entries in zip(table.columns, *table.rows, strict=True):
        wide = any(isinstance(e, Quantity) and e.low is not None for e in entries)
        lines[0] += [heading, f"{heading} (low)", f"{heading} (high)"][: 3 if wide else 1]
        for line, e in zip(lines[1:], entries, strict=True):
            parts: list[Any] = (
                [e.value, e.low, e.high] if isinstance(e, Quantity) else [e, None, None]
            )
            line += [_bare(part) for part in parts[: 3 if wide else 1]]
    return [[_inert(field) for field in line] for line in lines]


def _bare(part: str | float | None) -> object:
    if part is None or isinstance(part, str) or math.isinf(part):
        return part
    return rounded(part)


def _inert(field: object) -> object:
    # A spreadsheet would run such text as a formula.
    return f"'{field}" if isinstance(field, str) and field.startswith(tuple("=+-@")) else field


def _tables(findings: Sequence[Finding]) -> list[Table]:
    rows: list[list[Entry]] = [
        [
            c.about,
            role(asdict(c)),
            c.scope,
            "mismatch" if c.excuse == "mismatch" else c.ruling.outcome,
            c.ruling.measured,
            c.ruling.predicted,
            c.ruling.slack and c.ruling.slack.value,
            c.ruling.trials,
        ]
        for c in findings
        if isinstance(c, Check)
    ]
    columns = ["check", "role", "scope", "outcome", "measured", "predicted", "slack", "trials"]
    overview = [Table("checks", "Every check and its outcome.", columns, rows)] if rows else []
    return [*overview, *(finding for finding in findings if isinstance(finding, Table))]


def _table(table: Table) -> dict[str, Any]:
    by_column = list(zip(table.columns, *table.rows, strict=True))
    return {
        "caption": table.caption,
        "columns": list(table.columns),
        "numeric": [any(not isinstance(e, str | None) for e in column) for column in by_column],
        "rows": [[formatting.entry(entry) for entry in row] for row in table.rows],
        "csv": csv_text(_tidy(table)),
    }


def _quantity(quantity: Quantity | None) -> dict[str, Any] | None:
    if quantity is None:
        return None
    return {
        "value": rounded(quantity.value),
        "low": rounded(quantity.low),
        "high": rounded(quantity.high),
        "text": formatting.number(quantity.value),
        "interval": formatting.interval(quantity),
    }


def _check(check: Check) -> dict[str, Any]:
    ruling = check.ruling
    return {
        "name": check.name,
        "about": check.about,
        "role": check.role,
        "control": bool(check.control),
        "plants_fault": check.control and check.plants_fault,
        "built_in": check.built_in,
        "part": check.part,
        "sizes": check.sizes,
        "headline": check.headline,
        "scope": check.scope,
        "outcome": ruling.outcome,
        "excuse": check.excuse,
        "rule": ruling.rule,
        "trials": int(ruling.trials),
        "failed_solves": int(check.failed_solves),
        "measured": _quantity(ruling.measured),
        "predicted": None if ruling.predicted is None else _quantity(Quantity(ruling.predicted)),
        "slack": _quantity(ruling.slack),
        "headroom": rounded(ruling.headroom),
        "set_aside": ruling.set_aside,
        "searched": check.searched,
        "witness": check.witness,
    }
