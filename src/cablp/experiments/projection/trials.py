"""The loss in a tilted subspace."""

from cablp.experiments._common.losses.trials import tilted

__all__ = ["tilted"]
