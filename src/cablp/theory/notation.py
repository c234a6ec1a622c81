"""Prints a formula from its string, so that what is shown is what is computed.

The formulas that it names are written out, and whole-number factors are multiplied together.
Nothing else is simplified or reordered, as a computer algebra system would do.
"""

import ast
import math
import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import MappingProxyType
from typing import Any

from cablp.audit.formatting import SUPERSCRIPTS
from cablp.theory import bounds
from cablp.theory.arithmetic import Tree, values_in
from cablp.theory.bounds import TYPED, Formula, formulas_of

# From a symbol as it is typed to the paper's sign for it, where they differ.
SHOWN = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "eta": "η", "kappa": "κ",
    "lambda": "λ", "nu": "ν", "xi": "ξ", "pi": "π", "rho": "ρ", "sigma": "σ", "tau": "τ",
    "chi": "χ", "Delta": "Δ", "Lambda": "Λ", "ell": "ℓ", "C0": "C₀", "C2": "C₂", "U0": "U₀",
    "a1": "a₁", "b1": "b₁", "n1": "n₁", "n2": "n₂", "omega_j": "ω_j", "alpha_j": "α_j",
    "m_Phi": "m_Φ", "sigma_k": "σ_k(X)", "sigma_Z": "σ_k(Z)", "X_error": "‖X̂_k − X‖_F",
    "zeta": "ζ", "Xi": "Ξ", "L2": "L₂", "L2_prime": "L′₂", "L3": "L₃", "epsilon_j": "ε_j",
    "psi_j": "ψ_j", "Delta_cap": "Δ_cap", "Delta_X": "Δ_X", "(1 + nu)": "(1+ν)",
    "(log(n) / n)": "(log n / n)", "(n2 / log(n2))": "(n₂ / log n₂)",
    "(1 - sqrt(1 - s^2))": "(1 − √(1 − s²))",
}  # fmt: skip
_Trees = Mapping[str, Tree]
_NONE: _Trees = MappingProxyType({})


def sign_of(name: str) -> str:
    """The paper's sign for an argument's name in code, such as "C₂" for `c2`."""
    symbol = TYPED.get(name, name)
    return SHOWN.get(symbol, symbol)


@cache
def every_formula() -> dict[str, Formula[Any]]:
    """Each formula of `cablp.theory.bounds` that has a template, by its name."""
    files = pkgutil.iter_modules(bounds.__path__, f"{bounds.__name__}.")
    declared = (formulas_of(import_module(file.name).__name__) for file in files)
    return {name: f for formulas in declared for name, f in formulas.items() if f.template}


def description(formula: Formula[Any]) -> str:
    """The first paragraph of the string statement under the formula, on one line."""
    for statement, following in pairwise(ast.parse(Path(formula.file).read_bytes()).body):
        match following:
            case ast.Expr(ast.Constant(str(text))) if statement.lineno == formula.line:
                return " ".join(text.partition("\n\n")[0].split())
    return ""


def show(formula: Formula[Any], entered: _Trees = _NONE) -> str:
    """The whole formula in plain text, such as "E ≤ 2 f / (1−f)".

    `entered` has the trees of any formulas that stand in for ours, by name.
    """
    if "{}" not in formula.template:
        return formula.template
    tree = _written_out(entered.get(formula.name, formula.tree), {}, entered)
    return formula.template.format(*map(_Printer(typed=False).text, values_in(tree)))


def as_typed(formula: Formula[Any], entered: _Trees = _NONE) -> str:
    """The formula's string with only the paper's symbols, as a config would enter it."""
    tree = _written_out(entered.get(formula.name, formula.tree), {}, entered)
    return ", ".join(map(_Printer(typed=True).text, values_in(tree)))


def _written_out(tree: Tree, given: _Trees, entered: _Trees) -> Tree:
    """The tree with `given` in place of their symbols, and each formula as its symbol or tree."""
    if not isinstance(tree, tuple):
        return given.get(tree, tree) if isinstance(tree, str) else tree
    head, operands = tree[0], [_written_out(operand, given, entered) for operand in tree[1:]]
    if not isinstance(head, Formula):
        return (head, *operands)
    if head.symbol:
        return (head.written, *operands) if head.is_function else head.symbol
    arguments = dict(zip(head.symbols, operands, strict=True)) if operands else given
    return _written_out(entered.get(head.name, head.tree), arguments, entered)


