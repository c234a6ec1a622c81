#import "../lib.typ": *

= The rate of the original's problem <sec:rate>

The original calls its rate $n^((k+1) slash (k+2))$ nearly optimal, though for a class that is slightly restricted #tag("text"). The restrictions are two derivatives and
$alpha > 0$. They are not slight (@tab:rates). Two derivatives lower the rate, and without a lower bound on $alpha$ its exponent depends on $d$ again.

== From above

A smooth reward is flat near an inner maximum, and flat along the sphere near one on the boundary. So a grid with step $1 slash M$, which has arms on the sphere too, misses only about $1 slash M^2$ in a round. Balancing that against the cost of
trying $M^k$ arms gives the exponent $(k+2) slash (k+4)$, which outgrows Theorem 3’s $sqrt(n)$.

#statement("run_bound", hypotheses: false)[
  Under the original's hypotheses, @alg:certified has #formula("certified_rate") for every $k >= 1$. With constants, if $P$ is Theorem 3’s bound,
  $ #formula("expected_bound"). $
  The grid depends on $n_2$, which lies between $3n slash 4$ and $n$; here $M$ takes its least value in that range, and $K$ its largest. Given a Phase 1 of $n_1$ rounds whose certificate $s$ is right, the expectation over Phase 2 is within
  $ #formula("run_bound"). $
]

The first of these bounds has a slack of #slack("run_bound.expected") on gentle rewards. The second can be used at ordinary budgets. We ran six reward
families#sizes("run_bound.runs", "d", "k", "sigma", "trials"): a quadratic with its maximum inside
the ball or on its boundary, a mean of logistic curves, one Gaussian _bump_, a narrow peak beside a broad _decoy_, and several
_peaks_. At $n = 10^6$, that bound is #num("run_bound.tight.measured") times the regret in the median (@fig:run_bound.bound), and below the trivial $2 B n$
#if above("run_bound.informative", 0.9999) [in every run] else [in a share #num("run_bound.informative") of the runs].
There the certified algorithm has #interval("run_bound.over_original_fixed_horizon") times the calibrated
original's regret, as a geometric mean over the families, and #interval("run_bound.over_original_moss") times if the original runs MOSS too.
At the least favourable budget, with UCB or with MOSS, that ratio is #num("run_bound.over_original_worst").#if-published[ From $n = 10^8$ on it is behind on the decoy and the peaks.] The original's UCB is the _fixed-horizon_ one, with $log n_2$ in place of $log t$, which can be simulated for longer.

== A weak or missing direction

If $k$ is too large then $alpha = 0$, and a right certificate stays at 1. But suppose that no direction's slope is anywhere much larger than its average on the sphere. Then a direction that is hard to find is also cheap to miss, which is what @alg:certified’s cap is for.
After $n_1$ rounds, any direction that is still hidden is so weak that leaving it out costs about $n slash sqrt(n_1)$, and the cap balances that against $n_1$.
Let $norm(w)_r^2 = EE(w^top nabla r(x))^2$, for $x$ uniform on the unit sphere.

#statement("weak_direction", hypotheses: false)[
  Suppose that $abs(w^top nabla r)$ and $abs(nabla^2 r thin w)$ are at most $Lambda norm(w)_r$ throughout the ball, for every $w$. Then, however small $alpha$ is,
  @alg:certified has #formula("capped_exponent"). @app:weak has the constants.
]

A quadratic with $nabla r = b + Q x$ has $norm(w)_r^2 = (w^top b)^2 + abs(Q w)^2 slash d$, so $Lambda^2 = 1 + d (1 + nu)^2$ serves for every quadratic. On one whose second direction is missing#sizes("weak_direction.troughs", "d", "n", "trials"),
the loss in a round falls from #num("weak_direction.missing_first_loss") to #num("weak_direction.missing_last_loss"). With a weak one it falls from
#num("weak_direction.weak_first_loss") to #num("weak_direction.weak_last_loss").

== From below

