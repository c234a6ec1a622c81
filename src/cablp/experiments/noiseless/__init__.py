"""Without noise, is the refined method as accurate as the usual solvers? No statement is at stake.

It races COBYQA, L-BFGS-B, pycma and OnePlusOne in a box, on rugged and ill-conditioned ridges and
on three engineering formulas among idle inputs. The first two restart whenever they stop.
COBYQA's own work makes this slow, so it runs only on demand.
"""

from cablp.audit.spec import Cell, Experiment, Study


def _check_sizes(cell: Cell) -> None:
    if not 10 <= cell["d"] <= 1000:
        raise ValueError("d must be from 10 to 1,000")
    if not 2 <= cell["plays_per_input"] <= 1000:
        raise ValueError("plays_per_input must be from 2 to 1,000")


# One run's path can turn on rounding, so only what is made from many is verified.
_RIDGES = Study(
    function="trials.ridges",
    paired=("plays_per_input",),
    check=_check_sizes,
    unverified=("reached", "sine"),
)

EXPERIMENT = Experiment(
    title="Without noise, against the usual solvers",
    about="The refined method beside COBYQA, L-BFGS-B, pycma and OnePlusOne, on functions without "
    "noise in a box, with 10 to 50 plays for each input. Only the refined method is told k. Its "
    "constants were chosen on other instances, which included some of the same formulas.",
    studies={
        "ridges": _RIDGES,
        "wide": _RIDGES,
        "engineering": Study(check=_check_sizes, unverified=("plays", "degrees")),
    },
    figures={
        "targets": "The share of 21 accuracy targets, from 100 down to 10⁻⁸, that a run reached on "
        "nevergrad's functions in a random subspace. Marks are means over instances, sizes and "
        "budgets, with confidence intervals. Further right is better."
    },
    on_demand=True,
)
