"""The parts of the algorithm that an ablation can take out."""

from typing import NamedTuple


class Ingredients(NamedTuple):
    """Which parts are in use.

    Attributes:
        follow_leader: If False, gradients are measured around the origin.
        long_steps: If False, steps are no longer than the paper's margin ν.
        global_scan: If False, only the leader climbs.
        stop_when_settled: If False, Phase 1 takes a fixed tenth of the budget.
    """

    follow_leader: bool = True
    long_steps: bool = True
    global_scan: bool = True
    stop_when_settled: bool = True