No method has a better rate than Theorem 4. Take a _ring_: a dip at the origin, level ground around it, and there one bump of height $h$,
$ g(y) = h (1 - abs(y - y^*)^2 slash h)_+^3 - (1 slash 4 - abs(y)^2)_+^3. $
The dip gives it the original's $alpha$, and the bump can hide in about $h^(-k slash 2)$ places. Each takes about $1 slash h^2$ plays to rule out, so a method either pays for all of them, or misses the bump.

#statement("least_regret", hypotheses: false)[
  Rings have $H <= 6$, and an $alpha > 0$ that does not depend on $h$. It is of order $1 slash d$: #formula("ring_alpha"), which is positive for $d > 4k + 6$. On the worst of them every method has
  #formula("least_smooth_rate"), even if it is told $A$.
]

So the rate cannot be improved on any class whose $alpha$ is small enough to admit them, once they are scaled to its $C_2$. On the worst ring for each $n$#sizes("run_bound.worst", "d", "sigma", "trials"), the certified algorithm's regret has the exponent
#worst-exponents("run_bound") (@fig:run_bound.bound).
#if-published[So the fit matches at $k = 1$, and falls short of the stated exponent at $k = 2$ and 3. At the shorter of these horizons, Phase 1’s $sqrt(n)$ is still much of the regret on the highest bumps, which lowers the fit.]
$R_2$ alone has #listed(rows("run_bound.worst").map(row => row.at("R₂ alone"))). A simulation cannot prove a lower bound, but it could refute one.
#if-holds("least_regret.bound")[None of the eight methods that we tried does#sizes("least_regret.critical", "d", "k", "n", "trials"): the least of their regrets is #num("least_regret.bound.measured") times the explicit bound.]

#fig("run_bound.bound")

== Without conditioning

If the reward may be level nearly everywhere, nothing points to the subspace, and a method can only try points blindly. A cone on the boundary of the ball is then hard to meet: if its height is $h$, a blind play hits it with a chance of about $h^((d+k-2) slash 2)$.

#statement("unconditioned", hypotheses: false)[
  Let $d >= k + 2$. On bounded Lipschitz rewards with no condition on $alpha$, the least possible worst regret is #formula("unconditioned_rate"). MOSS on random points of the sphere attains it.
]

On the worst cone#sizes("unconditioned.points", "k", "n", "trials"), random points have the exponent #measured("unconditioned.attained_d5_k1") at $d = 5$, against the stated
#predicted("unconditioned.attained_d5_k1")#if run.name == none [, and #measured("unconditioned.attained_d3_k1") at $d = 3$, against #predicted("unconditioned.attained_d3_k1")]. Two derivatives do not lift this curse: a lower bound is then $n^((d+k+2) slash (d+k+6))$.

== A Phase 2 that zooms

The worst rewards are flat, but typical ones have curved peaks. For those, the works that the original cites reach $sqrt(n)$ in a known space @bubeck2011. Our version covers the subspace with cubes, drops each that
cannot hold the best arm, and splits the rest (@app:zoom). Near a peak only a few cubes of each size survive, so the work no longer grows with the grid. It is told $H' = H + L slash (1 + nu)$, as CAB-LP is told $C_2$.

#statement("zoom", hypotheses: false)[
  If the reward within $cal(P)$ falls at least quadratically with the distance from a finite set of maxima, zooming has #formula("zoom_rate"), for every $k$ and however many lower peaks there are.
  Otherwise it has the rate of Theorem 4, times a logarithm.
]

In the true subspace#sizes("zoom.levels", "k", "n", "trials"), its exponent is #measured("zoom.rate_decoy") on the decoy and #measured("zoom.rate_peaks") on the peaks.
As the certified algorithm's Phase 2#sizes("zoom.whole", "d", "k", "n"), and with $H'$ guessed from the rewards, the total has #measured("zoom.whole_decoy") and #measured("zoom.whole_peaks").
#if-published[Its constant is large, though. Up to $n_2 = 10^6$, UCB-1 and MOSS on their fixed grids both lose less, and at the shortest budget so does the tree search HCT @azar2014.]
