#import "../lib.typ": *

= Simulating long horizons <sec:simulation>

Rates that differ by a tenth in the exponent separate only over many decades of $n$, far more than
can be played round by round. So under Gaussian noise the algorithm's requests are served by shortcuts #ours. The audited code is still the
code that runs on a user's own function.

*Phase 1.* The mean of $N$ plays is one Gaussian draw of deviation $sigma slash sqrt(N)$, charged as
$N$ rounds. We solve the selector by Douglas–Rachford splitting, and stop on the duality gap between two feasible points. That bounds the error in the objective, and not the
distance to the minimiser.

*Phase 2.* With $log n_2$ in place of $log t$, Lemma 4’s bound is unchanged (@app:grid), and an arm's index depends on its own rewards alone, as MOSS's does. The final pull counts are then the times at which the indices
first fall below one level, and we find these by halving intervals of Brownian bridges. The one inexact step skips intervals in which a crossing is very unlikely;
#raw("cablp.numerics.ucb.passage") shows that a run misses one with a chance of at most #constant("miss_probability"), given ideal random numbers and exact arithmetic. Double precision limits $n$ to #constant("longest_horizon").
The project's tests require the same pull counts as a plain loop on the same noise. At the longest horizons no loop can follow, and
they check only the noiseless case and a necessary condition on the final state.
