"""How far a forward difference lies from the derivative that it estimates."""

from cablp.audit.spec import Cell, Experiment, Statement, Study, WorstCase
from cablp.theory.bounds import Formula

# The string calls the argument `step` epsilon, and `c2` C2, as a config does.
bias_bound = Formula("k * C2 * epsilon / 2", "k c2 step", "|b| ≤ {}")


def _stays_in_the_ball(cell: Cell) -> None:
    if cell["step"] > cell["margin"]:
        raise ValueError(f"step must be at most margin = {cell['margin']}")


EXPERIMENT = Experiment(
    title="The bias of a forward difference",
    about="A difference of two noiseless plays is compared with the exact directional derivative.",
    statement=Statement(
        place="Taylor's bound",
        tag="ours",
        text="For unit vectors x and u, the bias b = (r(x + εu) − r(x)) / ε − ∇r(x)·u is small.",
        hypotheses=("g's second derivatives are bounded by C₂.", "ε ≤ ν."),
        aliases=("taylor",),
        formulas=(bias_bound,),
        worst_cases=(
            WorstCase(
                bound=bias_bound,
                varying={
                    "k": (1, 30),
                    "c2": (0.01, 100.0),
                    "step": (1e-3, 1.0),
                    "phase": (0.01, 4.0),
                },
                witness="witness.error",
            ),
        ),
    ),
    # Pairing gives every step the same rewards, points and directions.
    studies={"bias": Study(paired=("step",), check=_stays_in_the_ball)},
    figures={
        "error": (
            "The error of a forward difference against its step ε. Lines are medians over "
            "instances, with confidence bands; dashed lines are the median bound."
        )
    },
)
