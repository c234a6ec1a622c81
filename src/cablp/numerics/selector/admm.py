"""Our solver: ADMM in Douglas–Rachford form, with adaptive steps and Anderson acceleration.

The selector is: minimise ‖M‖_* over the pairs (M, Z) with ‖Z‖ ≤ λ and Z = b − G M. The state is
(M + s Y, Z + t W), with Y a subgradient of the nuclear norm, W the dual point and s, t the steps.
One half of an iteration splits the state into these four by shrinking singular values. The other
projects on Z = b − G M, which is one linear solve.
"""

import math

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.selector.anderson import Anderson
from cablp.numerics.selector.certificate import Attempt, Certificate, Problem

_MEMORY = 20
_FIRST_CHECK = 5
_FIRST_ADAPTATION = 5
_ADAPTATION_GROWTH = 1.5
_RELAXATION = 1.5
# Should inexact projections stall a solve, it goes on with exact ones.
_INEXACT_ITERATIONS = 100
_SLACK = 2.5
_LIMIT = 10.0
# The iteration needs a ball with an interior. The certificate uses the true λ.
_LEAST_RADIUS = 1e-20


def solve_admm(problem: Problem, tol: float, max_iterations: int) -> Attempt:
    """Iterate until the certified gap is at most `tol`."""
    radius = max(problem.lam, _LEAST_RADIUS)
    certificate = Certificate(problem)
    state, steps = _start(problem, radius)
    anderson = Anderson(state.size, _MEMORY)
    next_check, next_adaptation = _FIRST_CHECK, _FIRST_ADAPTATION
    promising = 0.0
    for iteration in range(1, max_iterations + 1):
        shrunk, rank = _shrink(state, np.array([steps[0], radius]))
        primal = np.array([shrunk[0], state[1] - shrunk[1]])
        dual = (state - primal) / steps[:, None, None]
        reflected = 2 * primal - state
        accuracy = tol * (1 - problem.lam) if iteration <= _INEXACT_ITERATIONS else 0.0
        projected = problem.gram.project(problem.target, reflected, steps, accuracy)
        # In these units the plain iteration never lengthens its step.
        units = np.sqrt(steps)[:, None, None]
        step = ((projected - primal) * (_RELAXATION / units)).ravel()
        length = math.sqrt(step @ step)

        # A check costs two iterations, so it waits until the step is short enough to pass.
        if length < promising or iteration in (next_check, max_iterations):
            certificate.offer_primal(primal[0])
            certificate.offer_dual(projected[1] - reflected[1])
            certificate.offer_dual(shrunk[1])
            if certificate.gap <= tol:
                break
            next_check = 2 * iteration + 4 * _FIRST_CHECK
            promising = length * min(0.7, 1.5 * tol / certificate.gap)

        if iteration == 1:
            last_primal, last_dual = primal, dual
        elif iteration >= next_adaptation:
            next_adaptation = int(_ADAPTATION_GROWTH * iteration) + _FIRST_ADAPTATION
            balanced = _balanced_steps(primal - last_primal, dual - last_dual, steps)
            last_primal, last_dual = primal, dual
            if np.abs(np.log(balanced / steps)).max() > np.log(_SLACK):
                state, steps = primal + balanced[:, None, None] * dual, balanced
                anderson.reset()
                continue

        state = anderson.advance((state / units).ravel(), step).reshape(state.shape) * units
    return Attempt(certificate, iteration, rank, "iteration limit")


def _start(problem: Problem, radius: float) -> tuple[Floats, Floats]:
    """The state and steps that would be exact if G were a multiple of the identity."""
    gram, b = problem.gram, problem.b
    gain = np.vdot(b, gram.matrix(gram.image(b))) / np.vdot(b, b)
    left, singular, right = np.linalg.svd(b, full_matrices=False)
    residual = np.minimum(singular, radius)
    matrix, subgradient = (singular - residual) / gain, residual / radius
    multiplier = (singular > radius) / gain
    moved = min(np.linalg.norm(residual), gain * np.linalg.norm(matrix))
    steps = np.array(
        [np.linalg.norm(matrix) / np.linalg.norm(subgradient), moved / np.linalg.norm(multiplier)]
    )
    diagonals = np.array([matrix + steps[0] * subgradient, residual + steps[1] * multiplier])
    return (left * diagonals[:, None]) @ right, steps


def _shrink(matrices: Floats, limits: Floats) -> tuple[Floats, int]:
    """Lower each matrix's singular values by its limit, and give the first result's rank.

    The smaller Gram matrix gives them faster than an SVD, and blurs only those far below the limit.
    """
    tall = matrices.shape[1] >= matrices.shape[2]
    squares, vectors = np.linalg.eigh(matrices.mT @ matrices if tall else matrices @ matrices.mT)
    floors = limits[:, None] ** 2
    factors = 1 - np.sqrt(floors / np.maximum(squares, floors))
    shrink = (vectors * factors[:, None]) @ vectors.mT
    rank = int(np.count_nonzero(factors[0]))
    return matrices @ shrink if tall else shrink @ matrices, rank


def _balanced_steps(primal_move: Floats, dual_move: Floats, steps: Floats) -> Floats:
    """For each block, how far its primal point has lately moved over how far its dual point has.

    The moves stand in for the distances still to go, which the best steps would make equal.
    """
    primal, dual = (np.linalg.norm(move, axis=(1, 2)) for move in (primal_move, dual_move))
    ratios = np.divide(primal, dual, out=steps.copy(), where=(primal > 0) & (dual > 0))
    balanced: Floats = np.clip(0.7 * ratios, steps / _LIMIT, steps * _LIMIT)
    return balanced
