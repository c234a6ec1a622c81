"""The loss in a tilted subspace."""

from cablp.experiments._common.losses.trials import linear, tilted

__all__ = ["linear", "tilted"]
