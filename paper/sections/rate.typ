#import "../lib.typ": *

= The rate of the original's problem <sec:rate>

The original calls its rate $n^((k+1) slash (k+2))$ nearly optimal, though for a class that is slightly restricted #tag("text"). The restrictions are two derivatives and
$alpha > 0$. They are not slight (@tab:rates). Two derivatives lower the rate, and without a lower bound on $alpha$ its exponent depends on $d$ again.

== From above

A smooth reward is flat near an inner maximum, and flat along the sphere near one on the boundary. So a grid with step $1 slash M$, which has arms on the sphere too, misses only about $1 slash M^2$ in a round. Balancing that against the cost of
trying $M^k$ arms gives the exponent $(k+2) slash (k+4)$, which outgrows Theorem 3’s $sqrt(n)$. That exponent is known for smooth rewards in a known space @liu2021. What is new is that a hidden subspace leaves it unchanged.

#statement("run_bound", hypotheses: false)[
  Under the original's hypotheses, @alg:certified has #formula("certified_rate") for every $k >= 1$. With constants, if $P$ is Theorem 3’s bound,
  $ #formula("expected_bound"). $
  The grid depends on $n_2$, which lies between $3n slash 4$ and $n$; here $M$ takes its least value in that range, and $K$ its largest. Given a Phase 1 of $n_1$ rounds whose certificate $s$ is right, the expectation over Phase 2 is within
  $ #formula("run_bound"). $
  If $sigma$ is not told but estimated (@app:run-bound), both bounds grow by #formula("estimate_cost"), and $n_2$ is at least $n slash 2$.
]

#stated("Corollary", "ours")[
  Theorem 1’s rate, #formula("every_k_rate"), can be had in expectation for every $k >= 1$, since $(k + 2) slash (k + 4) < (k + 1) slash (k + 2)$.
]

The theorem's first bound has a slack of #slack("run_bound.expected") on gentle rewards. The second can be used at ordinary budgets. We ran six reward
families#sizes("run_bound.runs", "d", "k", "n", "sigma", "trials"): a quadratic with its maximum inside
the ball or on its boundary, a mean of logistic curves, one Gaussian _bump_, a narrow peak beside a broad _decoy_, and several
_peaks_. Where that bound is below the trivial $2 B n$, it is #slack("run_bound.bound") times the regret in the median (@fig:run_bound.bound).

== A weak or missing direction

If $k$ is too large then $alpha = 0$, and a right certificate stays at 1. But suppose that no direction's slope is anywhere much larger than its average on the sphere. Then a direction that is hard to find is also cheap to miss, which is what @alg:certified’s cap is for.
After $n_1$ rounds, any direction that is still hidden is so weak that leaving it out costs about $n slash sqrt(n_1)$, and the cap balances that against $n_1$.
Let $norm(e)_r^2 = EE(e^top nabla r(x))^2$, for $x$ uniform on the unit sphere.

#statement("weak_direction", hypotheses: false)[
  Let $B$ and $L$ be finite, and the noise Gaussian. Suppose that $abs(e^top nabla r)$ and $abs(nabla^2 r thin e)$ are at most $Lambda norm(e)_r$ throughout the ball, for every $e$. Then, however small $alpha$ is,
  @alg:certified has #formula("capped_exponent"). @app:weak has the constants.
]

A quadratic has $norm(e)_r^2 = (e^top nabla r(0))^2 + abs(nabla^2 r thin e)^2 slash d$, so $Lambda^2 = 1 + d (1 + nu)^2$ serves for every quadratic.
On quadratics whose second direction is weak or missing#sizes("weak_direction.uncapped", "d", "n", "trials"),
$R_1 + R_3$ has at worst the exponent #measured("weak_direction.sublinear"), #if above("weak_direction.sublinear.measured", 2 / 3) [which is above] else [against] the stated $2 slash 3$. The cap sets the length of Phase 1, and so largely imposes that exponent.
#if-fails("weak_direction.no_cap")[Without the cap, the exponent is #measured("weak_direction.no_cap").]

== From below

No method has a better rate than Theorem 4. Take a _ring_: a dip at the origin, level ground around it, and there one bump of height $h$,
$ g(z) = h (1 - abs(z - z^*)^2 slash h)_+^3 - 1/4 (1 - 4 abs(z)^2)_+^3. $
The dip gives it the original's $alpha$, and the bump can hide in about $h^(-k slash 2)$ places. Each takes about $1 slash h^2$ plays to rule out, so a method either pays for all of them, or misses the bump.

