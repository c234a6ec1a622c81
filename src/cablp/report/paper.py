"""Builds the companion paper from its Typst sources, the summaries and the figures."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from cablp.algorithms.schedules.calibrated import CALIBRATED
from cablp.audit import formatting
from cablp.audit.errors import UserError
from cablp.audit.findings import MEANINGS
from cablp.numerics.ucb.index import MAX_HORIZON
from cablp.numerics.ucb.levels import MISS_PROBABILITY
from cablp.report import formulas
from cablp.report.claims import Summary, verdict_row
from cablp.report.files import read_json, write
from cablp.report.layout import OVERVIEW, Layout
from cablp.theory.bounds.certified_parameters import BALANCE, FAILURE
from cablp.theory.notation import every_formula, show

SOURCES = Path("paper")
_CONSTANTS = asdict(CALIBRATED) | {
    "balance": BALANCE,
    "failure": FAILURE,
    "miss_probability": MISS_PROBABILITY,
    "longest_horizon": MAX_HORIZON,
}


def run(layout: Layout, *, experiments: Sequence[str], preset: str, flags: str) -> list[Path]:
    """Typeset the paper from these experiments' results."""
    with typesetter(layout, experiments, preset, flags) as compiler:
        pdf = compiler.compile(format="pdf", timestamp=0)
    assert isinstance(pdf, bytes)
    return [write(layout.paper, pdf)]


@contextmanager
def typesetter(
    layout: Layout, experiments: Sequence[str], preset: str, flags: str
) -> Iterator[typst.Compiler]:
    """A compiler for the paper, in a scratch folder so that no real path can reach the PDF."""
    commands = {name: _command(name, flags) for name in experiments}
    summaries = {
        name: read_json(_existing(layout.summary(name), commands[name])) for name in commands
    }
    # Only a user's own grids may differ from the shipped ones, and leave out what the text cites.
    shipped = layout.is_default or flags == f"--configfile config/{preset}.yaml"
    data = {
        "summaries": summaries,
        "grids": {name: _grids(summary) for name, summary in summaries.items()},
        "verdict_rows": {n: verdict_row(s) for n, s in summaries.items() if s["statement"]},
        "formulas": {
            name: [formulas.typst(show(f), displayed=displayed) for displayed in (False, True)]
            for name, f in every_formula().items()
        },
        "meanings": MEANINGS,
        "constants": {name: _printed(value) for name, value in _CONSTANTS.items()},
        "run": {
            "name": None if layout.is_default else layout.root.name,
            "preset": preset,
            "command": _command("--cores all", flags),
            "strict": shipped,
        },
    }
    figures = [(n, f, commands[n]) for n, s in summaries.items() for f in s["figures"]]
    figures.append((OVERVIEW, "statements", _command("--cores all", flags)))
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        shutil.copytree(SOURCES, root, ignore=shutil.ignore_patterns("*.pdf"), dirs_exist_ok=True)
        (root / "data.json").write_text(json.dumps(data), encoding="utf-8")
        for name, figure, command in figures:
            copy = Layout(root).figure(name, figure, "pdf")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(_existing(layout.figure(name, figure, "pdf"), command), copy)
        try:
            yield typst.Compiler(root / "paper.typ", root=root, ignore_system_fonts=True)
        except typst.TypstError as error:
            places = re.findall(rf"{root.name}/(\S+\.\w+:\d+)", error.diagnostic)
            # The line of text that asked for a result says more than the lookup that failed.
            places.sort(key=lambda place: "/" not in place)
            where = f"{SOURCES}/{places[0]}" if places else SOURCES
            cause = error.message.removeprefix("panicked with: ")
            raise UserError(f"{where}: {cause}.") from None


def _grids(summary: Summary) -> dict[str, dict[str, list[str]]]:
    """The values that each study's parameters, and the rules, had in this run, as printed."""
    return {
        part: {name: [_printed(value) for value in values] for name, values in settings.items()}
        for part, settings in summary["settings"].items()
    }


def _printed(value: str | float) -> str:
    if isinstance(value, str):
        return value
    if float(value).is_integer():
        return formatting.number(int(value))
    return f"{value:g}" if abs(value) >= 1e-4 else formatting.number(value)


def _command(target: str, flags: str) -> str:
    return f"snakemake {target} {flags}".strip()


def _existing(file: Path, command: str) -> Path:
    if not file.is_file():
        raise UserError(f"The paper needs {file}, which is missing; `{command}` makes it.")
    return file
