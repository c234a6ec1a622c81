"""What is printed of a formula is what it computes."""

import math
import pickle
import re
import unicodedata
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from cablp.theory.bounds import Formula
from cablp.theory.bounds import phase1_parameters as parameters
from cablp.theory.bounds.certified_parameters import mean_length
from cablp.theory.bounds.unconditioned import ball_volume
from cablp.theory.entered.formulas import Entered
from cablp.theory.notation import SHOWN, description, every_formula, show, sign_of

NAMES = sorted({name for f in every_formula().values() for name in f.arguments} - {"s"})
VALUES = dict(zip(NAMES, np.random.default_rng(0).uniform(0.1, 0.4, len(NAMES)), strict=True))
VALUES |= {"pi": math.pi, "rank": VALUES["k"], "radius": 1 + VALUES["margin"]}
VALUES |= {"rounds": 1e6, "repeats": 1e26, "d": 7.0, "budget": 1e7, "lipschitz": 0.9}
VALUES |= {"centres": 2 ** VALUES["scale"] * VALUES["k"]}
VALUES |= {"share": 1 / ((VALUES["scale"] + 1) * (VALUES["scale"] + 2))}
CONSTANTS = parameters.ProofConstants(
    **{f.name: VALUES[f.name] for f in fields(parameters.ProofConstants)}
)
# It takes a matrix.
NOT_SCALAR = ("quadratic_alpha",)


def call(formula):
    return formula(**{name: (VALUES | {"s": CONSTANTS})[name] for name in formula.arguments})


def read_back(text):
    """The value of printed text, by translating it to Python."""
    symbols = {sign_of(name): value for name, value in VALUES.items()}
    lettered = [f for f in every_formula().values() if f.symbol and not f.is_function]
    symbols |= {SHOWN.get(f.symbol, f.symbol): call(f) for f in lettered}
    tokens = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
    words = r"log n₂|(?:exp|log|max|min|q|u|χ|V)(?=\()"
    text = re.sub(
        f"({words})|({tokens})",
        lambda m: m[1].replace(" n₂", "(1e6)") if m[1] else f"({float(symbols[m[2]])!r})",
        text,
    )
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda m: "**" + unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub(r"√(\d+)", r"√(\1)", text)
    for sign, code in {"−": "-", "^": "**", "√": "sqrt", "⌈": "ceil(", "⌉": ")"}.items():
        text = text.replace(sign, code)
    functions = {"q": parameters.concentration_rate, "u": parameters.covering_rate}
    functions |= {"χ": mean_length, "V": ball_volume}
    return eval(re.sub(r"(?<=[\d)]) (?=[\w(])", "*", text), vars(math) | functions)


@pytest.mark.parametrize("name", sorted(every_formula().keys() - NOT_SCALAR))
def test_the_printed_formula_has_the_computed_value(name, monkeypatch):
    formula = every_formula()[name]
    computed = np.atleast_1d(call(formula))
    monkeypatch.setattr(formula, "template", ";".join(["{}"] * len(computed)))
    printed = [read_back(part) for part in show(formula).split(";")]
    np.testing.assert_allclose(printed, computed, rtol=1e-9)


def test_one_edit_reaches_the_derived_constants():
    assert "8 γ σ" in show(parameters.stated_lambda)
    before, halved = (
        call(parameters.least_repeats),
        Entered({"noise_constant": "4 * gamma * sigma"}),
    )
    assert "4 γ σ" in show(parameters.stated_lambda, halved.trees)
    assert show(parameters.least_repeats, halved.trees) == "N > (16 γ σ a₁ √(m_X m))² / (f b₁)⁴"
    with halved.in_place():
        assert call(parameters.least_repeats) == pytest.approx(before / 4)


awkward = Formula("d - (k - 1) / (2 / d) - (d + k) + exp(-k)^(d * k)", "d k", "{}")
"""Its first
paragraph.

Its second.
"""
whole = Formula("n^3 + max(n, 2)", "budget")
misspelt = Formula("2 * sigm", "sigma")


def test_brackets_follow_the_string():
    assert show(awkward) == "d − (k−1) d / 2 − (d+k) + exp(−k)^(d k)"


def test_a_formula_knows_its_line_and_its_description():
    assert Path(awkward.file).read_text().splitlines()[awkward.line - 1].startswith("awkward =")
    assert (description(awkward), description(whole)) == ("Its first paragraph.", "")
    assert all(map(description, every_formula().values()))


def test_a_formula_is_called_and_pickled_like_a_function():
    assert whole(10**200) == whole(budget=10**200) == 10**600 + 10**200
    assert pickle.loads(pickle.dumps(whole)) is whole
    with pytest.raises(TypeError, match=r"whole\(\) missing .* 'budget'"):
        whole()


def test_a_slip_in_a_string_is_reported_at_its_line():
    with pytest.raises(SyntaxError, match=rf"misspelt: .*sigm\b.*sigma.*line {misspelt.line}"):
        misspelt(1)
