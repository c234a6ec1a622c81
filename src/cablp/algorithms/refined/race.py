"""Climbers from several peaks compete for the lead."""

import math

from cablp.algorithms.refined.climber import DROP, Climber, step_rounds
from cablp.algorithms.refined.ledger import Ledger
from cablp.requests import Plays

_STEPS_A_LEVEL = 6
_GROWTH = 3
_CONFIDENCE = 3.0


def first_repeats(ledger: Ledger, contrast: float) -> int:
    """The repeats at which a stencil covers only the top third of a peak of this height."""
    return ledger.repeats_to_see(contrast / (3 * DROP), ledger.problem.budget)


def race(
    ledger: Ledger, climbers: list[Climber], contrast: float, rounds: int
) -> Plays[list[Climber]]:
    """Climb for at most `rounds`, with ever more repeats. Returns those left, best first."""
    end = ledger.spent + rounds
    cost = step_rounds(len(climbers[0].basis))
    needed = first_repeats(ledger, contrast)
    climbers = climbers[: max(2, rounds // (4 * cost * needed))]
    most = max(1, rounds // (_STEPS_A_LEVEL * cost * len(climbers)))
    repeats = min(max(needed, climbers[0].repeats), most)
    while ledger.spent + cost * repeats * len(climbers) <= end:
        moving = climbers
        for _ in range(_STEPS_A_LEVEL):
            if ledger.spent + cost * repeats * len(moving) > end:
                break
            for climber in moving:
                yield from climber.step(ledger, repeats)
            moving = [climber for climber in moving if not climber.calm]
        climbers = _contenders(climbers)
        affordable = (end - ledger.spent) // (cost * len(climbers))
        if affordable >= 2 * _GROWTH * repeats:
            repeats *= _GROWTH
        elif not moving:
            repeats = max(repeats, affordable)
    return climbers


def _contenders(climbers: list[Climber]) -> list[Climber]:
    """Best first, without those who share a peak with a better one or are clearly lower."""
    best, *others = sorted(climbers, key=lambda climber: -climber.value)
    kept = [best]
    for climber in others:
        doubt = _CONFIDENCE * math.hypot(best.error, climber.error)
        if climber.value + doubt >= best.value and not any(c.covers(climber) for c in kept):
            kept.append(climber)
    return kept
