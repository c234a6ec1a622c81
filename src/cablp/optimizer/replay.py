"""An algorithm's state as a function of the values told, so that replay can always restore it.

So `history`, `extend`, `load` and the first `save` each take the method's own time so far.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.optimizer.best_play import WatchedStepper
from cablp.optimizer.domain import same_points
from cablp.optimizer.settings import Settings
from cablp.requests import PlayEach, Plays
from cablp.result import OK, History, Result

# With less of the budget than this, a fresh run is unlikely to better a sound answer.
_SHARE_WORTH_A_RESTART = 0.25


class Past(NamedTuple):
    """The arms and the answer of a saved run that could not be replayed."""

    arms: Floats
    answer: Result


class Replay:
    """The algorithm's next arms and answer, in the user's units, given the `values` so far.

    The optimiser appends to `values`. After a `past`, a fresh run gets the rest of the budget.
    """

    def __init__(self, settings: Settings, values: Sequence[float], past: Past | None) -> None:
        self.settings, self.values, self.past = settings, values, past
        self._first = len(past.arms) if past else 0
        self._stepper: WatchedStepper | None = None
        self._kept: array[float] | None = None

    @property
    def finished(self) -> bool:
        """Whether the algorithm has returned its result."""
        return self._caught_up().arm is None

    def next_arms(self, most: int) -> Floats:
        """From 1 to `most` rows that can be played before any of their values is known."""
        if self.past and len(self.values) < self._first:
            return self.past.arms[len(self.values) :][:most]
        return np.array(self._upcoming(self._caught_up(), most))

    def played_arms(self, *, keep: bool = False) -> Floats:
        """The arm that was played for each value, as rows.

        They are found by running the algorithm again. With `keep`, that is done for the last time.
        """
        if self._kept is None:
            kept = array("d")
            for point in self._replayed_points():
                kept.frombytes(point.tobytes())
            self._kept = kept if keep else None
        else:
            self._caught_up()
            kept = self._kept
        arms = np.array(kept) if self._kept is not None else np.frombuffer(kept)
        return arms.reshape(-1, self.settings.d)[: len(self.values)]

    def reproduces(self, arms: Floats) -> bool:
        """Whether replay gives these arms: one for each value, and then any that await theirs."""
        played, waiting = np.split(arms, [len(self.values)])
        domain = self.settings.domain
        try:
            if not same_points(self.played_arms(keep=True), played, domain):
                return False
            self._caught_up()
            return not len(waiting) or same_points(self.next_arms(len(waiting)), waiting, domain)
        except Exception:  # However the algorithm fails, the evaluations must still open.
            return False

    def answer(self, others: list[History]) -> Result:
        """The algorithm's result, or else the best so far.

        Without noise it is no worse than any evaluation, of this run or among `others`.
        """
        stepper, settings = self._caught_up(), self.settings
        found = stepper.value if stepper.arm is None else stepper.report and stepper.report()
        if self.past and (found is None or found is self.past.answer or not stepper.rounds):
            return deepcopy(self.past.answer)
        found, leader = found or settings.first_guess(), stepper.leading_arm
        found = found if leader is None else replace(found, x=leader)
        if found.value is None:
            found = replace(found, value=stepper.mean_at(found.x))
        result = settings.in_users_units(found)
        if result.sigma != 0 or not settings.may_answer_with_any_play:
            return result
        if stepper.best is not None:
            arm, reward = stepper.best
            result = replace(result, value=None)  # The algorithm's own arm may have failed once.
            others = [
                History(settings.domain.point(arm)[None], np.array([settings.sign * reward])),
                *others,
            ]
        if self.past:
            values = np.array(self.values[: self._first])
            others = [*others, History(self.past.arms[: len(values)], values)]
        return _best_of(result, others, settings)

    def _replayed_points(self) -> Iterator[Floats]:
        if self.past:
            yield from self.past.arms
        stepper = self._start()
        for number in range(self._first, len(self.values)):
            yield from self._upcoming(stepper, 1)
            self._feed(stepper, number + 1)
        self._stepper = self._stepper or stepper

    def _caught_up(self) -> WatchedStepper:
        """The running algorithm, once it has been told every value so far."""
        # An exception, such as Ctrl-C, ruins a running generator. So it is put back only after.
        stepper, self._stepper = self._stepper, None
        stepper = stepper or self._start()
        self._feed(stepper, len(self.values))
        self._stepper = stepper
        return stepper

    def _feed(self, stepper: WatchedStepper, end: int) -> None:
        """Tell `stepper` the values that it lacks, up to the round `end`. A failure is a NaN."""
        sign, kept = self.settings.sign, self._kept
        for number in range(self._first + stepper.rounds, end):
            if kept is not None and len(kept) == number * self.settings.d:
                kept.frombytes(self._upcoming(stepper, 1)[0].tobytes())
            value = self.values[number]
            stepper.advance(sign * value if math.isfinite(value) else math.nan)

    def _upcoming(self, stepper: WatchedStepper, most: int) -> list[Floats]:
        if stepper.arm is None:
            unspent = self.settings.rounds - self._first - stepper.rounds
            raise RuntimeError(f"the algorithm stopped with {unspent:,} rounds unspent")
        # Row by row, so that rounding doesn't depend on the batch.
        return [self.settings.domain.point(arm) for arm in stepper.upcoming(most)]

    def _start(self) -> WatchedStepper:
        """A fresh run. After a `past` it starts from that run's answer, or only plays it."""
        settings = self.settings
        if self.past is None:
            return WatchedStepper(settings.algorithm(0, settings.x0))
        answer, horizon = self.past.answer, settings.horizons(self._first)[0][1]
        if answer.status != OK or horizon >= _SHARE_WORTH_A_RESTART * (self._first + horizon):
            with suppress(ValueError):  # The rest may be too little for the method.
                return WatchedStepper(settings.algorithm(self._first, answer.x))
        return WatchedStepper(self._stay(answer, settings.rounds - self._first))

    def _stay(self, answer: Result, rounds: int) -> Plays[Result]:
        """The algorithm that spends all its rounds on `answer`."""
        if rounds:
            yield PlayEach(self.settings.domain.arm(answer.x)[None], rounds)
        return answer


def _best_of(result: Result, evaluations: list[History], settings: Settings) -> Result:
    """`result`, moved to any evaluation in the domain that is better than its own value."""
    for points, values in evaluations:
        rewards = np.where(np.isfinite(values), settings.sign * values, -np.inf)
        rewards[~settings.domain.holds(points)] = -np.inf
        held = -np.inf if result.value is None else settings.sign * result.value
        if rewards.max(initial=-np.inf) > held:
            row = rewards.argmax()
            result = replace(result, x=points[row].copy(), value=float(values[row]))
    return result
