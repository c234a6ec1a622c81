"""Theorem 6: the regret that no algorithm can avoid on the paper's own class [ours].

Its explicit form is `cablp.theory.bounds.lower_bound.needle_regret`.
"""

from cablp.theory.bounds import Formula

least_smooth_rate = Formula("(k + 2) / (k + 4)", "k", "E[R] = Ω(n^({}))")
"""The rate that no algorithm can beat on all C² rewards with α > 0, even if it is told A."""

ring_alpha = Formula("36 * max(1 - 4 * (k + 2) / (d + 2), 0)^4 / d", "k d", "α ≥ {}")
"""A lower bound on the α of the hard rewards, whatever their bump. It nears L₂²/d as d grows."""
