"""A formula's plain text, turned into LaTeX and into Typst.

It starts from the text and not from the tree, because a summary and a template hold only text.
"""

import re
import unicodedata
from collections.abc import Callable

OPERATORS = ("cos", "exp", "log", "max", "min", "sin")
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde"}
_COMMANDS = {"√": r"\sqrt", "_": "_", "^": "^", "hat": r"\hat", "tilde": r"\tilde"}
_FENCES = {"": "()", "abs": "||", "norm": (r"\|", r"\|"), "ceil": (r"\lceil ", r"\rceil ")}
_LITERALS = {"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge ", "`": "‘"}
# In the patterns of `_outside`, ⟦…⟧ is a bracket with all that it holds.
_FACTOR = r"[\w.′√^⟦…⟧]+"
# A word of a template, or a sum's sign, stays in front of a fraction.
_PRODUCT = rf"(?<![\w.′√^⟧])(?:(?![A-Za-z]{{2,}} |Σ){_FACTOR} )*{_FACTOR}"


def typst(text: str, *, displayed: bool) -> str:
    """A formula's plain text as Typst mathematics, with slashes unless it is `displayed`."""
    text = re.sub(r"(?<=\d)(?=k)", " ", _as_calls(text, displayed))
    text = re.sub(r"\b(Cov|cap)\b", r'op("\1")', text)
    return text.replace("√", "sqrt").replace("/", "slash")


def latex(text: str) -> str:
    """A formula's plain text as displayed LaTeX for MathJax, which takes Greek letters as such."""

    def word(match: re.Match[str]) -> str:
        if match[2] in OPERATORS:
            return f"{match[1]}\\{match[2]}{match[3]}"
        return match[0] if match[2] in (*_COMMANDS, *_FENCES, "frac") else rf"\text{{{match[0]}}}"

    text = re.sub(
        r"[\\~`{}%#$&]|[_^](?!\()",
        lambda match: _LITERALS.get(match[0], f"\\{match[0]}"),
        _as_calls(text, displayed=True),
    )
    text = re.sub(r"( ?)(?<![\\A-Za-z])([A-Za-z]{2,})( ?)", word, text)
    return _braced(text).replace("𝔼", r"\mathbb{E}")


def _as_calls(text: str, displayed: bool) -> str:
    """Every script, root, accent, fence and fraction as an operator with brackets after it."""

    def digits(operator: str) -> Callable[[re.Match[str]], str]:
        return lambda match: f"{operator}({unicodedata.normalize('NFKC', match[0])})"

    if displayed:  # The logarithm in "n / log n" is one factor.
        text = re.sub(r"\b(cos|log|sin) (\w+)", r"\1(\2)", text)
    text = re.sub(r"√([\w.′⁻]+)", r"√(\1)", text)
    text = re.sub(r"‖(.+?)‖", r"norm(\1)", re.sub(r"\|(.+?)\|", r"abs(\1)", text))
    text = text.replace("⌈", "ceil(").replace("⌉", ")").replace("Õ", "tilde(O)")
    text = re.sub(r"_([A-Za-z0-9Φ]+)", r"_(\1)", text)
    text = re.sub("[₀-₉]+", digits("_"), text)
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", digits("^"), text)
    text = re.sub("(.)([\u0302\u0303])", lambda m: f"{_ACCENTS[m[2]]}({m[1]})", text)
    text = _stacked(text) if displayed else text
    # One symbol needs no brackets after log, unless a power or another factor follows.
    text = re.sub(r"\b(cos|log|sin)\((\w+(?:_\(\w+\))?)\)(?!\^| [\w(√/])", r"\1 \2", text)
    return text.replace("ᵀ", "^(⊤)").replace("ε", "ϵ").replace("E[", "𝔼[")


def _stacked(text: str) -> str:
    """Each quotient as `frac(top, bottom)`, except in a script."""

    def fraction(top: str, bottom: str) -> str:
        # A factor that holds a fraction stands beside this one, unless the bottom is as tall.
        factors = [top[slice(*match.span())] for match in re.finditer(_FACTOR, _masked(top))]
        beside = [factor for factor in factors if "frac(" in factor and "frac(" not in bottom]
        above = " ".join(factor for factor in factors if factor not in beside) or "1"
        above, bottom = (_outside("^⟦(…*)⟧$", str, part) for part in (above, bottom))
        return " ".join([f"frac({above}, {bottom})", *beside])

    text = _outside("(?<![_^])⟦(…*)⟧", lambda inside: f"({_stacked(inside)})", text)
    text = _outside(rf"({_PRODUCT}) / ({_FACTOR})(?![^ ,\]])", fraction, text)
    return _outside(r"(?<![^ −])(⟦…*⟧)(?![^ ,])", _unless_one_fraction, text)


def _unless_one_fraction(bracket: str) -> str:
    return bracket[1:-1] if re.fullmatch("frac⟦…*⟧", _masked(bracket[1:-1])) else bracket


def _braced(text: str) -> str:
    """Each operator and its brackets as LaTeX writes them."""

    def call(operator: str, inside: str) -> str:
        if operator == "frac":
            return rf"\frac{{{_braced(_outside(', ', lambda: '}{', inside))}}}"
        if operator in _COMMANDS:
            return f"{_COMMANDS[operator]}{{{_braced(inside)}}}"
        left, right = _FENCES[operator]
        if "frac(" in inside:
            left, right = rf"\left{left}", rf"\right{right}"
        return left + _braced(inside) + right

    return _outside("(√|_|\\^|hat|tilde|frac|abs|norm|ceil|)⟦(…*)⟧", call, text)


def _outside(pattern: str, replace: Callable[..., str], text: str) -> str:
    """Like `re.sub`, for matches outside all brackets. `replace` is given the groups' text."""
    for match in reversed(list(re.finditer(pattern, _masked(text)))):
        groups = (text[start:end] for start, end in match.regs[1:])
        text = text[: match.start()] + replace(*groups) + text[match.end() :]
    return text


def _masked(text: str) -> str:
    """The text with each pair of brackets, and all between them, as ⟦…⟧ of the same length."""
    while match := re.search(r"\(([^()]*)\)", text):
        text = f"{text[: match.start()]}⟦{'…' * len(match[1])}⟧{text[match.end() :]}"
    return text
