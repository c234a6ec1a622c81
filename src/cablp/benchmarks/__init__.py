"""Speed measurements. Each module defines `measure()`, which returns rows."""

import resource
import sys


def peak_memory_bytes() -> int:
    """The most that this process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
