"""A typeset formula has the value of its plain text, as Typst and latex2mathml read it."""

import json
import math
import re
import unicodedata
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import typst as compiler

from cablp.report.formulas import latex, typst
from cablp.report.markup import display
from cablp.report.web import web_page
from cablp.theory.arithmetic import parse
from cablp.theory.bounds.subspace import subspace_bound
from cablp.theory.notation import every_formula, show

FUNCTIONS = ["cos", "exp", "log", "max", "min", "sin", "sqrt", "ceil"]
# They take complex numbers, and depend on every argument.
STAND_INS = {f: lambda *x, i=i: np.log(i + 9j + math.prod(x)) for i, f in enumerate(FUNCTIONS)}


def random_string(rng, depth):
    if depth == 0:
        return rng.choice(["d", "k", "m_X", "C2", "3", "0.5", "2e-7"])
    shapes = ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} / {})", "(-{} / {})"]
    shapes += ["sqrt({})", "log({})", "max({}, {})", "ceil({})", "({} + k)^(k / 2)", "(d * {})^2"]
    return rng.choice(shapes).format(*(random_string(rng, rng.integers(depth)) for _ in "ab"))


RNG = np.random.default_rng(0)
TREES = [parse(random_string(RNG, 6), ["d", "k", "m_X", "C2"], {}) for _ in range(200)]
TEXTS = [show(formula) for formula in every_formula().values()]
TEXTS += [show(subspace_bound, {"subspace_bound": tree}) for tree in TREES]


def from_plain(text):
    text = re.sub(r"√([\w.⁻]+)", r"√(\1)", text).replace("√", " sqrt ").replace("ᵀ", "^(⊤)")
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", re.sub("[₀-₉]+", r"_\g<0>", text))
    return re.sub(r"_(\w+)", r"_{\1}", text)


def from_mathml(node):
    parts = [from_mathml(child) for child in node]
    shapes = {"mfrac": "(({})/({}))", "msqrt": " sqrt ({})", "msup": "{}^({})", "mover": "{}"}
    shapes |= {"msub": "{}_{{{}}}", "msubsup": "{}_{{{}}}^({})"}
    if shape := shapes.get(node.tag.rpartition("}")[2]):
        return shape.format(*parts)
    return " ".join([node.text or "", *parts]).strip()


def from_typst(node):
    part = {key: from_typst(value) for key, value in node.items() if isinstance(value, dict)}
    match node["func"]:
        case "frac":
            return "(({num})/({denom}))".format(**part)
        case "root":
            return " sqrt ({radicand})".format(**part)
        case "attach":
            scripts = {"b": "_{{{}}}", "t": "^({})"}
            return part["base"] + "".join(
                s.format(part[k]) for k, s in scripts.items() if k in part
            )
        case "sequence":
            return " ".join(map(from_typst, node["children"]))
    return "".join(part.values()) or node.get("text", "")


def values(text, seed):
    """The value of each side, where a symbol is a random complex number, so that all is defined."""
    text = unicodedata.normalize("NFKD", text).translate(str.maketrans("[]", "()", "\u0302\u0303"))
    text = re.sub(r"[|‖](.+?)[|‖]", r" sin (\1)", text).replace("⌈", " ceil (").replace("⌉", ")")
    text = re.sub(r"_\{(.*?)\}", lambda m: f"_{sum(m[1].replace(' ', '').encode())}", text)
    text = text.replace(")_", ") F_").replace("×", " ")
    text = re.sub(r"(log|sin) +([\w.]+)", r"\1(\2)", text)
    # These are functions, not factors.
    text = re.sub(r"([χVuq]|(?<!o)g|σ_\d+) *\(", r" cos (\1, ", text)
    sides = []
    for side in re.split("[=≤≥<>≈]", text):
        code = ""
        for token in re.findall("|".join([*FUNCTIONS, r"[\d.]+|\w_\d+|\S"]), side):
            if re.fullmatch(r"[^\d.()+−/^,](_\d+)?", token):
                real, imaginary = np.random.default_rng([seed, *token.encode()]).uniform(0.5, 1, 2)
                token = f"({real}+{imaginary}j)"
            if re.search(r"[\d)]$", code) and re.match(r"[\w(]", token):
                code += "*"
            code += {"−": "-", "^": "**"}.get(token, token)
        sides.append(eval(code, dict(STAND_INS)))
    return sides


def assert_same_value(typeset, text):
    for seed in range(2):
        expected = values(from_plain(text), seed)
        assert np.isfinite(expected).all()
        np.testing.assert_allclose(values(typeset, seed), expected, rtol=1e-7, err_msg=text)


def mathml(text):
    return fromstring(re.search("<math.*</math>", web_page(display(text)))[0])


def test_a_page_shows_each_formula_with_its_value():
    for text in TEXTS:
        assert_same_value(from_mathml(mathml(text)), text)


@pytest.mark.parametrize("displayed", [False, True])
def test_the_paper_shows_each_formula_with_its_value(displayed):
    source = "\n".join(f"$ {typst(text, displayed=displayed)} $" for text in TEXTS)
    equations = json.loads(compiler.query(source.encode(), "math.equation", field="body"))
    for equation, text in zip(equations, TEXTS, strict=True):
        assert_same_value(from_typst(equation), text)


def test_a_display_has_slashes_only_in_exponents():
    for text in TEXTS:
        assert "/" not in re.sub(r"\^\{(?:[^{}]|\{[^{}]*\})*\}", "", latex(text)), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sin θ_max ≤ 2 f / (1−f)", r"\sin θ_{\max} ≤ \frac{2 f}{1−f}"),
        ("(n / log n)^(1 / (k+2))", r"\left(\frac{n}{\log n}\right)^{1 / (k+2)}"),
        ("h √(n / K) / (2 σ)", r"\frac{h}{2 σ} \sqrt{\frac{n}{K}}"),
        ("(σ² / N) (I + J)", r"\frac{σ^{2}}{N} (I + J)"),
        ("at most d / 2 in 5% (", r"\text{at }\text{most }\frac{d}{2}\text{ in }5\% ("),
        (r"1) \href{x} $", r"1) \backslash\text{ href}\{x\} \$"),
    ],
)
def test_a_display_is_written_as_by_hand(text, expected):
    assert latex(text) == expected
