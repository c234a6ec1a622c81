"""Compares each player's mean regret on rings with Theorem 6's explicit lower bound."""

from collections.abc import Iterator

import pandas as pd

from cablp.audit.evidence import Evidence
from cablp.audit.findings import BOUND, Check, Finding
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules
from cablp.experiments._harness.floors import checks as floors
from cablp.numerics.lattice import lattice_size
from cablp.theory.bounds.least_regret import least_smooth_rate, ring_alpha
from cablp.theory.notation import show


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Theorem 6's checks: the bound, the rate, and the steps of the proof."""
    rules, shapes = evidence.rules, evidence.trials("shape")
    runs, planted, rings = (
        floors.with_floor(evidence.trials(study)) for study in ("critical", "planted", "rings")
    )
    yield no_player_beats_the_bound(rules, runs)
    yield told_the_place_control(rules, runs, planted)
    yield nor_at_other_heights(rules, rings)
    yield from floors.no_player_beats_the_rate(rules, rings, _stated_exponent)

    yield rings_are_conditioned(rules, shapes)
    yield bumps_are_apart(rules, shapes)
    every = pd.concat([runs, rings])
    yield floors.floor_rate(rules, every, _stated_exponent, _places)


def no_player_beats_the_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    """The explicit bound, at the height that the proof takes."""
    about = "Every player's mean regret is at least the explicit lower bound"
    ruling, sizes = floors.above_floor(rules, runs), floors.sizes_with_a_floor(runs)
    return Check("bound", about, ruling, "inside", part=BOUND, sizes=sizes, headline=True)


def told_the_place_control(rules: Rules, runs: pd.DataFrame, planted: pd.DataFrame) -> Check:
    """A player that needn't search must beat the bound."""
    about = "The same for a player that is told the bump's place"
    ruling = floors.control_above_floor(rules, runs, planted)
    return Check("told_the_place", about, ruling, scope="inside", control=True)


def nor_at_other_heights(rules: Rules, rings: pd.DataFrame) -> Check:
    """The figure's runs, wherever the bound is positive."""
    about = "The same at every height of a sweep, with fewer trials at each"
    return Check("every_height", about, floors.above_floor(rules, rings), scope="inside")


def rings_are_conditioned(rules: Rules, rings: pd.DataFrame) -> Check:
    """Each ring's measured α is at least the stated one."""
    ruling = rules.always_below(per_row(ring_alpha, rings), rings.alpha)
    about = f"The rings are in the paper's class: {show(ring_alpha)}"
    return Check("conditioned", about, ruling, scope="inside", role="step")


def bumps_are_apart(rules: Rules, rings: pd.DataFrame) -> Check:
    """So a play tells of one place only."""
    about = "A bump meets neither the dip nor its neighbours"
    return Check("apart", about, rules.identity(rings.overlap, 1e-9), scope="inside", role="step")


def _stated_exponent(d: int, k: int) -> float:
    return least_smooth_rate(k)


def _places(height: float, d: int, k: int) -> float:
    """About how many places a ring has, even if they are too many to list."""
    resolution = 1 / (2 * height**0.5)
    return lattice_size(k, resolution, 1) - lattice_size(k, resolution, 1 / 2)
