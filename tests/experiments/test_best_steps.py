"""The search for CAB-LP's best step is fair to it."""

from cablp.audit.seeds import Seeds
from cablp.experiments.price.trials import best_steps

INSTANCE = {"reward": "quadratic", "design": "bernoulli", "estimator": "dantzig", "d": 6, "k": 2}


def test_a_useless_first_level_doesnt_leave_the_step_too_short():
    for seed in range(8):
        first, last = best_steps(
            Seeds(seed),
            **INSTANCE,
            sigma=10.0,
            n_centres=4,
            oversampling=3.0,
            least_repeats=1,
            most_repeats=10**12,
            levels=2,
            step_ratio=2.0,
        )
        assert last["error"] < 0.2 < first["error"]
