"""Numbers as they are printed everywhere: in cards, tables, figures and the paper."""

import math
import numbers

from cablp.audit.findings import Entry, Quantity

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MISSING = "–"


def number(value: float, digits: int = 3) -> str:
    """A number as text, such as 0.123, 4,560 or 7.89×10¹². An int below 10⁶ keeps its digits."""
    if math.isnan(value):
        return MISSING
    if value < 0:
        return "−" + number(-value, digits)
    if math.isinf(value):
        return "∞"
    if value == 0 or (isinstance(value, numbers.Integral) and value < 10**6):
        return f"{int(value):,}"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -3 <= power < 6:
        return f"{float(f'{mantissa}e{power}'):,.{max(0, digits - 1 - power)}f}"
    scale = "10" + str(power).translate(SUPERSCRIPTS)
    return scale if float(mantissa) == 1 else f"{mantissa}×{scale}"


def interval(quantity: Quantity, digits: int = 3) -> str:
    """An estimate as text, such as 0.667 [0.652, 0.681]."""
    value = number(quantity.value, digits)
    if quantity.low is None or quantity.high is None:
        return value
    return f"{value} [{number(quantity.low, digits)}, {number(quantity.high, digits)}]"


def trials(count: int) -> str:
    """A count of trials in words, such as “1 trial” or “1,200 trials”."""
    return f"{count:,} trial{'s' * (count != 1)}"


def entry(value: Entry) -> str:
    """An entry of a table as text."""
    if value is None:
        return MISSING
    if isinstance(value, Quantity):
        return interval(value)
    return value if isinstance(value, str) else number(value)
