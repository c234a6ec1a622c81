"""A search of the whole subspace for a higher peak than the climb's."""

import math

import numpy as np

from cablp.algorithms.probes import batches
from cablp.algorithms.refined.climb import Climb
from cablp.algorithms.refined.constants import Constants
from cablp.algorithms.refined.duels import duel
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.spread import BATCH, Frame, lone_tops
from cablp.algorithms.refined.survey import Survey
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import ball_points
from cablp.requests import PlayEach, Plays

# A scan has at most so many points, and the root of that along each axis.
_MOST_POINTS = 1000
# The best of every so many points is kept, and gets so many new points near it.
_KEPT_ONE_IN, _CHILDREN = 8, 3


class Scans:
    """Scans the survey's axes whenever it has found one more, doubled its rounds, or halted."""

    def __init__(self, ledger: Ledger, survey: Survey) -> None:
        self._ledger, self._survey = ledger, survey
        self._points = self._found = self._survey_rounds = 0
        self._survey_loss = 0.0

    def run_if_due(
        self, climb: Climb, rounds: float, *, halted: bool, is_thrifty: bool
    ) -> Plays[Climb]:
        """Scan in at most about so many `rounds`. Returns the climb to continue.

        One that `is_thrifty` also loses at most a share of what the survey has since the last.
        Any other waits until the survey has `halted`.
        """
        ledger, survey = self._ledger, self._survey
        has_grown = survey.rounds > (1 if halted else 2) * self._survey_rounds
        is_due = survey.found > self._found or (has_grown and len(survey.leads))
        # When there's nothing more to wait for, an axis that isn't sure yet is worth a try.
        rank = max(survey.found, 1) + (halted and survey.found < ledger.problem.k)
        rank = min(rank, len(survey.axes))
        most = min(math.isqrt(_MOST_POINTS) ** rank, _MOST_POINTS, rounds / _CHILDREN)
        has_room = Constants.scan and most >= BATCH * (rank + 1)
        if not (is_due and (has_room if is_thrifty else halted)):
            return climb
        loss, is_limited = survey.loss(climb.level), is_thrifty and ledger.noise.sigma
        may_lose = Constants.scan * (loss - self._survey_loss) if is_limited else math.inf
        self._found, self._survey_rounds, self._survey_loss = survey.found, survey.rounds, loss
        if has_room:
            frame = Frame(ledger.problem, survey.axes[:rank])
            places, rewards = yield from self._cover(frame, most, may_lose, climb.level)
            climb = yield from self._follow_up(frame, places, rewards, climb)
        return climb if is_thrifty else (yield from self._follow_the_fit(climb))

    def _follow_the_fit(self, climb: Climb) -> Plays[Climb]:
        """Climb from the top of the survey's fit too, which sees along valleys and past ripples."""
        ledger = self._ledger
        top = self._survey.table.top(
            ledger.problem, self._survey.leads, climb.answer, ledger.noise.sigma
        )
        if top is None or ledger.tamer.rare:  # The fit knows nothing of rare values.
            return climb
        rival, spent = climb.moved_to(top), ledger.spent
        rounds = min(ledger.left, ledger.expected_rounds) / _KEPT_ONE_IN
        while ledger.spent < spent + rounds:
            yield from rival.step()
        holds = yield from duel(ledger, climb.answer, rival.answer, rounds / 2, margin=1)
        return climb if holds else rival

    def _cover(
        self, frame: Frame, most: float, may_lose: float, level: float
    ) -> Plays[tuple[Floats, Floats]]:
        """Places spread over the frame until they have lost `may_lose`, and their rewards."""
        k = len(frame.axes)
        places, rewards, count = np.empty((0, k)), np.empty(0), BATCH * (k + 1)
        while count > 0:
            new = frame.spread(self._points, count)
            self._points += count
            places = np.vstack([places, new])
            rewards = np.append(rewards, (yield from self._play(frame, new, 1)))
            # Without the worst few, which may be wild or failed.
            usual = np.sort(rewards)[len(rewards) // _KEPT_ONE_IN :]
            loss = level - np.append(usual[usual > -np.inf], level).mean()
            affordable = may_lose / loss if loss > 0 else most
            count = int(min(affordable, most, BATCH * len(places))) - len(places)
        return places, rewards

    def _follow_up(
        self, frame: Frame, places: Floats, rewards: Floats, climb: Climb
    ) -> Plays[Climb]:
        """Play ever fewer points near the lone tops, and move the climb if the last one wins."""
        ledger, (count, k) = self._ledger, places.shape
        order = lone_tops(
            np.vstack([places, frame.place(climb.answer)]), np.append(rewards, climb.level)
        )
        best = places[order[order < count][: count // _KEPT_ONE_IN]]
        jitter = spacing = count ** (-1 / k)
        repeats = 1
        while len(best):
            jitter /= 2
            places = best.repeat(_CHILDREN, axis=0)
            places += ball_points(len(places), k, jitter, ledger.rng)
            rewards = yield from self._play(frame, places, repeats)
            best = places[np.argsort(-rewards)[: len(places) // _KEPT_ONE_IN]]
            repeats *= 2 if ledger.noise.sigma else 1
        winner = frame.arms(places[rewards.argmax()], np.zeros(ledger.problem.d))
        wins = rewards.max() > climb.level
        if wins and ledger.noise.sigma:
            wins = yield from duel(ledger, winner, climb.answer, max(_KEPT_ONE_IN, count / 4))
        # A probe of this length moves Ax by about the points' spacing.
        length = spacing * ledger.problem.radius * math.sqrt(ledger.problem.d)
        if not wins:
            return climb
        self._survey.settle_loss(climb.level)
        return Climb(ledger, winner, length)

    def _play(self, frame: Frame, places: Floats, repeats: int) -> Plays[Floats]:
        """The places' rewards, or −∞ for one that failed."""
        d, rewards = self._ledger.problem.d, []
        for part in np.array_split(places, len(batches(len(places), d))):
            arms = frame.arms(part, np.zeros(d))
            means = yield PlayEach(arms, repeats)
            rewards.append(means + self._ledger.tamer.rare_means(arms, repeats))
        return np.asarray(np.fmax(np.concatenate(rewards), -np.inf))
