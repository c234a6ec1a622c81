"""The formulas that the zooming Phase 2 computes as it runs [ours]."""

from cablp.theory.bounds import Formula

zoom_confidence = Formula(
    "log(2 * n2^(3 / 2) * log(2 * n2) / log(2))", "rounds", "ℓ = {}", statement="zoom", symbol="ell"
)
"""The log ℓ at which all of a run's intervals are right, but for a chance of 1 / √n₂."""

zoom_width = Formula(
    "sigma * sqrt(2 * ell / N)", "sigma rounds repeats", "Ψ = {}", statement="zoom"
)
"""Half the width of the confidence interval of an arm that has been played N times."""

zoom_curvature = Formula(
    "L2 + L / (1 + nu)", "curvature lipschitz radius", "L′₂ = {}", statement="zoom"
)
"""How sharply g can fall away from a maximum, inside the ball or along its boundary."""

cube_allowance = Formula("L2_prime * k * zeta^2 / 8", "bend k side", "b = {}", statement="zoom")
"""The most by which the centre of a cube of side ζ can be below a maximum inside it."""
