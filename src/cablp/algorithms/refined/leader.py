"""The best arm so far, and the search within a span that improves it."""

import math

import numpy as np

from cablp.algorithms.refined.climber import Climber, step_rounds
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.race import first_repeats, race
from cablp.algorithms.refined.scan import FEWEST_POINTS, scan
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import into_ball
from cablp.requests import Plays

COPIES = 8
"""The leader's value is the mean of this many batches of plays."""

_SCAN_DENSITY = 0.25
_WIDE_STEPS = 40
_POLISH_SHARE = 0.006
_POLISH_ATTEMPTS = 3


class Leader:
    """The arm with the best evidence.

    Attributes:
        arm: A point of the unit ball in all d dimensions.
        value: Its mean reward, from plays that had no part in choosing it.
        contrast: How far that is above the median reward in the span last scanned.
        climbers: Those left in the last race, best first.
    """

    def __init__(self, ledger: Ledger, global_scan: bool) -> None:
        self._ledger, self._global_scan = ledger, global_scan
        self.arm: Floats = np.zeros(ledger.problem.d)
        self.value = self.contrast = 0.0
        self.climbers: list[Climber] = []

    def appraise(self, repeats: int = 1) -> Plays[None]:
        self.value = yield from self._ledger.replicate(self.arm, COPIES, repeats)

    def search(
        self, basis: Floats, n_points: int, scan_rounds: int, race_rounds: int
    ) -> Plays[None]:
        """Scan the span of `basis`, and race its peaks against the leader's projection on it."""
        ledger = self._ledger
        starts, typical = [into_ball(basis @ self.arm, 1)], self.value - self.contrast
        scan_rounds = min(scan_rounds, ledger.left // 3)
        if min(n_points, scan_rounds) >= FEWEST_POINTS:
            n_points = n_points if self._global_scan else FEWEST_POINTS
            peaks, typical = yield from scan(ledger, basis, self.contrast, n_points, scan_rounds)
            starts += list(peaks) if self._global_scan else []
        race_rounds = min(race_rounds, ledger.left // 2)
        climbers = [Climber(basis, start) for start in starts]
        self.climbers = yield from race(ledger, climbers, self.contrast, race_rounds)
        self.arm = self.climbers[0].arm
        if ledger.left >= COPIES:
            yield from self.appraise(max(1, race_rounds // 100))
            self.contrast = self.value - typical

    def search_widely(self, basis: Floats) -> Plays[None]:
        """A search with about √n points, twice as many for each further dimension."""
        n, rank = self._ledger.problem.budget, len(basis)
        n_points = 50 + int(_SCAN_DENSITY * math.sqrt(n) * 2.0 ** min(rank - 2, 20))
        most = self._ledger.left // 4
        race_rounds = _WIDE_STEPS * step_rounds(rank) * first_repeats(self._ledger, self.contrast)
        yield from self.search(basis, n_points, min(most, 50 * n_points), min(most, race_rounds))

    def polish(self) -> Plays[None]:
        """Carry the last race on until finer steps would cost more than they gain."""
        ledger, rank = self._ledger, len(self.climbers[0].basis)
        rounds = max(
            int(_POLISH_SHARE * rank * ledger.problem.budget),
            100 * step_rounds(rank) * first_repeats(ledger, self.contrast),
        )
        for _ in range(_POLISH_ATTEMPTS):
            rounds = min(rounds, 9 * ledger.left // 10)
            self.climbers = yield from race(ledger, self.climbers, self.contrast, rounds)
            winner = self.climbers[0]
            # The last move has not been played yet. It stays unless the plays speak against it.
            repeats = min(4 * winner.repeats, ledger.left // step_rounds(0))
            held = not repeats or (yield from winner.check(ledger, repeats))
            self.arm = winner.arm
            if held and winner.calm:
                return
