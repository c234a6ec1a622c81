"""Every method on the same instances, budgets and domain."""

from cablp.audit.spec import Cell, Experiment, Study
from cablp.experiments._common.races.studies import MOST_GRID_DIMENSIONS, check_race

STUDIES = ("compare", "small")


def _affordable(cell: Cell) -> bool:
    if cell["method"] == "full_grid" and cell["d"] > MOST_GRID_DIMENSIONS:
        return False
    return bool(cell["n"] <= cell.get(f"{cell['method']}_horizon", cell["n"]))


_RACES = Study(
    function="trials.compare",
    paired=("n", "cma_es_horizon", "hct_horizon"),
    # Its mean is ruled by the rare run that ends on a wrong peak.
    unverified=("final_regret",),
    keep=_affordable,
    check=check_race,
)

_HOW = (
    "Each point is a separate run that knows its budget n. Points are medians over instances that "
    "all methods share, and bars are bootstrap intervals. Rivals have their tuned defaults and "
    "the grid bandits run UCB-1; the oracle knows A. The full grid runs only where d is small, "
    "and the legend gives the last budget of any method that costs too much to go on."
)

EXPERIMENT = Experiment(
    title="Against rivals",
    about="The refined and the original algorithm beside local searches, a tree search, grids "
    "and an oracle, on the same instances.",
    studies=dict.fromkeys(STUDIES, _RACES),
    figures={
        "cumulative": f"Cumulative regret against the budget. {_HOW}",
        "recommended": f"The recommended arm's regret against the budget. {_HOW} A value too "
        "small for the axis is drawn at its foot.",
    },
)
