"""The whole of Phase 1, with the stated constants and with practical ones."""

from cablp.experiments._common.phase1.trials import best_steps, stated

__all__ = ["best_steps", "stated"]
