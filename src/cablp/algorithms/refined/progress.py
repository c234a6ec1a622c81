"""How Phase 1 is getting on: how large its next epoch is, and when it has settled."""

import math

import numpy as np

from cablp.algorithms.refined.leader import Leader
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.span import Span

_GROWTH = 1.4
_SMALL_ERROR = 0.01
_QUIET, _STALLED = 2, 3
_LEAST_PLAYS = 30
_PERSISTENCE = 6
_LOOSEST, _LOOSEST_PER_DIMENSION = 0.09, 0.0009
_TOLERANCE = 9.0
_RIM = 0.95
_BALANCE = 0.7
_PATIENCE_FOR_ACCURACY = 0.3
_PATIENCE_NOISE_RATIO = 0.05


class Progress:
    """The record of the epochs so far.

    Attributes:
        next_rounds: What the next epoch should spend on gradients.
        sought: How many directions are looked for: k, until missing or crude ones are given up.
        quiet_epochs: How many epochs have passed since a direction was last found.
    """

    def __init__(self, ledger: Ledger, span: Span, leader: Leader) -> None:
        self._ledger, self._span, self._leader = ledger, span, leader
        self.next_rounds = self.quiet_epochs = 0
        self.sought = ledger.problem.k
        self._least_rounds = _LEAST_PLAYS * self.sought * ledger.problem.budget**0.25
        self._rounds = self._most_found = 0
        self._size, self._quiet_regret, self._error = 0.0, 0.0, 1.0
        self._converging = False

    @property
    def stalled(self) -> bool:
        return self.quiet_epochs >= _STALLED

    def record(self, rounds: int, earned: float) -> None:
        """Take note of an epoch whose gradients cost `rounds` and earned `earned` in all."""
        found = self._span.found
        self._rounds += rounds
        if found > self._most_found:
            self._most_found, self.quiet_epochs, self._quiet_regret = found, 0, 0.0
            self.sought = self._ledger.problem.k
        else:
            self.quiet_epochs += 1
            self._quiet_regret += rounds * self._leader.value - earned
        if 0 < (usable := self._span.usable) < self.sought and self.stalled and self._is_too_dear():
            self.sought, self._quiet_regret = usable, 0.0
        # Noise can't fall threefold in an epoch. An error that does needs more epochs, not plays.
        before, self._error = self._error, self._span.error(self.sought)
        self._converging = self._error < min(before / 3, _SMALL_ERROR)
        self._size = max(self._size, rounds) * (1 if self._converging else _GROWTH)
        self.next_rounds = int(self._size)
        if found >= self.sought and not self._is_accurate() and self._reaches_leader():
            # The error falls as 1 / rounds, so a last epoch need not be a whole one.
            lacking = self._rounds * (self._error / self._tolerance() - 1)
            self.next_rounds = int(np.clip(lacking, self._size / 4, self._size))

    @property
    def settled(self) -> bool:
        """Whether the estimate is good enough, or has become too dear to improve."""
        changing = self._converging or self.quiet_epochs < _QUIET or self._span.usable < self.sought
        if changing or self._rounds < self._least_rounds or self._leader.contrast <= 0:
            return False
        accurate = self._is_accurate() or self._is_too_dear(_PATIENCE_FOR_ACCURACY)
        complete = self._reaches_leader() and not self._span.promising
        return accurate and (complete or self._is_too_dear())

    def _is_too_dear(self, share: float = 1.0) -> bool:
        """Whether the regret since the last find has passed `share` · d σ √n.

        That is the order of regret that a linear reward costs any method.
        """
        problem = self._ledger.problem
        noise = max(self._ledger.sigma, _PATIENCE_NOISE_RATIO * self._leader.contrast)
        patience = share * problem.d * noise * math.sqrt(problem.budget)
        return self._quiet_regret > patience and self._rounds > _PERSISTENCE * self._least_rounds

    def _is_accurate(self) -> bool:
        return self._error <= self._tolerance()

    def _tolerance(self) -> float:
        problem, contrast = self._ledger.problem, self._leader.contrast
        ratio = self._ledger.sigma / contrast if contrast > 0 else math.inf
        per_dimension = min(_LOOSEST_PER_DIMENSION, _TOLERANCE * ratio / math.sqrt(problem.budget))
        return min(_LOOSEST, problem.d * per_dimension)

    def _reaches_leader(self) -> bool:
        """Inside the ball a tilted span still holds a best arm. On the rim it loses every round.

        That loss, slope · tilt / 2, is weighed against what the gradients have cost, which is
        also proportional to the slope.
        """
        span, arm = self._span, self._leader.arm
        tilt = span.errors @ np.square(span.directions[: span.found] @ arm)
        return bool(
            np.linalg.norm(arm) < _RIM or tilt * self._ledger.left < _BALANCE * self._rounds
        )