#statement("least_regret", hypotheses: false)[
  Rings have $B <= 1 slash 4$, $L <= 1$, $L_2 <= 6$, and an $alpha > 0$ that does not depend on $h$. In fact #formula("ring_alpha"), which nears $L_2^2 slash d$ as $d$ grows. Under Gaussian noise with $sigma > 0$, on the worst of them every method has
  #formula("least_smooth_rate"), even if it is told $A$.
]

A quadratic with $nabla g(0) = 0$ has at most $alpha = L_2^2 slash d$, so for large $d$ the rate cannot be improved even at nearly that $alpha$. For each $n$ we take the worst of a few heights of order $n^(-2 slash (k+4))$#sizes("run_bound.worst", "d", "n", "sigma", "trials"). There the certified algorithm's regret has the exponent
#measured("run_bound.worst_k1") at $k = 1$, against the stated #predicted("run_bound.worst_k1")#if run.name == none [, and #measured("run_bound.worst_k2") at $k = 2$, against #predicted("run_bound.worst_k2")] (@fig:run_bound.bound).
#for k in (if run.name == none { (1, 2) } else { (1,) }) {
  let fit = check("run_bound.worst_k" + str(k))
  if fit != none and fit.built_in [At $k = #k$ the worst height lies at the edge of our sweep, so that fit confirms nothing. ]
}
#if-published[The second fit leaves out the largest $n$. Phase 1’s $sqrt(n)$ is still part of the regret at these budgets, which lowers both.]
A simulation cannot prove a lower bound, but it could refute one.
#if-holds("least_regret.bound")[None of the methods that we tried does#sizes("least_regret.critical", "d", "k", "n", "trials"): the least of their regrets is #num("least_regret.bound.measured") times the explicit bound.]

#fig("run_bound.bound")

== Without conditioning

If the reward may be level nearly everywhere, nothing points to the subspace, and a method can only try points blindly. A cone on the boundary of the ball is then hard to meet: if its height is $h$, a blind play hits it with a chance of about $h^((d+k-2) slash 2)$.

#statement("unconditioned", hypotheses: false)[
  Let $d >= k + 2$, and let the noise be Gaussian with $sigma > 0$. On rewards with a fixed bound $B$ and Lipschitz constant $L$, both positive, and no condition on $alpha$, the least possible worst regret is #formula("unconditioned_rate"). MOSS on random points of the sphere attains it.
]

#if-holds("unconditioned.bound", "unconditioned.upper")[
  No method that we tried beats the explicit lower bound on such cones#sizes("unconditioned.cones", "d", "k", "n", "trials"). On a cone that fills the ball, the explicit upper bound is #slack("unconditioned.upper") times the regret of random points.
]
Two derivatives do not lift this curse: a lower bound is then $n^((d+k+2) slash (d+k+6))$.

== A Phase 2 that zooms

The worst rewards are flat, but typical ones have curved peaks. For those, the works that the original cites reach $sqrt(n)$ in a known space @bubeck2011. Our version covers the subspace with cubes, drops each that
cannot hold the best arm, and splits the rest (@app:zoom). Near a peak only a few cubes of each size survive, so the work no longer grows with the grid. It is told $L'_2 = L_2 + L slash (1 + nu)$, as CAB-LP is told $C_2$.

#statement("zoom", hypotheses: false)[
  Assume the original's hypotheses, with $sigma > 0$, and let zooming be told $L'_2$, or a bound on it. If $g$ falls at least quadratically with the distance from a finite set of maxima, zooming has #formula("zoom_rate") in the true subspace, and at most $O(n_2 sin^2 theta_max)$ more in any other.
  So @alg:certified, with zooming as its Phase 2, has #formula("whole_zoom_rate"), for every $k$ and however many lower peaks there are.
  Without the condition on $g$, zooming has the rate of Theorem 4, times a logarithm.
]

In the true subspace#sizes("zoom.levels", "k", "n", "trials"), its exponent is #measured("zoom.rate_decoy") on the decoy and #measured("zoom.rate_peaks") on the peaks.
With Phase 1#sizes("zoom.learnt", "d", "k", "n", "trials"), the whole regret has the exponent #measured("zoom.whole").
#if-published[Zooming's constant is large, though. Up to $n_2 = 10^6$, MOSS on its fixed grid loses less.]
