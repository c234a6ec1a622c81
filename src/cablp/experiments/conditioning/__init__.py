"""Proposition 3: the conditioning α falls as 1/d.

α is estimated by Monte Carlo for the same g in more and more dimensions: for random quadratics,
bumps and logistic curves, and for four polynomials at the edge of the hypotheses. No bandit is run.
"""

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.theory.bounds.conditioning import conditioning_exponent, quadratic_remainder
from cablp.theory.notation import show


def _check(cell: Cell) -> None:
    if cell["d"] < 2:
        raise ValueError("d must be at least 2")
    if not 1000 <= cell["samples"] <= 1e6:
        raise ValueError("samples must be from 1,000 to 1e6")


# These columns describe g, and measure nothing.
_CONSTANTS = ("quadratic", "lipschitz")

EXPERIMENT = Experiment(
    title="Conditioning falls as 1/d",
    about=(
        "α is estimated by Monte Carlo for one g in more and more dimensions, and compared with "
        "the closed form for a quadratic g. Some g are built to miss the hypotheses."
    ),
    statement=Statement(
        place="Proposition 3",
        tag="restated",
        text=(
            f"{show(conditioning_exponent)} for fixed k, where α is the k-th eigenvalue of "
            "E[∇r(x) ∇r(x)ᵀ] for x uniform on the unit sphere. The rate is in the prose, the "
            "first condition is restated, and the second is ours."
        ),
        hypotheses=("∇²g is Lipschitz near 0, and ∇²g(0) has full rank.", "k ≥ 2, or ∇g(0) = 0."),
        aliases=("proposition3",),
    ),
    opening=Opening(
        claim=(
            "α says how well the gradients at random points of the unit sphere show the weakest "
            "of the k directions. For a fixed g whose Hessian at 0 has full rank, it falls in "
            "proportion to 1/d. The second formula is our explicit bound, which implies that. "
            "There α_g is the α of g's quadratic part, and L₃ bounds how fast the Hessian changes."
        ),
        formulas=(conditioning_exponent, quadratic_remainder),
        runs=(
            Runs(
                "families",
                "*",
                "α is estimated by Monte Carlo, for the same g in more and more dimensions. "
                "Nothing is played.",
            ),
        ),
        figure=(
            "Panel (a) has α against d. Panel (b) shows that the rate can fail without the "
            "hypotheses."
        ),
    ),
    studies={
        "families": Study(
            paired=("d",),
            unverified=_CONSTANTS,
            keep=lambda cell: cell["fault"] == "none" or cell["k"] > 1,
            check=_check,
        ),
        "edge_cases": Study(paired=("d",), unverified=("k", *_CONSTANTS), check=_check),
    },
    figures={
        "alpha": (
            "The conditioning α against the dimension d. (a) Reward families that meet the "
            "hypotheses, pooled over k, with the closed form for quadratics. (b) "
            "Sums of powers at the edge of the hypotheses. Only y²/2 meets them: y + y²/2 has "
            "k = 1 and a slope at 0, and the other two have a singular Hessian at 0. Lines are "
            "medians of Monte Carlo estimates, with bootstrap confidence bands. No bandit is run."
        )
    },
)
