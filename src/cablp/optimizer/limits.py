"""What a run refuses: values that aren't numbers, and sizes that the machine can't hold."""

import math
import os
from collections.abc import Iterable, Mapping, Set

import numpy as np

from cablp.numerics.ucb.index import check_magnitude
from cablp.validation import real_number


def one_value(name: str, value: object, may_fail: bool = False) -> float:
    """`value` as a float, which is finite unless it `may_fail`. It may be an array's only entry."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.flat[0]
    if isinstance(value, float | np.floating) and not math.isfinite(value):
        if may_fail:
            return float(value)
        raise ValueError(
            f'{name} must be a finite number, not {value}. With failed="avoid", such a value '
            "spends its round and steers the search away"
        )
    if value is None and may_fail:
        raise TypeError(
            f"{name} must be a number, not None; give NaN for an evaluation that failed"
        )
    return check_magnitude(name, real_number(name, value))


def told_values(told: object, count: int, may_fail: bool, name: str = "value") -> list[float]:
    """What `tell` was given, as `count` floats. A single one needs no list around it."""
    single = isinstance(told, str | bytes | Mapping | Set) or getattr(told, "ndim", 1) == 0
    items = list(told) if isinstance(told, Iterable) and not single else [told]
    if len(items) != count:
        raise ValueError(f"give one value for each arm asked for: {count}, not {len(items)}")
    return [one_value(name, item, may_fail) for item in items]


def check_fits(numbers: int, what: str, remedy: str) -> None:
    """Raise a ValueError unless this many floats fit in memory."""
    size = 8 * numbers
    try:
        if os.name == "posix" and size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
            raise MemoryError
        np.empty(numbers)  # It touches no page, but meets any limit on the process.
    except MemoryError:
        message = f"{what} would take {size / 1e9:,.1f} GB, and can't fit in memory; {remedy}"
        raise ValueError(message) from None
