"""What the parts of one run share: its rounds, what it plans for, and its best play so far."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cablp.algorithms.refined.constants import ROUND_OFF, Constants
from cablp.algorithms.refined.noise import Noise
from cablp.algorithms.refined.taming import Tamed, Tamer
from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.geometry import ball_points
from cablp.problem import Problem
from cablp.requests import PlayEach, Plays, T

THRIFTY = "thrifty"
# A start that was given is trusted to be near the peak, so its first moves are this many radii.
_FROM_A_START = 0.2
# With no horizon, a run plans for this many times its rounds so far.
_FORESIGHT = 4


class Options(NamedTuple):
    """What a user may add to the problem.

    Attributes:
        explore: None, `THRIFTY` or a share of the rounds. Each has its `Policy`.
        horizons: Pairs (round, n): after that round the run plans for n rounds in all, which may
            be infinite. Without any, it plans for the problem's budget.
        known_axes, known_best: The directions and the best arm that earlier evaluations suggest.
    """

    explore: float | str | None = None
    horizons: tuple[tuple[int, float], ...] = ()
    known_axes: Floats | None = None
    known_best: Floats | None = None


class Ledger:
    """One run's shared state. All its plays pass through `play`.

    Attributes:
        spent, explored: The rounds so far, and those of the survey, scans and certificate.
        best: The arm with the highest value so far, and that value. It stops once noise shows.
    """

    def __init__(self, problem: Problem, rng: np.random.Generator, options: Options) -> None:
        self.problem, self.rng = problem, rng
        known = options.known_axes
        self.known_axes = np.empty((0, problem.d)) if known is None else known
        self._horizons = options.horizons or ((0, problem.budget),)
        self.spent = self.explored = 0
        self.best = self._runner_up = problem.first_arm, -math.inf
        self._replay_at = math.inf
        self._first, self.has_failed = math.nan, False
        self.tamer, self.noise = Tamer(), Noise(is_present=bool(problem.sigma))

    @property
    def has_succeeded(self) -> bool:
        """Whether any play has given a value."""
        return not math.isnan(self._first)

    @property
    def horizon(self) -> float:
        """The rounds that the run plans for."""
        return next(n for after, n in self._horizons[::-1] if after < self.spent or not after)

    @property
    def left(self) -> float:
        """The rounds that remain of the horizon."""
        return self.horizon - self.spent

    @property
    def expected_rounds(self) -> float:
        """The horizon or, if none is known, a multiple of the rounds so far."""
        is_known = self.horizon < math.inf
        return self.horizon if is_known else _FORESIGHT * self.spent

    @property
    def first_length(self) -> float:
        """How far the first moves go. A short run has no time to recover from long ones."""
        radius = self.problem.radius
        if self.problem.start is not None:
            return _FROM_A_START * radius
        share = Constants.reach * min(1, math.sqrt(self.expected_rounds / Constants.short))
        return max(share, Constants.offset) * radius

    def uniform_arms(self, count: int) -> Floats:
        """So many arms, uniform in the ball or the cube."""
        problem = self.problem
        if problem.in_cube:
            return self.rng.uniform(-problem.half_side, problem.half_side, (count, problem.d))
        return ball_points(count, problem.d, problem.radius, self.rng)

    def nudged(self, arms: Floats, steps: int | Counts) -> Floats:
        """The arms, moved inwards by so many `steps` of a size that no function should notice."""
        return np.asarray(arms + ROUND_OFF * steps * (self.problem.half_side / math.pi - arms))

    def tame(
        self, arms: Floats, rewards: Floats, repeats: int, added: Floats | float = 0.0
    ) -> Plays[Tamed]:
        """A batch's rewards plus `added`, clipped.

        The wildest arm is played again, to see if that was noise. Once rare values have a fit, all
        wild arms are, and their second plays count instead.
        """
        tamer, sums = self.tamer, rewards + added
        tamed = tamer.tame(sums, repeats)
        if self.noise.is_present and (cuts := tamed.cuts(sums)).any():
            rows = np.flatnonzero(cuts) if tamer.rare else np.array([np.abs(cuts).argmax()])
            again = (yield PlayEach(arms[rows], repeats)) + (added + np.zeros(len(arms)))[rows]
            is_noise = abs(again - tamed.middle) < abs(sums[rows] - tamed.middle) / 2
            if is_noise.any():
                tamer.note(cuts, repeats)
            if tamer.rare:
                tamed.replace(rows[is_noise], again[is_noise])
        return tamed

    def exploring(self, plays: Plays[T]) -> Plays[T]:
        """Pass on these `plays`, and count their rounds as `explored`."""
        before = self.spent
        value = yield from plays
        self.explored += self.spent - before
        return value

    def play(self, request: PlayEach) -> Plays[Floats | None]:
        """Pass `request` on, and return the reply. None if the budget was too small for it all.

        While the function seems exact, it slips in plays of the best arm, which may have had luck:
        once that has been unbeaten for two gradients' time, and in the last round.
        """
        if self._is_unsure and self.spent >= self._replay_at and self.left > 1:
            yield from self._replay_best(1)
        if not (self._is_unsure and 0 < self.left <= request.rounds):
            values = yield from self._play(request)
        else:
            rows, last = divmod(int(self.left) - 1, int(request.repeats))
            head = np.empty(0)
            if rows:
                head = yield from self._play(replace(request, arms=request.arms[:rows]))
            yield from self._replay_best(last + 1)
            rest = yield from self._play(replace(request, arms=request.arms[rows:]))
            values = np.append(head, rest)
        return values if len(values) == len(request.arms) else None

    @property
    def _is_unsure(self) -> bool:
        return self.problem.sigma is None and not self.noise.is_present and self.has_succeeded

    def _replay_best(self, repeats: int) -> Plays[None]:
        """If the best arm's value doesn't come again, the function is noisy, and that was luck."""
        (arm, value), before = self.best, self._runner_up
        # Where plays fail, this one might, and an arm that has failed is never the answer.
        request = PlayEach(self.nudged(arm, self.has_failed)[None], repeats)
        again = float((yield from self._play(request))[0])
        self._replay_at = math.inf
        # Noise that is slight beside all that was gained leaves finite differences sound.
        if abs(again - value) > ROUND_OFF * abs(value) + ROUND_OFF**0.5 * (value - self._first):
            self.noise.add(abs(again - value) / math.sqrt(2))
            self.best = (arm, again) if again > before[1] else before

    def _play(self, request: PlayEach) -> Plays[Floats]:
        """The means of as many of the arms as the budget has all the plays for."""
        arms, repeats, rounds = request.arms, int(request.repeats), request.rounds
        if not (room := self.problem.budget - self.spent):
            return np.empty(0)
        if self.noise.is_present:
            # No two rows are then equal, so a value that is told with its arm has one place.
            arms = self.nudged(arms, np.arange(1, len(arms) + 1)[:, None])
        if rounds <= room:
            values: Floats = yield PlayEach(arms, repeats)
        else:
            counts = np.minimum(room - np.arange(0, room, repeats), repeats)
            values = yield PlayEach(arms[: len(counts)], counts)
        self.spent += min(rounds, room)
        self.has_failed |= bool(np.isnan(values).any())
        top = float(np.fmax.reduce(values))
        if not self.has_succeeded:
            self._first = top
        if not self.noise.is_present and top > self.best[1]:
            self.best, self._runner_up = (arms[(values == top).argmax()].copy(), top), self.best
            self._replay_at = self.spent + 2 * self.problem.d + 4
        return values[: room // repeats]
