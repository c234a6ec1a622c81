"""Every formula of the theory, each written once: as a string, in the syntax of a config.

That string is what is computed, what the cards, docs/formulas.md and the paper print, and what a
config can replace. The string statement under a formula describes it.

The files `*_parameters.py` set what is simulated. The others, one for each statement, only
judge trials, so correcting a bound judges the stored trials again without simulating.
"""

import inspect
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from cablp.theory.arithmetic import Tree, parse
from cablp.theory.bounds.stand_ins import RUN, STAND_INS

if TYPE_CHECKING:
    import typing_extensions

    Value = typing_extensions.TypeVar("Value", default=float)
else:
    Value = TypeVar("Value")
Tag = Literal["text", "restated", "ours"]
# The exponents of the rounds and of their logarithm.
Rate = tuple[float, float]

# From an argument's name in code to its symbol in a string. Any other name is its own symbol.
TYPED = {
    "accuracy": "f", "allowance": "b", "arms": "K", "balance": "beta", "bend": "L2_prime",
    "budget": "n", "burn_in": "U0", "c2": "C2", "cap": "n_cap", "centres": "m_j", "columns": "m_Z",
    "cubes": "K_c", "curvature": "L2", "decay": "Q", "deviation": "t", "edge": "tau", "error": "E",
    "excess": "Delta_X", "factor": "xi", "failure": "p", "first_allowance": "b_max", "gap": "Delta",
    "hardness": "kappa", "height": "h", "hessian_lipschitz": "L3", "kth_singular_value": "sigma_k",
    "lam": "lambda", "largest": "B", "length": "epsilon_j", "lipschitz": "L",
    "log_n_over_n": "(log(n) / n)", "longest": "n_max", "margin": "nu", "matrix_error": "X_error",
    "missed": "Delta_cap", "n_centres": "m_X", "n_directions": "m_Phi", "pairs": "T",
    "phase1_rounds": "n1", "places": "K_h", "price": "P", "radius": "(1 + nu)", "rank": "k",
    "relative": "Lambda", "repeats": "N", "resolution": "M", "risk": "p_j", "rounds": "n2",
    "scale": "j", "share": "psi_j", "side": "zeta", "sine": "s", "smoothed_alpha": "alpha_j",
    "spread": "v", "step": "epsilon", "strength": "sigma_Z", "weight": "omega_j", "s": "constants",
}  # fmt: skip
# The argument `s` is a `ProofConstants`, and brings these.
_CONSTANTS = ("d", "k", "alpha", "c2", "sigma", "delta", "rho", "gamma", "failure")


