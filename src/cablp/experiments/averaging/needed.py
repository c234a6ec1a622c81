"""The N that a target accuracy needs, read off the measured errors, beside Proposition 1's."""

import math

import numpy as np
import pandas as pd

from cablp.audit.evidence import Evidence
from cablp.bounds.phase1_parameters import ProofConstants, least_repeats
from cablp.bounds.subspace import subspace_bound
from cablp.numerics.arrays import Floats


def last_crossing(repeats: Floats, errors: Floats, target: float) -> float:
    """The N from which `errors` stay within `target`, interpolated in the logarithms.

    It is NaN if the N that were run don't bracket it.
    """
    missed = np.flatnonzero(errors > target)
    if not len(missed) or missed[-1] == len(errors) - 1:
        return math.nan
    pair = [missed[-1] + 1, missed[-1]]
    return math.exp(np.interp(math.log(target), np.log(errors[pair]), np.log(repeats[pair])))


def needed_rows(evidence: Evidence, study: str) -> pd.DataFrame:
    """For each instance and target f, the N `needed` and the N `stated`."""
    frame = evidence.trials(study)
    ends = [evidence.threshold(f"{end}_target") for end in ("least", "most")]
    targets = np.geomspace(ends[0], ends[1], int(evidence.threshold("targets"))).tolist()
    rows = []
    for _, curve in frame.groupby(["instance", "d", "sigma", "design", "estimator"], sort=False):
        first = curve.iloc[0]
        setting = ProofConstants(
            d=first.d, k=first.k, alpha=max(first.alpha, 1e-12), c2=first.c2, sigma=first.sigma
        )
        measured = curve.repeats.to_numpy(float), curve.error.to_numpy(float)
        rows += [
            {
                **first[["trial", "d", "k", "n_centres", "sigma"]],
                "accuracy": target,
                "needed": last_crossing(*measured, subspace_bound(target)),
                "stated": least_repeats(setting, target, first.n_centres),
            }
            for target in targets
        ]
    return pd.DataFrame(rows)
