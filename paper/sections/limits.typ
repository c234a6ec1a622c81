#import "../lib.typ": *

= Limits and conclusion

_The statements are our restatements._ Exponents that are in the prose carry over to the original, but
every slack that we report depends on constants that nobody has compared with it. Neither the
restatements nor our proofs have been checked by a person.

_A simulation cannot prove a bound._ It visits a few reward families, and the plateau is only the hardest that we know.
Runs inside the hypotheses of Phase 1 need a certified isometry, so they have small $d$ and more
measurements than unknowns, unlike the setting that motivates the algorithm. A few dozen successes
cannot confirm a probability near 1, and the intervals say how far they go. Exponents are fitted over
finite ranges, and intervals are not corrected for the number of checks.

_Whole runs with noise are not the theorem's algorithm._ They use our constants, our $lambda$ and our index for
Gaussian noise, and the longest use the fixed-horizon index. Other constants would give other
comparisons, which is why the ablation has a tuned control.

_The refined method has no guarantee._ It was developed on the reward families on which it is compared,
though on other seeds, and has dozens of constants set by pilots or by judgement. The comparisons are
nearly all at one $k$ and one $sigma$. Pilot runs on the problems from elsewhere also informed its design, while
the rivals were only tuned.
We did not compare it with Bayesian optimisation, and the problems from elsewhere are still simulations.

Within these limits, slacks and exponents say more than verdicts do. Setting a bound's exponent beside the measured one shows where a proof can
be improved, and Refinements 1, 2 and 4 each take a few lines once that place is known. Two questions
remain open: a regret bound for a method that, like ours, places its centres adaptively, and the true
dependence of the regret on $d$.
