"""How much a run explores: when the survey has its turn, where it plays, and for how long."""

import math
from abc import ABC, abstractmethod

from cablp.algorithms.refined.climb import Climb
from cablp.algorithms.refined.constants import Constants
from cablp.algorithms.refined.ledger import THRIFTY, Ledger
from cablp.algorithms.refined.scan import Scans
from cablp.algorithms.refined.survey import Placing, Survey
from cablp.requests import Plays

# A play counts as losing at least so many σ. That ends a survey whose signal is too faint.
_LEAST_LOSS = 0.45
# Once k directions are found, only this share of the premium applies.
_SHARE_ONCE_FOUND = 0.4
# A survey that is half done may go on to this many premiums, if the next direction needs that.
_HALF_DONE = 1.5
# A direction costs a multiple of d², so in few dimensions a run of this · d² rounds isn't short.
_REPAID = 60
# A thrifty survey starts at so many of the climb's lengths, and aims to lose so many σ a play.
_ZOOM, _LOSS_PER_PLAY = 2.5, 2
# Directions stand out once they are off by about this sine.
_CLEAR = 0.12


class Policy(ABC):
    """The decisions that depend on `explore`."""

    vaguest = 0.5
    """A direction that is off by a larger sine than this isn't reported."""
    scale = 1.0
    """The factor on the survey's lengths."""
    wild_values = 1000
    """At most about so many wild values are gathered, to see whether they depend on the arm."""

    def __init__(self, ledger: Ledger, survey: Survey) -> None:
        self._ledger, self._survey = ledger, survey

    @property
    def _turns(self) -> float:
        """The largest share of the rounds so far that the survey may have."""
        return 2 / 3

    def is_surveys_turn(self, climb: Climb) -> bool:
        """Whether the climb has had its head start, and its share of the rounds so far."""
        ledger = self._ledger
        has_led = ledger.spent >= Constants.patience * ledger.problem.d
        begun = climb.has_arrived or (has_led and self._may_interrupt(climb))
        is_late = ledger.spent >= (1 - self._turns) * ledger.horizon
        return (begun or is_late) and self._survey.rounds <= self._turns * ledger.spent

    def _may_interrupt(self, climb: Climb) -> bool:
        return True

    @property
    @abstractmethod
    def last_share(self) -> float:
        """The share of a noisy run that plays only its answer, at the end."""

    @abstractmethod
    def survey_pairs(self, climb: Climb) -> list[int]:
        """The pairs for each axis in the survey's next step. Empty if it is granted none."""

    @property
    @abstractmethod
    def other_rounds(self) -> float:
        """How many rounds a scan or the certificate may take now."""

    @abstractmethod
    def survey_step(self, climb: Climb, pairs: list[int]) -> Plays[None]:
        """Place and play one step of the survey."""

    def scan(self, scans: Scans, climb: Climb, *, halted: bool) -> Plays[Climb]:
        """Play the scan that is due. The survey has `halted` if it was granted no step."""
        return scans.run_if_due(climb, self.other_rounds, halted=halted, is_thrifty=True)

    @property
    def restart_share(self) -> float | None:
        """The share of a run without noise that goes to restarts. None for as many as pay."""
        return None


class Thrifty(Policy):
    """Explores only as far as a higher peak could repay what that loses."""

    vaguest, wild_values = math.inf, 200

    def _may_interrupt(self, climb: Climb) -> bool:
        return climb.is_in_noise or self._survey.rounds > 0

    @property
    def last_share(self) -> float:
        """Playing the answer loses less than probes do."""
        return Constants.last_share

    def survey_pairs(self, climb: Climb) -> list[int]:
        """As many as the premium pays for."""
        ledger, survey, sigma = self._ledger, self._survey, self._ledger.noise.sigma
        share = Constants.survey_share
        rounds = min(share * ledger.expected_rounds - survey.rounds, ledger.left / 2)
        if sigma:  # Without noise, exploring is all that is left to do.
            per_play = max(survey.loss(climb.level) / sigma / max(survey.rounds, 1), _LEAST_LOSS)
            rounds = min(rounds, self._premium() / per_play - survey.rounds)
        return survey.pairs_within(rounds, len(survey.fitted), sharpens=False)

    @property
    def other_rounds(self) -> float:
        """A quarter of those that are left."""
        return self._ledger.left / 4

    def survey_step(self, climb: Climb, pairs: list[int]) -> Plays[None]:
        """Survey around the climb, at a scale that keeps the loss of a play near its aim."""
        ledger, survey, problem = self._ledger, self._survey, self._ledger.problem
        if not (sigma := ledger.noise.sigma):
            self.scale = 1
        elif not survey.rounds:
            self.scale = min(1, _ZOOM * climb.length / problem.radius)
        rounds, loss, found = survey.rounds, survey.loss(climb.level), survey.found
        offset = Constants.offset * self.scale
        yield from survey.step(climb, pairs, Placing(self.scale, offset, follows=True))
        if sigma:
            aim = _LOSS_PER_PLAY * sigma
            if found < problem.k:  # A weak direction shows best at a large scale.
                aim *= max(1, math.sqrt(survey.rounds) / problem.d)
            excess = (survey.loss(climb.level) - loss) / (survey.rounds - rounds) / aim
            # Along an axis that is only a guess, a small loss says nothing.
            self.scale = min(1, self.scale / math.sqrt(max(excess, 1 / 2 if found else 1)))

    def _premium(self) -> float:
        """What the survey may lose, in units of σ.

        A short run can't repay it, so there it fades out smoothly, unless k is to be found.
        """
        problem, n = self._ledger.problem, self._ledger.expected_rounds
        short = min(Constants.short * math.sqrt(problem.d), _REPAID * problem.d**2) * (
            not problem.finds_k
        )
        premium, found = Constants.premium * math.sqrt(n), self._survey.found
        if found >= problem.k:
            premium *= _SHARE_ONCE_FOUND
        elif 0 < found < max(problem.least_k, 2):
            premium = max(premium, _HALF_DONE * min(premium, problem.d**2))
        return premium / (1 + short / n) ** 2


