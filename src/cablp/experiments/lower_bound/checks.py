"""Each player's mean regret on needles against the explicit lower bound, and its exponent."""

from collections.abc import Iterator

import pandas as pd

from cablp.audit.evidence import Evidence
from cablp.audit.findings import BOUND, Check, Finding, Number
from cablp.audit.rules import Rules, weakest
from cablp.experiments._harness.floors.checks import (
    above_floor,
    no_player_beats_the_rate,
    sizes_with_a_floor,
    with_floor,
    worst_by_player,
)
from cablp.experiments._harness.rates.checks import Rate, as_control_of, each_k, fitted_exponent
from cablp.theory.bounds.conjecture import conjectured_rate
from cablp.theory.bounds.grid_bandit import grid_rate
from cablp.theory.bounds.lower_bound import least_rate


def judge(evidence: Evidence) -> Iterator[Finding]:
    """The statement's parts, their controls, and each player's exponent."""
    rules, runs = evidence.rules, with_floor(evidence.trials("needles"))
    worst = worst_by_player(runs)
    if "known_ucb" in worst:
        yield _phase2_meets_the_rate(rules, worst["known_ucb"], sizes_with_a_floor(runs))
    yield _no_player_beats_the_bound(rules, runs)
    yield _told_the_place_beats_it(rules, runs, with_floor(evidence.trials("planted")))
    yield from no_player_beats_the_rate(rules, runs, lambda d, k: least_rate(k))
    yield from _exponents(rules, worst)


def rate_of(player: str) -> Rate:
    """The rate whose log factor is removed from this player's regret: none if it runs MOSS."""
    return conjectured_rate if player in ("known_moss", "certified") else grid_rate


def _phase2_meets_the_rate(rules: Rules, worst: pd.DataFrame, sizes: str) -> Check:
    """Lemma 4 covers Lipschitz rewards, such as needles. No statement about a whole method does."""
    ruling = weakest(
        rules.compare(
            fitted_exponent(rules, rows, "total", grid_rate),
            "at most",
            least_rate(k),
            rows.trial.nunique(),
            rules.exponent_tolerance,
        )
        for k, rows in each_k(worst)
    )
    about = "Told the subspace, the paper's Phase 2 has at most the lower bound's exponent"
    return Check("near_known_ucb", about, ruling, "unknown", part="near-optimality", sizes=sizes)


def _no_player_beats_the_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    about = "Every player's mean regret is at least the explicit lower bound"
    ruling, sizes = above_floor(rules, runs), sizes_with_a_floor(runs)
    return Check("bound", about, ruling, scope="inside", part=BOUND, sizes=sizes)


def _told_the_place_beats_it(rules: Rules, runs: pd.DataFrame, planted: pd.DataFrame) -> Check:
    about = "The same for a player that is told the needle's place"
    ruling = as_control_of(runs, planted, above_floor(rules, planted))
    return Check("told_the_place", about, ruling, scope="inside", control=True)


def _exponents(rules: Rules, worst: dict[str, pd.DataFrame]) -> Iterator[Number]:
    for player, own in worst.items():
        for k, rows in each_k(own[own.d == own.d.min()]):
            exponent = fitted_exponent(rules, rows, "total", rate_of(player))
            about = f"{player}, k = {k}: the worst regret's exponent"
            yield Number(f"exponent_{player}_k{k}", about, exponent)
