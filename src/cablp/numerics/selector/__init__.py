"""The matrix Dantzig selector (4.10): minimise ‖M‖_* subject to ‖Φ*(y − Φ(M))‖ ≤ λ."""

from cablp.numerics.selector.solve import Selector, SelectorResult, dantzig_selector

__all__ = ["Selector", "SelectorResult", "dantzig_selector"]
