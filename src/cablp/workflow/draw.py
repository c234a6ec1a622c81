"""Draws one experiment's figures from its stored trials."""

from importlib import import_module
from pathlib import Path

from cablp.audit.evidence import Evidence
from cablp.report.figures import save, use_style
from cablp.report.layout import FIGURE_SUFFIXES, Layout


def run(
    layout: Layout,
    *,
    experiment: str,
    studies: list[str],
    thresholds: dict[str, float],
    figures: list[str],
) -> list[Path]:
    evidence = Evidence({study: layout.trials(experiment, study) for study in studies}, thresholds)
    use_style()
    written = []
    for name in figures:
        figure = getattr(import_module(f"cablp.experiments.{experiment}.figures"), name)(evidence)
        written += save(figure, layout, experiment, name)
    for suffix in FIGURE_SUFFIXES:
        pattern = layout.figure(experiment, "*", suffix)
        for leftover in set(pattern.parent.glob(pattern.name)) - set(written):
            leftover.unlink()
    return written
