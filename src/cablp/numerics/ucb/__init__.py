"""Upper-confidence-bound play on finitely many arms."""

from cablp.numerics.ucb.simulate import UcbRun, simulate_ucb

__all__ = ["UcbRun", "simulate_ucb"]
