"""The refined algorithm [ours]: earn reward at once, and look for higher peaks while that can pay.

A smooth function without noise goes to the `ExactSearch`. On any other, a `Climb` earns the reward,
a `Survey` learns the subspace, and `Scans` search it for a higher peak, as the `Policy` allows.
The parts plan for a horizon, but never stop: `refined` cuts them off when the budget is spent.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import cast

import numpy as np

from cablp.algorithms.refined.certificate import Certifier
from cablp.algorithms.refined.climb import MOST_PAIRS, Climb
from cablp.algorithms.refined.constants import SURE, Constants
from cablp.algorithms.refined.duels import duel, mean_at
from cablp.algorithms.refined.exact.opening import open_search
from cablp.algorithms.refined.exact.search import ExactSearch
from cablp.algorithms.refined.faces import step_inside
from cablp.algorithms.refined.ledger import Ledger, Options
from cablp.algorithms.refined.policies import policy_for
from cablp.algorithms.refined.rare import Trial
from cablp.algorithms.refined.scan import Scans
from cablp.algorithms.refined.survey import Survey
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.requests import Commit, PlayEach, Plays, Report, T
from cablp.result import OK, Result

NO_OPTIONS = Options()


def least_budget(d: int) -> int:
    """The fewest rounds that `refined` accepts: enough for one gradient and one step."""
    return d + 2


def refined(
    problem: Problem, rng: np.random.Generator, options: Options = NO_OPTIONS
) -> Plays[Result]:
    """The requests of one whole run, which returns its `Result`. It needs no σ, scale or offset."""
    ledger = Ledger(problem, rng, options)
    if ledger.horizon < (least := least_budget(problem.d)) and options.known_axes is None:
        raise ValueError(
            f"budget must be at least {least:,} for d = {problem.d:,}, not {ledger.horizon:,}"
        )
    run = _Run(ledger, options.explore)
    yield Report(run.result)
    requests, reply = run.requests(options.known_best), None
    while True:
        request = requests.send(reply)
        if not isinstance(request, PlayEach):
            reply = yield request
        elif (reply := (yield from ledger.play(request))) is None:
            yield from run.commit()
            return run.result()


def _until(is_over: Callable[[], bool], plays: Plays[T]) -> Plays[T | None]:
    """Pass on these `plays` and return their result, or None as soon as it `is_over`."""
    reply = None
    while not is_over():
        try:
            request = plays.send(reply)
        except StopIteration as stop:
            return cast(T, stop.value)
        reply = yield request
    return None


class _Run:
    """The parts of one run, and the order in which they play."""

    def __init__(self, ledger: Ledger, explore: float | str | None) -> None:
        self._ledger = ledger
        self._exact: ExactSearch | None = None
        self._climb = Climb(ledger, ledger.problem.first_arm, ledger.first_length)
        self._survey, self._certifier = Survey(ledger), Certifier(ledger)
        self._policy = policy_for(explore, ledger, self._survey)
        self._settled: tuple[Floats, float] | None = None
        self._trial: Trial | None = None
        self._has_committed = False

    def requests(self, known_best: Floats | None) -> Plays[None]:
        """The run's requests, without end."""
        ledger = self._ledger
        if not ledger.noise.is_present:
            if known_best is not None:  # Only its own value can make it the answer.
                yield PlayEach(known_best[None])
            self._exact = yield from open_search(ledger)
        if self._exact:
            yield from _until(lambda: ledger.noise.is_present, self._search_exactly(self._exact))
            # The hand-over: of all that took the function to be exact, only the best arm is kept.
            ledger.problem = replace(ledger.problem, start=tuple(ledger.best[0]))
        if self._exact or not ledger.noise.is_present:
            self._exact, self._climb = None, Climb(ledger, ledger.best[0], ledger.first_length)
        yield from self._climb_and_survey()

    def commit(self) -> Plays[None]:
        """Mark the end of Phase 1, unless that has been done."""
        if not self._has_committed:
            self._has_committed = True
            yield Commit(self._directions().subspace)

    def result(self) -> Result:
        """The best answer so far."""
        ledger, found = self._ledger, self._directions()
        if (is_noisy := ledger.noise.is_present) and ledger.has_succeeded and not self._exact:
            x, value = self._settled or (self._climb.answer, self._climb.level)
        else:
            x, value = ledger.best
        if self._trial and self._trial.top is not None and not ledger.tamer.rare:
            x, value = self._trial.top, math.nan  # The trial goes on, and the climb is outdated.
        doubts, status = found.warnings, found.status
        if ledger.spent and not ledger.has_succeeded:
            doubts = ("Every evaluation so far has failed, so x is only where the search began.",)
        is_unsure = is_noisy or not ledger.spent
        if (sigma := ledger.problem.sigma) is None and (ledger.noise.sigma or not is_unsure):
            sigma = ledger.noise.sigma
        tamer, noise = ledger.tamer, ledger.noise.sigma
        if tamer.rare or tamer.has_moved_the_mean(noise) or tamer.may_have_moved_the_mean(noise):
            if ledger.problem.sigma is None:
                sigma = math.hypot(noise, tamer.deviation)
            if not tamer.rare and tamer.has_moved_the_mean(noise):
                doubts += (
                    "Some values were far out, and weren't seen to depend on x, so the search "
                    "clipped them. They count in value and sigma. If they are codes for a "
                    'failure, return NaN instead, and give failed="avoid".',
                )
            if not (self._trial and self._trial.is_settled):
                status = "unsettled" if status == OK else status
                doubts += (
                    "Rare large values count in the mean, and too few of them came to show where "
                    "it is best. x may be far off, and needs a larger budget.",
                )
        return replace(
            found,
            x=x,
            status=status,
            value=value if math.isfinite(value) else None,
            sigma=sigma,
            warnings=doubts,
            certificate=self._certifier.bound(found),
        )

    def _directions(self) -> Result:
        if self._exact:
            return self._exact.result()
        found = self._survey.result(self._climb, self._policy.vaguest)
        return self._trial.widened(found) if self._trial else found

    def _search_exactly(self, search: ExactSearch) -> Plays[None]:
        """The search without noise. It gives up if it needs long probes to see the directions."""
        ledger, share = self._ledger, self._policy.restart_share
        yield from search.climb()
        yield from search.polish()
        polished = ledger.best
        if not (yield from search.try_steps()):
            return
        while True:
            while search.may_restart(share):
                yield from search.restart()
            yield from search.finish()
            if ledger.best is not polished:
                yield from search.polish()
                polished = ledger.best
            most = min(Constants.survey_share, 1 if share is None else share)
            rounds = most * min(ledger.left, ledger.expected_rounds)
            yield from self._certifier.measure(search.result(), ledger.best[0], rounds)
            yield from self.commit()
            # The climb mops up at kinks, and along the edge of a region that fails.
            self._climb = Climb(ledger, ledger.best[0], search.step)
            while not search.may_restart(share):
                yield from self._climb.step()

    def _climb_and_survey(self) -> Plays[None]:
        ledger, policy, scans = self._ledger, self._policy, Scans(self._ledger, self._survey)
        while True:
            self._climb.shape.turn_to(self._survey.leads)
            yield from self._climb.step()
            self._climb = yield from step_inside(ledger, self._climb)
            self._settled = None  # An extension has moved the end.
            if ledger.noise.is_present and 0 < ledger.left < self._last_rounds:
                yield from self._settle()
            elif self._is_time_to_weigh():
                yield from self._weigh_rare_values()
                scans = Scans(ledger, self._survey)  # The trial may have cut one short.
            elif policy.is_surveys_turn(self._climb):
                yield from self._explore(scans)

    def _explore(self, scans: Scans) -> Plays[None]:
        """A step of the survey if it is granted, and then the scan or certificate that is due."""
        ledger, survey, policy, climb = self._ledger, self._survey, self._policy, self._climb
        if pairs := policy.survey_pairs(climb):
            yield from ledger.exploring(policy.survey_step(climb, pairs))
        scan = _until(self._is_time_to_weigh, policy.scan(scans, climb, halted=not pairs))
        self._climb = (yield from ledger.exploring(scan)) or climb
        if pairs:
            # The certificate may cost as many rounds as the survey has.
            rounds, found = min(survey.rounds, policy.other_rounds), self._directions()
            yield from ledger.exploring(
                self._certifier.measure(found, climb.answer, rounds, policy.scale)
            )
        else:
            yield from self.commit()

    @property
    def _last_rounds(self) -> float:
        """How many rounds play only the answer. Short runs need a larger share."""
        n = self._ledger.horizon
        return max(self._policy.last_share * n, min(n / 8, 2 * MOST_PAIRS))

    def _is_time_to_weigh(self) -> bool:
        """Whether wild values matter, and the survey has had time to show where to try them."""
        ledger = self._ledger
        if self._trial or not ledger.tamer.has_moved_the_mean(ledger.noise.sigma):
            return False
        has_waited = ledger.spent >= min(ledger.horizon / 8, 300 * ledger.problem.d)
        return has_waited or int((self._survey.errors < 1 / 5).sum()) >= ledger.problem.least_k

    def _weigh_rare_values(self) -> Plays[None]:
        """If wild values depend on the arm, climb afresh with their mean added."""
        ledger, climb = self._ledger, self._climb
        self._trial = Trial(ledger, replace(self._directions(), x=climb.answer))
        spent, left = ledger.spent, ledger.left
        rounds = 0.9 * (left - self._last_rounds) if left < math.inf else left
        yield from self._trial.run(rounds, self._policy.wild_values)
        if (top := self._trial.top) is not None:
            ledger.explored += ledger.spent - spent  # One in vain takes nothing from the survey.
            is_better = yield from duel(ledger, top, climb.answer, MOST_PAIRS, margin=0)
            self._survey.settle_loss(climb.level)
            self._climb = Climb(ledger, top if is_better else climb.answer, ledger.first_length)

    def _settle(self) -> Plays[None]:
        """Play the answer until the horizon. That loses less than probes, and shows its value."""
        ledger, arm, end = self._ledger, self._climb.answer, self._ledger.horizon
        # Probes that are moved back to the rim have their middle short of x, and so may the peak.
        centre = self._climb.centre
        rivals = [centre] if centre @ centre < arm @ arm and not ledger.problem.in_cube else []
        rivals += [ledger.problem.first_arm] * (ledger.problem.start is not None)
        for rival in [] if ledger.tamer.rare else rivals:  # Rare values need all plays for a mean.
            pairs = max(ledger.left / 8, SURE**2 + 1)  # Fewer can't be sure of anything.
            if ledger.left > 2 * pairs and (yield from duel(ledger, rival, arm, pairs)):
                arm = rival
        self._settled = arm, self._climb.level
        plays = int(end) - ledger.spent
        if self._trial and (ledger.tamer.rare or self._trial.is_settled):
            self._settled = arm, (yield from self._trial.mean_at(arm, plays))
            yield from mean_at(ledger, arm, int(end) - ledger.spent)  # What pairs leave over.
        else:
            self._settled = arm, (yield from mean_at(ledger, arm, plays))
