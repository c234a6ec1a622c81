"""The refined algorithm [ours]: learn the subspace around the best arm, then climb within it."""

import math

import numpy as np

from cablp.algorithms.refined.climber import step_rounds
from cablp.algorithms.refined.epoch import first_gradient, gradients_around
from cablp.algorithms.refined.gradients import Gradients, pass_rounds
from cablp.algorithms.refined.ingredients import Ingredients
from cablp.algorithms.refined.leader import COPIES, Leader
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.progress import Progress
from cablp.algorithms.refined.scan import FEWEST_POINTS
from cablp.algorithms.refined.span import Span
from cablp.problem import Problem
from cablp.requests import Commit, Plays, Report
from cablp.result import OK, Result

_LARGEST_SHARE, _FIXED_SHARE = 0.75, 0.1
_SCAN_SHARE, _RACE_SHARE = 0.02, 0.08
_FINAL_BATCHES = 400
_FAINT = 0.05
_EXTRA_DIRECTIONS = 6


def least_budget(d: int, k: int) -> int:
    """Enough for one gradient, one scan and a few steps of a climb. More is needed to find k."""
    search = 4 * (FEWEST_POINTS + step_rounds(k))
    return math.ceil((COPIES + pass_rounds(d, k)) / _LARGEST_SHARE) + search


def refined(problem: Problem, rng: np.random.Generator, **switches: bool) -> Plays[Result]:
    """The whole algorithm. `switches` set fields of `Ingredients`, for the ablation."""
    d, k, budget = problem.d, problem.k, problem.budget
    if budget < (least := least_budget(d, k)):
        raise ValueError(
            f"budget must be at least {least:,} for d = {d:,} and k = {k}, not {budget:,}"
        )
    ingredients = Ingredients(**switches)
    ledger, span = Ledger(problem, rng), Span(d, min(d, k + _EXTRA_DIRECTIONS), rng)
    leader = Leader(ledger, ingredients.global_scan)
    searched = yield from _phase1(ledger, span, leader, ingredients)
    basis = span.directions[: max(k, span.found)]
    yield Commit(basis)
    if not searched or span.found < k:
        yield from leader.search_widely(basis)
    yield Report(_result(ledger, span, leader))
    yield from leader.polish()
    yield Report(_result(ledger, span, leader))
    if batches := min(ledger.left, _FINAL_BATCHES):
        yield from ledger.replicate(leader.arm, batches, ledger.left // batches)
    if ledger.left:
        yield from ledger.play(leader.arm[None], ledger.left)
    return _result(ledger, span, leader)


def _phase1(ledger: Ledger, span: Span, leader: Leader, ingredients: Ingredients) -> Plays[bool]:
    """Alternate gradients and searches. Returns whether the last search was a wide one."""
    share = _LARGEST_SHARE if ingredients.stop_when_settled else _FIXED_SHARE
    end = int(share * ledger.problem.budget)
    progress = Progress(ledger, span, leader)
    yield from leader.appraise()
    spent, earned = ledger.spent, ledger.earned
    gradients: Gradients | None = yield from first_gradient(ledger, span, ingredients)
    while gradients is not None:
        span.add(gradients)
        rounds = ledger.spent - spent
        progress.record(rounds, ledger.earned - earned)
        if span.found:
            yield from _search_briefly(ledger, span, leader, rounds, not progress.quiet_epochs)
        else:
            yield from leader.appraise()
        yield Report(_result(ledger, span, leader))
        if ingredients.stop_when_settled and progress.settled:
            yield from leader.search_widely(span.directions[: span.found])
            # A new leader, on the rim, may ask more of the span than the old one did.
            if progress.settled:
                return True
        spent, earned = ledger.spent, ledger.earned
        gradients = yield from gradients_around(
            ledger,
            span,
            leader.arm,
            ingredients,
            k=progress.sought,
            rounds=progress.next_rounds,
            room=end - spent,
            roam=progress.stalled,
        )
    return False


def _search_briefly(
    ledger: Ledger, span: Span, leader: Leader, epoch_rounds: int, grown: bool
) -> Plays[None]:
    """A search that costs a small share of the epoch, and more if the span has just `grown`."""
    budget, rank = ledger.problem.budget, span.found
    n_points = int(_SCAN_SHARE * epoch_rounds) + grown * FEWEST_POINTS * 2 ** min(rank, 5)
    scan_rounds = min(max(2 * n_points, epoch_rounds // 6), budget // 20)
    race_rounds = min(max(int(_RACE_SHARE * epoch_rounds), 12 * step_rounds(rank)), budget // 12)
    yield from leader.search(span.directions[:rank], n_points, scan_rounds, race_rounds)


def _result(ledger: Ledger, span: Span, leader: Leader) -> Result:
    problem = ledger.problem
    k, found = problem.k, span.found if ledger.range else 0
    spectrum, doubts = span.spectrum() / problem.radius, []
    if found < k:
        doubts.append(
            f"Only {found} of k = {k} directions stand out from the noise, so the other rows of "
            "the subspace are guesses. The reward may have fewer, or need a larger budget."
        )
    # Finite steps leave faint false directions where there is little noise to hide them.
    if (seen := int((spectrum[:found] > _FAINT * spectrum[0]).sum())) > k:
        doubts.append(
            f"The reward doesn't look {k}-dimensional: it varies along at least {seen} "
            "directions. See the spectrum, and try a larger k."
        )
    return Result(
        x=problem.radius * leader.arm,
        subspace=span.directions[:k],
        status=OK if found >= k else "rank-deficient",
        spectrum=spectrum,
        sigma=ledger.sigma_without_dither,
        warnings=tuple(doubts),
    )
