"""How far drawn designs distort matrices of low rank. Nothing is played.

`lower` and `upper` bracket the isometry constant: the first is the worst distortion that a search
finds, and the second is ‖Φ*Φ − I‖. An argument that a trial doesn't use is there for the checks.
"""

import math

import numpy as np

from cablp import plugins
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.numerics.arrays import Floats
from cablp.numerics.sensing import forward, gram_of, isometry_bracket, pooled_gram
from cablp.theory.bounds.phase1_parameters import promised_directions
from cablp.theory.laws.widths import gaussian_width

# The controls double Φ. That makes |Φ(W)|² four times as large, a distortion far beyond any δ < 1.
_WRONG_ENERGY = 4.0


def concentration(
    seeds: Seeds,
    *,
    design: str,
    d: int,
    k: int,
    n_centres: int,
    n_directions: int,
    deviation: float,
) -> Row:
    """The energy |Φ(W)|² of one random unit matrix W of rank k, under one design."""
    rng = seeds.rng("matrix")
    matrix = rng.standard_normal((d, k)) @ rng.standard_normal((k, n_centres))
    phi = _draw_phi(design, d, n_centres, n_directions, seeds.rng("design"))
    measured = forward(phi, matrix / np.linalg.norm(matrix))
    energy = float(measured @ measured)
    return {"energy": energy, "energy_wrong_scale": _WRONG_ENERGY * energy}


def promised(
    seeds: Seeds,
    *,
    design: str,
    d: int,
    k: int,
    n_centres: int,
    rank_factor: int,
    delta: float,
    failure: float,
    block: int,
) -> Row:
    """The bracket at the m_Φ for which (4.9) promises 1 − `failure`, and with Φ wrongly scaled."""
    rank, rng = rank_factor * k, seeds.rng("design")
    n_directions = promised_directions(delta, rank, d, n_centres, failure)
    draw = plugins.load("design", design)
    sizes = (min(block, n_directions - start) for start in range(0, n_directions, block))
    gram = pooled_gram(draw(d, n_centres, size, rng).phi for size in sizes)
    bracket, wrong = isometry_bracket(gram, rank), isometry_bracket(_WRONG_ENERGY * gram, rank)
    return {
        "n_directions": n_directions,
        "lower": bracket.lower,
        "upper": bracket.upper,
        "lower_wrong_scale": wrong.lower,
        "upper_wrong_scale": wrong.upper,
    }


def scaling(
    seeds: Seeds, *, design: str, d: int, k: int, n_centres: int, oversampling: float, delta: float
) -> Row:
    """One design's bracket on δ_k at m_Φ = `oversampling` × k (d + m_X + 1), and its law."""
    n_directions = math.ceil(oversampling * k * (d + n_centres + 1))
    phi = _draw_phi(design, d, n_centres, n_directions, seeds.rng("design"))
    lower, upper, _ = isometry_bracket(gram_of(phi), k)
    width = gaussian_width(d, n_centres, k, seeds.rng("width"))
    return {"n_directions": n_directions, "lower": lower, "upper": upper, "width": width}


def _draw_phi(
    design: str, d: int, n_centres: int, n_directions: int, rng: np.random.Generator
) -> Floats:
    return np.asarray(plugins.load("design", design)(d, n_centres, n_directions, rng).phi)
