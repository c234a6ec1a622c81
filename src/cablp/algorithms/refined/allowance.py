"""When the survey may take a step: what it may spend in rounds, and lose in reward."""

import math

from cablp.algorithms.refined.climb import Climb
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.survey import Survey

# A play counts as losing at least so many σ. That ends a survey whose signal is too faint.
_LEAST_LOSS = 0.45
# Once k directions are found, only this share of the premium applies.
_SHARE_ONCE_FOUND = 0.4
# A survey that is half done may go on to this many premiums, if the next direction needs that.
_HALF_DONE = 1.5
# A direction costs a multiple of d², so in few dimensions a run of this · d² rounds isn't short.
_REPAID = 60


class Allowance:
    """The survey's budget. `other_rounds` counts the plays of the scans and the certificate."""

    def __init__(self, ledger: Ledger, survey: Survey) -> None:
        self._ledger, self._survey, self.other_rounds = ledger, survey, 0

    def is_surveys_turn(self, climb: Climb) -> bool:
        """Whether the climb has had its head start, and its share of the rounds so far."""
        ledger = self._ledger
        head_start = ledger.constants.patience
        share = max(2 / 3, min(ledger.explore or 0, 1 - ledger.constants.last_share))
        has_slowed = climb.is_in_noise or self._survey.rounds > 0 or ledger.explore is not None
        begun = climb.has_arrived or (has_slowed and ledger.spent >= head_start * ledger.problem.d)
        is_late = ledger.spent >= (1 - share) * ledger.horizon
        return (begun or is_late) and self._survey.rounds <= share * ledger.spent

    def rounds_granted(self, climb: Climb) -> float:
        """How many more rounds the survey may take now."""
        ledger, survey = self._ledger, self._survey
        if ledger.explore is not None:
            return self.rounds_for_others
        share = ledger.constants.survey_share
        rounds = min(share * ledger.expected_rounds - survey.rounds, ledger.left / 2)
        if not climb.sigma:  # Without noise, exploring is all that is left to do.
            return rounds
        per_play = max(
            survey.loss_against(climb) / climb.sigma / max(survey.rounds, 1), _LEAST_LOSS
        )
        return min(rounds, self._premium() / per_play - survey.rounds)

    @property
    def rounds_for_others(self) -> float:
        """How many rounds a scan or the certificate may take now."""
        ledger = self._ledger
        if ledger.explore is None:
            return ledger.left / 4
        used = self._survey.rounds + self.other_rounds
        # However much is explored, the climb needs the last rounds for its answer.
        n, kept = ledger.expected_rounds, ledger.constants.last_share / 2
        return min(ledger.explore * n - used, ledger.left - kept * n)

    def _premium(self) -> float:
        """What the survey may lose, in units of σ.

        A short run can't repay it, so there it fades out smoothly, unless k is to be found.
        """
        problem, c, n = self._ledger.problem, self._ledger.constants, self._ledger.expected_rounds
        short = min(c.short * math.sqrt(problem.d), _REPAID * problem.d**2) * (not problem.finds_k)
        premium, found = c.premium * math.sqrt(n), self._survey.found
        if found >= problem.k:
            premium *= _SHARE_ONCE_FOUND
        elif 0 < found < max(problem.least_k, 2):
            premium = max(premium, _HALF_DONE * min(premium, problem.d**2))
        return premium / (1 + short / n) ** 2
