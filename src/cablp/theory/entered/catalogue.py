"""Every formula that a config can enter, in the published paper's order, and where it is used."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from cablp.audit.errors import UserError
from cablp.theory.bounds import Formula
from cablp.theory.notation import every_formula

Way = Literal["larger", "smaller", "neither"]


class Place(NamedTuple):
    """Where an entered formula stands in for ours. Lists are words, and * matches any ending.

    Attributes:
        symbols: Those that it may use: all that its runs have by the time it is needed.
        weaker: Whether a larger or a smaller value claims less, for each value that it has.
        tests: From each audit that uses it to the checks that test it there. Only those can make
            it `violated`.
        kind: A "size" or a "count" can't be negative, and a count is rounded up.
        sets: The studies whose trials it changes.
        power: The checks whose headroom is the factor by which it could be wrong.
        averaged: If it is entered without N, its σ stands for σ / √N, as Proposition 1 has it.
        note: What a reader must know about how the runs use it.
    """

    symbols: str
    weaker: Way | tuple[Way, Way]
    tests: Mapping[str, str]
    kind: Literal["value", "size", "count", "success", "failure", "exponent"] = "value"
    sets: str = ""
    power: str = ""
    averaged: bool = False
    note: str = ""


_CONSTANTS = "d k sigma C2 alpha delta rho gamma p C0"
_PLAN = f"{_CONSTANTS} nu m_X m_Phi m f a1 b1"
_STATED_RUN = f"{_PLAN} N epsilon q u c"
_SELECTOR = "d k sigma nu C2 m_X m_Phi m N epsilon delta"
_SIZES = "d k m_X m_Phi m"

_OWN_SCHEDULE = "regret.own_schedule"
_PHASE1 = f"subspace.stated subspace.compressive averaging.stated mismatch.stated {_OWN_SCHEDULE}"
_LAMBDA = f"dantzig.promised dantzig.certified dantzig.noise_axes dantzig.taylor_axes {_PHASE1}"
_LATTICE = "grid_bandit.* regret.*"

_ISOMETRY = {"rip": "probability_*", "dantzig": "", "averaging": "", "regret": ""}
_PROMISED = {"subspace": "", "averaging": "", "mismatch": ""}
_LEMMA_2 = {"dantzig": "as_stated* stated_level*"}
_COVERED = {"dantzig": "as_stated* stated_level* covers_noise*"}
_LEMMA_3 = {"subspace": "bound* sure_part compressive"}
# A parameter of Phase 1 is judged by the conclusion of each statement whose runs it sets.
_PLANNED = _LEMMA_3 | {"averaging": "enough*", "mismatch": "bound*", "regret": "own_schedule*"}
_LIMIT = "It only decides which runs meet the hypotheses."
_FIRST_TERM = {"regret": "first_term"}
_NO_CONSTANT = "Its O(·) has no constant, so only its exponents are judged, against Phase 1's n₁."

PLACES = {
    "longest_step": Place(
        "d k nu m_X m_Phi", "smaller", _PLANNED | {"measurement": "stays_in_ball"}, "size",
        sets=_PHASE1, power="stays_in_ball",
    ),
    "taylor_bound": Place(
        f"{_SIZES} C2 epsilon", "larger",
        {"measurement": "taylor_bound* search_*"},
        power="taylor_bound search_*",
    ),
    "noise_covariance": Place(
        f"{_SIZES} sigma nu N epsilon", "neither",
        {"measurement": "noise_variance* noise_covariance*"}, averaged=True,
    ),
    "concentration_rate": Place("delta", "smaller", _ISOMETRY, sets=_OWN_SCHEDULE),
    "covering_rate": Place("delta", "larger", _ISOMETRY, sets=_OWN_SCHEDULE),
    "rip_probability": Place(
        f"{_SIZES} delta q u", "smaller", {"rip": "probability_*", "dantzig": "", "averaging": ""},
        "success", note="The runs have the m_Φ that our own q and u ask for.",
    ),
    "projection_bound": Place(
        "d k nu C2 E", "larger", {"projection": "bound_* search_*"}, power="bound_* search_*"
    ),
    "largest_delta": Place("", "smaller", _PROMISED | {"dantzig": ""}, note=_LIMIT),
    "least_gamma": Place("", "larger", _PROMISED | {"dantzig": ""}, note=_LIMIT),
    "longer_side": Place("d m_X", "neither", _PLANNED | _LEMMA_2, "size", sets=_LAMBDA),
    "curvature_constant": Place(
        "d k sigma C2 delta gamma", "larger", _PLANNED | _LEMMA_2, "size", sets=_LAMBDA
    ),
    "noise_constant": Place(
        "d k sigma C2 delta gamma", "larger", _PLANNED | _LEMMA_2, "size", sets=_LAMBDA,
        note="It changes our λ, D and N, but none of them that is entered too.",
    ),
    "stated_lambda": Place(
        f"{_SELECTOR} gamma a1", "larger", _PLANNED | _LEMMA_2, "size",
        sets=_LAMBDA, power="covers_noise", averaged=True,
    ),
    "recovery_constant": Place("delta", "larger", _PLANNED | _LEMMA_2, "size", sets=_PHASE1),
    "recovery_bound": Place(
        f"{_SELECTOR} lambda C0", "larger", _LEMMA_2, power="as_stated stated_level"
    ),
    "covering_exponent": Place("gamma", "smaller", _PROMISED | _COVERED),
    "uncovered_noise_probability": Place(
        f"{_SELECTOR} gamma c", "larger", _PROMISED | _COVERED, "failure"
    ),
    "recovery_probability": Place(
        f"{_SELECTOR} gamma p q u c", "smaller", {"dantzig": "as_stated*"}, "success"
    ),
    "signal_constant": Place(_CONSTANTS, "smaller", _PLANNED, "size", sets=_PHASE1),
    "discriminant": Place(
        f"{_PLAN} N", "smaller", _PLANNED, sets=_PHASE1, averaged=True
    ),
    "step_window": Place(
        f"{_PLAN} N D", ("larger", "smaller"), _PLANNED, sets=_PHASE1, averaged=True,
        note="The runs take the ε in the middle of the window.",
    ),
    "subspace_bound": Place(
        _STATED_RUN, "larger", _LEMMA_3 | {"averaging": ""}, power="bound sure_part"
    ),
    "ill_conditioned_probability": Place(
        "d k C2 alpha m_X m rho p", "larger", _PROMISED | {"subspace": "chernoff* bound*"},
        "failure",
    ),
    "least_singular_value": Place(
        "d k C2 alpha m_X m rho p", "smaller", {"subspace": "chernoff*"}, power="chernoff"
    ),
    "perturbation_bound": Place(
        f"{_STATED_RUN} X_error sigma_k", "larger", {"subspace": "perturbation* search_*"},
        power="perturbation search_*",
    ),
    "stated_centres": Place(
        f"{_CONSTANTS} nu", "larger", _PLANNED, "count", sets=_PHASE1,
        note="Only Theorem 1's runs use it whole. The others cap m_X, and are then promised less.",
    ),
    "stated_directions": Place(
        f"{_CONSTANTS} nu m_X m q u", "larger", {"averaging": "", "regret": "own_schedule*"},
        "count", sets=_OWN_SCHEDULE,
        note="Only Theorem 1's runs use it. The others compute δ for a smaller design.",
    ),
    "least_repeats": Place(
        _PLAN, "larger", _PLANNED | {"averaging": "enough* needed*"}, "size",
        sets=_PHASE1, power="needed", note="The runs take the first whole N above it.",
    ),
    "phase1_bound": Place(
        f"{_STATED_RUN} n1", "larger", {"averaging": "phase1_regret*"}, power="phase1_regret"
    ),
    "grid_resolution": Place(
        "k n n2 sigma", "neither", {"grid_bandit": "worst_k* rate_*", "regret": "worst_k*"},
        "count", sets=_LATTICE,
    ),
    "grid_rate": Place("k", ("larger", "larger"), {"grid_bandit": "worst_k* rate_*"}, "exponent"),
    "mismatch_bound": Place(
        _STATED_RUN, "larger", {"mismatch": "bound* search_*"}, power="bound search_*"
    ),
    "conditioning_exponent": Place(
        "", "neither", {"conditioning": "rate rate_quadratic"}, "exponent"
    ),
    "theorem_accuracy": Place(
        "d k n sigma nu C2", "neither", {"regret": "own_schedule*"}, "size", sets=_OWN_SCHEDULE
    ),
    "phase1_factor": Place("d k n sigma alpha p", "larger", _FIRST_TERM, note=_NO_CONSTANT),
    "phase1_growth": Place("k", "larger", _FIRST_TERM, "exponent", note=_NO_CONSTANT),
    "phase2_rate": Place("k", ("larger", "larger"), {"regret": "worst_k* rate_k*"}, "exponent"),
    "least_rate": Place(
        "k", "smaller", {"lower_bound": "near_known_ucb*"}, "exponent",
        note="No run can prove a lower bound. The check asks whether the paper's Phase 2 meets it.",
    ),
    "conjectured_rate": Place("k", ("larger", "larger"), {"conjecture": "moss_log*"}, "exponent"),
}  # fmt: skip

# Ours, and those that extensions have offered.
ENTERABLE = ChainMap[str, Place]({}, PLACES)
FORMULAS = ChainMap[str, Formula[Any]]({}, every_formula())


def offer(experiment: str, formulas: Iterable[Formula[Any]]) -> None:
    """Let a config enter these formulas of an extension's statement. All its checks test them."""
    for formula in formulas:
        name, way = formula.name, "≤ {}" in formula.template
        if not (formula.template.count("{}") == 1 and isinstance(formula.text, str)):
            continue
        if FORMULAS.setdefault(name, formula).file != formula.file:
            raise UserError(f"{experiment}: another formula has the name {name}; rename yours.")
        symbols = " ".join(formula.symbols).replace("(1 + nu)", "nu")
        place = ENTERABLE.get(name, Place(symbols, "larger" if way else "neither", {}, power="*"))
        ENTERABLE[name] = place._replace(tests={**place.tests, experiment: "*"})