class Formula(Generic[Value]):
    """A formula, which is called like a function. Assign it to a name at the top of a module.

    Args:
        text: The arithmetic, in the symbols of its arguments. It may name the formulas of its own
            file and of `uses`, and needs to give their arguments only if they have other symbols.
            What isn't arithmetic on numbers is given as a function instead.
        arguments: Their names in code, in order, with spaces between.
        template: How it is printed, with each value in place of a pair of braces. Without one, it
            is only a part of other formulas.
        place: Where it stands in the published paper.
        tag: "text" if it is in the paper's prose, "restated" if we derived it again, or "ours".
        statement: The experiment that it belongs to, if that isn't the name of its file.
        symbol: What other formulas write and print for it, such as "C0" or "q(delta)". Without
            one, they write its name, and print it in full.
        uses: The formulas of other files that it names.
        only_if: Is given the arguments first. If it returns False, the formula's value is None.
    """

    def __init__(
        self,
        text: str | Callable[..., Any],
        arguments: str,
        template: str = "",
        place: str = "not in the paper",
        tag: Tag = "ours",
        *,
        statement: str = "",
        symbol: str = "",
        uses: Sequence["Formula[Any]"] = (),
        only_if: Callable[..., bool] | None = None,
    ) -> None:
        caller = sys._getframe(1)
        self.__module__ = caller.f_globals["__name__"]
        self.file, self.line = caller.f_code.co_filename, caller.f_lineno
        self.text, self.template, self.place, self.tag = text, template, place, tag
        self.statement = statement or self.__module__.rpartition(".")[2]
        self.arguments = arguments.split()
        self.symbols = [TYPED.get(name, name) for name in self.arguments]
        self.symbol, self.is_function = symbol, symbol.find("(") > 0
        self._uses, self._only_if = uses, only_if

    def __call__(self, *arguments: Any, **named: Any) -> Value:
        """Its value, or that of the formula that a config has entered in its place."""
        value: Value
        if stand_in := STAND_INS.get().get(self):
            value = stand_in(self.__signature__.bind(*arguments, **named).arguments, RUN.get())
        else:
            value = self._function(*arguments, **named)
        return value

    def __reduce__(self) -> str:
        """Like a function, it is copied and pickled by its name."""
        return self.name

    @cached_property
    def __signature__(self) -> inspect.Signature:
        return inspect.signature(self._function)

    @cached_property
    def name(self) -> str:
        """The name that its module gives it."""
        return next(
            name for name, formula in formulas_of(self.__module__).items() if formula is self
        )

    @property
    def written(self) -> str:
        """The word for it in another formula's string."""
        return self.symbol.partition("(")[0] if self.is_function else self.symbol or self.name

    @cached_property
    def tree(self) -> Tree:
        """Its string, parsed."""
        assert isinstance(self.text, str), f"{self.name} has no string"
        others = {f.written: f for f in (*formulas_of(self.__module__).values(), *self._uses)}
        try:
            return parse(self.text, [*self._variables, *others], others)
        except ValueError as error:
            raise SyntaxError(f"{self.name}: {error}", (self.file, self.line, 1, None)) from None

    @cached_property
    def _variables(self) -> dict[str, str]:
        """The Python code for each symbol's value."""
        held = {TYPED.get(name, name): f"s.{name}" for name in _CONSTANTS if "s" in self.arguments}
        return {"pi": "pi"} | held | dict(zip(self.symbols, self.arguments, strict=True))

    @cached_property
    def _function(self) -> Callable[..., Any]:
        """The tree compiled to Python, so that it is quick, and whole numbers stay exact."""
        if callable(self.text):
            return self.text
        names = vars(math) | {"exp": exp, "only_if": self._only_if}
        arguments, code = ", ".join(self.arguments), _python(self.tree, self._variables, names)
        if self._only_if:
            code = f"{code} if only_if({arguments}) else None"
        function: Callable[..., Any] = eval(f"lambda {arguments}: {code}", names)
        function.__qualname__ = self.name
        return function


def _python(tree: Tree, variables: Mapping[str, str], names: dict[str, Any]) -> str:
    """The tree as Python code. The formulas that it calls are added to `names`."""
    if not isinstance(tree, tuple):
        return variables[tree] if isinstance(tree, str) else repr(tree)
    head, *operands = tree
    if isinstance(head, Formula):
        names[head.name] = head
        operands, head = operands or head.symbols, head.name
    codes = [_python(operand, variables, names) for operand in operands]
    if head == "^":
        # `pow` refuses the root of a negative number, which ** would make complex.
        head = "**" if isinstance(operands[1], int) else "pow"
    return f"{head}({', '.join(codes)})" if head.isidentifier() else f"({head.join(codes)})"


def formulas_of(module: str) -> dict[str, Formula[Any]]:
    """The formulas that an imported module declares, by name."""
    values = vars(sys.modules[module]).items()
    return {name: f for name, f in values if isinstance(f, Formula) and f.__module__ == module}


def exp(power: float) -> float:
    """e to this power, capped at e⁷⁰⁰ so that a vacuous bound on a chance doesn't overflow."""
    return math.exp(min(power, 700))


def in_logarithms(power_law: Callable[[float], float], log_x: float) -> float:
    """log(power_law(x)) from log x, for a function c xᵖ and an x that may be beyond float64."""
    factor = power_law(1.0)
    if not 0 < factor < math.inf:
        return math.inf if factor else -math.inf
    return math.log(factor) + math.log2(power_law(2.0) / factor) * log_x
