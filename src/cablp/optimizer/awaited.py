"""The arms that were asked for, and the values that have come back for them in any order."""

from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.optimizer.domain import Ball, Box, same_points


class NotAwaitedError(ValueError, RuntimeError):
    """A value was told for an arm that doesn't await one."""


class Awaited(NamedTuple):
    """It is replaced whole and never changed, so an interruption can't leave it half updated.

    Attributes:
        first, arms: The rows of `arms` are the plays from round `first` on, counted from 0.
        told: The values that have come back for some of those rounds.
        last_ask: The rounds of the last `ask`.
    """

    first: int
    arms: Floats
    told: dict[int, float]
    last_ask: tuple[int, ...]

    def told_from(self, spent: int) -> dict[int, float]:
        """The values for rounds from `spent` on. They wait for an earlier round's."""
        return {number: value for number, value in self.told.items() if number >= spent}

    def after_ask(self, spent: int, upcoming: Floats, most: int) -> "Awaited":
        """The state once the first `most` of the `upcoming` arms that lack a value are asked."""
        told, earlier = self.told_from(spent), self.arms[spent - self.first :]
        asked = tuple(n for n in range(spent, spent + len(upcoming)) if n not in told)[:most]
        upcoming = upcoming[: asked[-1] + 1 - spent]
        return Awaited(spent, earlier if len(earlier) > len(upcoming) else upcoming, told, asked)

    def after_tell(self, rounds: list[int], values: list[float]) -> "Awaited":
        """The state with these rounds' values."""
        return self._replace(told=self.told | dict(zip(rounds, values, strict=True)))

    def open_of_last_ask(self, spent: int) -> list[int]:
        """The rounds of the last `ask` that still lack a value."""
        if rounds := [n for n in self.last_ask if n >= spent and n not in self.told]:
            return rounds
        raise NotAwaitedError("call ask() before each tell()")

    def rounds_of(self, points: Floats, spent: int, domain: Ball | Box) -> list[int]:
        """For each row of `points`, a round that awaits its value."""
        by_bytes: dict[bytes, list[int]] = {}
        for number, arm in enumerate(self.arms, self.first):
            by_bytes.setdefault(arm.tobytes(), []).append(number)
        last = self.first + len(self.arms)
        # An ordered set.
        waiting = dict.fromkeys(
            n for n in range(max(spent, self.first), last) if n not in self.told
        )
        rounds = []
        for row, point in enumerate(points):
            # A point that came back through a text file may differ in its last digits.
            near = (n for n in waiting if same_points(self.arms[n - self.first], point, domain))
            exact = by_bytes.get(point.tobytes())
            found = next((n for n in exact if n in waiting) if exact else near, None)
            if found is None:
                raise NotAwaitedError(_refusal(row, len(points), spent, is_told=bool(exact)))
            rounds.append(found)
            del waiting[found]
        return rounds


def nothing_awaited(d: int) -> Awaited:
    """The state before the first `ask`."""
    return Awaited(0, np.empty((0, d)), {}, ())


def _refusal(row: int, rows: int, spent: int, *, is_told: bool) -> str:
    name = "x" if rows == 1 else f"x[{row}]"
    if is_told:
        return f"{name} has been told its value already; nothing of this tell() was recorded"
    return (
        f"{name} is not what was asked for in round {spent + 1:,} or later, or has its value "
        "already; nothing of this tell() was recorded. Call tell(values, x=arms), with arms that "
        "keep 10 digits or more. Evaluations from elsewhere go into known="
    )