class _Printer:
    """Turns a tree into text: in the paper's signs, or `typed`, as in a config."""

    def __init__(self, *, typed: bool) -> None:
        self.typed = typed
        self.minus, self.times = ("-", " * ") if typed else ("−", " ")

    def text(self, tree: Tree) -> str:
        """The tree as text, with no brackets around the whole."""
        if isinstance(tree, str):
            return tree if self.typed else SHOWN.get(tree, tree)
        if not isinstance(tree, tuple):
            return self._number(tree)
        match tree:
            case ("+", left, right):
                return self._sum(self.text(left), "+", self.text(right))
            case ("-", left, right):
                return self._sum(self.text(left), self.minus, self._term(right))
            case ("^", base, power):
                return self._power(base, power)
            case ("*" | "/", _, _):
                return self._fraction(tree)
        return self._call(self.text(tree[0]), ", ".join(map(self.text, tree[1:])))

    def _number(self, number: float) -> str:
        digits, _, power = f"{number:.15g}".partition("e")
        if power and not self.typed:
            scale = "10" + str(int(power)).translate(SUPERSCRIPTS)
            return scale if digits == "1" else f"({digits}×{scale})".replace("-", "−")
        return f"{number:.15g}".replace("-", self.minus)

    def _call(self, function: str, inside: str) -> str:
        if function == "sqrt" and not self.typed:
            return f"√({inside})" if set(" (⌈√+−") & set(inside) else f"√{inside}"
        return f"⌈{inside}⌉" if function == "ceil" and not self.typed else f"{function}({inside})"

    def _sum(self, first: str, sign: str, last: str) -> str:
        short = len(first) == len(last) == 1 and not self.typed
        return ("" if short else " ").join([first, sign, last])

    def _power(self, base: Tree, power: Tree) -> str:
        raised = self.text(base)
        if _is_one_of(base, "+", "-", "*", "/", "^") or raised.startswith("√"):
            raised = f"({raised})"
        if isinstance(power, int):
            return raised + (f"^{power}" if self.typed else str(power).translate(SUPERSCRIPTS))
        return f"{raised}^({self.text(power)})"

    def _term(self, tree: Tree) -> str:
        text = self.text(tree)
        return f"({text})" if _is_one_of(tree, "+", "-") or text.startswith(self.minus) else text

    def _fraction(self, tree: Tree) -> str:
        """A product, as one numerator over one denominator, each with its number in front."""
        numbers: dict[bool, Any] = {True: 1, False: 1}
        others: dict[bool, list[str]] = {True: [], False: []}
        for factor, above in _factors(tree):
            if isinstance(factor, int | float):
                numbers[above] *= factor
            else:
                others[above].append(self._term(factor))
        if all(isinstance(number, int) for number in numbers.values()):
            common = math.gcd(*numbers.values()) or 1
            numbers = {above: number // common for above, number in numbers.items()}
        top, bottom = (
            [self._number(abs(numbers[above]))] * (abs(numbers[above]) != 1) + others[above]
            for above in (True, False)
        )
        sign = self.minus if numbers[True] * numbers[False] < 0 else ""
        text = sign + (self.times.join(top) or "1")
        if not bottom:
            return text
        return (
            f"{text} / {bottom[0]}" if len(bottom) == 1 else f"{text} / ({self.times.join(bottom)})"
        )


def _is_one_of(tree: Tree, *operators: str) -> bool:
    return isinstance(tree, tuple) and tree[0] in operators


def _factors(tree: Tree, above: bool = True) -> Iterator[tuple[Tree, bool]]:
    match tree:
        case ("*" | "/" as operator, left, right):
            yield from _factors(left, above)
            yield from _factors(right, above == (operator == "*"))
        case _:
            yield tree, above
