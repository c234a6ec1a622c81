"""All that an algorithm is told."""

from dataclasses import dataclass

from cablp.validation import dimensions, real_number, whole_number

DEFAULT_MARGIN = 0.2
LARGEST_BUDGET = 10**15


@dataclass(frozen=True)
class Problem:
    """Spend `budget` rounds in the d-dimensional ball of radius 1 + `margin` (the paper's ν).

    `sigma` is the noise's standard deviation, or None if it is unknown.
    """

    d: int
    k: int
    budget: int
    sigma: float | None
    margin: float = DEFAULT_MARGIN

    def __post_init__(self) -> None:
        d, k = dimensions(self.d, self.k)
        checked = {
            "d": d,
            "k": k,
            "budget": whole_number("budget", self.budget, maximum=LARGEST_BUDGET),
            "sigma": None if self.sigma is None else real_number("sigma", self.sigma, minimum=0),
            "margin": real_number("margin", self.margin, positive=True),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def radius(self) -> float:
        return 1 + self.margin

    @property
    def known_sigma(self) -> float:
        """σ, for a step that can't do without it."""
        if self.sigma is None:
            raise ValueError("sigma must be given here, or be estimated first")
        return self.sigma
