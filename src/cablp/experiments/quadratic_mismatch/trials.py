"""The loss in tilted subspaces and in estimated ones."""

from cablp.experiments._common.losses.trials import linear, tilted
from cablp.experiments._common.phase1.trials import best_steps

__all__ = ["best_steps", "linear", "tilted"]