class FixedShare(Policy):
    """Explores for this `share` of the budget, whatever that loses."""

    def __init__(self, ledger: Ledger, survey: Survey, share: float) -> None:
        super().__init__(ledger, survey)
        self._share = share

    @property
    def _turns(self) -> float:
        return max(super()._turns, min(self._share, 1 - Constants.last_share))

    @property
    def last_share(self) -> float:
        """Few, since more probes give a better answer."""
        return Constants.last_share / 4

    def survey_pairs(self, climb: Climb) -> list[int]:
        """As many as are left of the share."""
        least_k = self._ledger.problem.least_k
        return self._survey.pairs_within(self.other_rounds, least_k, sharpens=False)

    @property
    def other_rounds(self) -> float:
        """All that is left of the share. The climb keeps the last rounds for its answer."""
        ledger, n = self._ledger, self._ledger.expected_rounds
        return min(self._share * n - ledger.explored, ledger.left - 2 * self.last_share * n)

    def survey_step(self, climb: Climb, pairs: list[int]) -> Plays[None]:
        """Survey with long probes, around the origin unless a start was given."""
        follows = self._ledger.problem.start is not None
        return self._survey.step(climb, pairs, Placing(1, Constants.wide, follows))

    @property
    def restart_share(self) -> float | None:
        """The share."""
        return self._share


class UntilFound(FixedShare):
    """Surveys until the directions stand out, for at most half of the budget, and then scans."""

    def __init__(self, ledger: Ledger, survey: Survey) -> None:
        super().__init__(ledger, survey, 1 / 2)

    @property
    def _turns(self) -> float:
        return self._share if self._ledger.horizon == math.inf else super()._turns

    def survey_pairs(self, climb: Climb) -> list[int]:
        """What is left of the half, or else of the few rounds that no answer misses.

        Those sharpen the directions of a long run, and show if k is too small.
        """
        ledger, survey, problem = self._ledger, self._survey, self._ledger.problem
        # Without k, a weaker direction gets time to show.
        is_vague = bool((survey.errors > _CLEAR / (1 + problem.finds_k)).any())
        rounds = self.other_rounds
        if survey.found >= problem.least_k and not is_vague and ledger.noise.sigma:
            rounds = min(rounds, self.last_share * ledger.expected_rounds - survey.rounds)
        return survey.pairs_within(rounds, problem.least_k, sharpens=is_vague)

    def scan(self, scans: Scans, climb: Climb, *, halted: bool) -> Plays[Climb]:
        """One large scan once the survey has halted, since a higher peak is a better answer."""
        if not self._ledger.noise.sigma:
            return super().scan(scans, climb, halted=halted)
        rounds = min(self._ledger.left, self._ledger.expected_rounds) / 3
        return scans.run_if_due(climb, rounds, halted=halted, is_thrifty=False)

    @property
    def restart_share(self) -> float | None:
        """Without noise the directions are cheap, and restarts end early if one peak shows."""
        return None


def policy_for(explore: float | str | None, ledger: Ledger, survey: Survey) -> Policy:
    """The policy that this `explore` stands for."""
    if explore is None:
        return UntilFound(ledger, survey)
    if explore == THRIFTY:
        return Thrifty(ledger, survey)
    return FixedShare(ledger, survey, float(explore))
