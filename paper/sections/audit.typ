#import "../lib.typ": *

= What CAB-LP promises, and what happens <sec:audit>

The original's proof is a chain of five links. The random design is nearly an isometry; so the selector recovers the gradients; so their span is
near the subspace; repeats make this true under noise; and so the regret is small. For each link we give the promise, and a _law_ #ours: a prediction
of the same quantity, with no fitted constant. A law uses only the algorithm, and none of the restated formulas. It is a derivation and not a theorem (@app:laws), so we test it,
by the ratio of measured to predicted. Where the runs fall into groups, we give the group that agrees worst.

Phase 1 measures $y = Phi(X) + w + H$, where $w$ is the noise and $H$ the Taylor term. Throughout, $m = max(d, mX)$, $G$ is a matrix of
independent standard normals, and the step obeys #formula("longest_step"), which keeps the plays in the ball.

== The isometry

#statement("rip")[
  $(1 - delta) norm(W)_F^2 <= abs(Phi(W))^2 <= (1 + delta) norm(W)_F^2$ for all $W$ of rank at most
  $k$, with probability at least #formula("rip_probability"). This form is in the prose;
  #formula("concentration_rate") and #formula("covering_rate") are restated.
]

#fig("rip.isometry")

Call the least such $delta$ the isometry constant $delta_k$. Let $G_k$ be the best rank-$k$ part of a $d times mX$ matrix $G$. The law is Gordon's bound @mixon,
$ delta_k approx (1 + (EE norm(G_k)_F) / sqrt(mPhi))^2 - 1, $
so the truth should be a little lower. We cannot compute $delta_k$, but a search for the worst $W$ bounds it from below. The search finds
#measured("rip.law") times the law#sizes("rip.scaling", "d", "n_centres", "k"). To promise the same $delta$, the statement needs
#interval("rip.size_slack") times as many directions (@fig:rip.isometry).

== The selector

#statement("dantzig")[
  Let #formula("curvature_constant"), #formula("covering_exponent") and
  $ #formula("stated_lambda"). $
  Then the best rank-$k$
  approximation of the selector's solution obeys #formula("recovery_bound"), with probability at least
  #formula("recovery_probability"). The original leaves $C_0$ open; we derive
  #formula("recovery_constant") #ours.
]

#fig("dantzig.recovery")

Without noise, recovery sets in abruptly @amelunxen @donoho2013. By the law, half of the problems are solved at
$ mPhi = min_t thick k (d + mX - k + t^2) + EE sum_i (sigma_i (G) - t)_+^2, quad G "of size" (d - k) times (mX - k), $
and we measure #measured("dantzig.law_transition") times that. Under noise the law is the fixed point of a small iteration, for any $lambda$. The error is
#measured("dantzig.law_error") times its prediction (@fig:dantzig.recovery). A $lambda$ that is too large harms the algorithm as well as its analysis: the selector shrinks its
answer by about $lambda$, and returns the zero matrix once $lambda >= norm(Phi^* y)$.

== The subspace

#statement("subspace", hypotheses: false)[
  Take Lemma 2’s hypotheses and its $lambda$, and $alpha > 0$. Let $0 < rho, f < 1$, #formula("signal_constant") and #formula("discriminant"). If $D > 0$ and
  $ #formula("step_window"), $
  then #formula("subspace_bound"), with Lemma 2’s probability less
  #formula("ill_conditioned_probability").
]

#fig("subspace.error")

The proof treats $H$ as a bias. But to second order $H$ is even in the directions, so it is uncorrelated with $Phi$, and acts as more noise. If $sigma_y^2$ is the mean square of $w + H$, then to first order in the error
$ E^2 approx 2 mu (d - k) thin sigma_y^2 tr (X X^top)^+, quad sigma_y^2 = (2 sigma^2 mX) / (N eps^2) + (eps^2 c_r^2) / (4 m_Phi^2). $
Here $c_r$ measures the reward's curvature at the centres, and $mu$ how much the selector amplifies noise. @fig:subspace.error draws the full law, of which this is the leading term.
The measured $E$ is #measured("subspace.law_steps") times it over the steps, and #measured("subspace.law_dimensions") times over
ranks and dimensions#sizes("subspace.by_dimension", "d", "k", "sigma").
#if-outcome("inconclusive", "subspace.law_dimensions")[The second interval is too wide to confirm the law to the tolerance that we set.]
At the largest size#sizes("subspace.largest", "d", "k") the ratio is #num("subspace.law_largest"), with no interval. In the figure's runs the lemma promises nothing. The original also asks for $mPhi < d mX$, which we drop (@app:statements).

== The repeats

#statement("averaging")[
  Averaging turns $sigma$ into $sigma slash sqrt(N)$, so Lemma 3 applies once
  #formula("least_repeats"). For a failure chance $p$, it takes the $mX$ below. Phase 1 then costs #formula("phase1_bound"), which grows as $N$ does.
]

#fig("averaging.repeats")

At the step that minimises $sigma_y$, the law for $E$ gives
$ N approx (8 sigma^2 c_r^2 mX) / (m_Phi^2 E^4) (mu (d - k) tr (X X^top)^+)^2. $
The $N$ at which Phase 1 really reaches a target error is #measured("averaging.law") times the full law's#sizes("averaging.needed", "d", "k", "sigma"). The proposition asks for
#interval("averaging.log10_slack") orders of magnitude more (@fig:averaging.repeats). But its fourth power is real, and it comes from repeating arms. A repeat averages the noise and not the Taylor term, so on a fixed design $E$ falls as
$n_1^(-1 slash 4)$. Fresh directions average both. With $N$ fixed and the longest step, $sigma_y^2$ falls as $1 slash mPhi$, so the law gives the same Phase 1 the rate $n_1^(-1 slash 2)$, until third derivatives show.

== The regret

#statement("regret", hypotheses: false)[
  Let the schedule be that of Lemma 3 and Proposition 1, for the accuracy
  #formula("theorem_accuracy") and a failure probability $p$. For $n$ large enough, with high probability over
  Phase 1 and in expectation over Phase 2, the regret is
  $ O(#formula("phase1_factor") dot #formula("phase1_growth") + #formula("phase2_factor") thin #formula("phase2_rate")). $
]

#fig("regret.parts")

The second term's rate in $n$ is in the prose, and its factor is ours; the rest is restated. The first term grows by a smaller power
than $n$ only for $k >= 3$. Under noise the theorem's own schedule cannot be played: with our constants, which may be far from the published ones, its Phase 1 at $d = 20$ and $k = 3$
first fits into the budget at $n approx 10^#num("regret.budget_digits_k3")$. So whole runs use a _calibrated_ schedule #ours, with constants from pilot runs (@app:verdicts).

Each part of the regret has a law. $R_1$ is $n_1$ times the mean gap of Phase 1’s arms, and $R_3$ follows from the selector's law. UCB ends with all its indices near one level @han2024, so an arm with the gap $Delta$ gets
$ max(1, thick (8 sigma^2 log n_2) / (Delta + t)^2 + 1/2) $
pulls, for the $t$ at which they add up to $n_2$. That gives $R_2$. Measured over predicted#sizes("regret.by_budget", "d", "k", "n") is #measured("regret.law_r1") for $R_1$,
#measured("regret.law_r2") for $R_2$ and #measured("regret.law_total") for the whole (@fig:regret.parts).

A rate is a worst case over a class of rewards, and the worst reward changes with $n$. We therefore use a low bump of height $h$ on a _plateau_ #ours,
$ g(z) = h (1 - abs(z - z^*)^2 / h)_+^3 - (abs(z) - 1/2)_+^3, quad abs(z^*) <= 0.1. $
Its $C_2$ stays bounded as $h -> 0$, and its rim gives $alpha > 0$. Choosing one $h$ for each $n$ would impose
the exponent, so we take the largest mean regret over a sweep of heights#sizes("regret.worst", "d", "sigma", "trials"). With the
logarithm removed, its exponent is #worst-exponents("regret").
#if-published[Nearly all of that regret is $R_2$, so this tests Phase 2’s rate, and hardly the subspace.]

== Where the proofs lose their factors

#tab("subspace.ledger")

@tab:subspace.ledger follows one setting through the proofs of Lemmas 2 and 3, an inequality at a time. The losses multiply, and $N$ pays each to the fourth power.
#if-published[The largest factor is that of the stated $lambda$, which allows for the worst direction of the correlated noise (@app:dantzig). Next comes Lemma 2’s constant, whose value is ours.]

#let searches = ("measurement.search_taylor_bound", "projection.search_projection_bound", "subspace.search_perturbation_bound", "mismatch.search_mismatch_bound")
A bound that is loose on typical runs may still be the best possible. Four bounds are sure, and not just probable: that on the Taylor term, Lemma 1, the step from $norm(Xhat_k - X)_F$ to $E$, and Proposition 2 given Lemma 3’s conclusion.
For each we searched for the worst case that its hypotheses allow. There the bound is #listed(searches.map(key => num(key + ".measured"))) times the quantity.
#if searches.all(key => ascending(0.99, key + ".measured", 1.01)) [So all four are tight, and no smaller constant would do.]

Lemma 1 is tight only at a right angle, though, and loose in its exponent. It charges for a tilted subspace in proportion to the angle, but we
measure the exponent #measured("projection.exponent_worst"). @fig:geometry (a) shows why. A tilted subspace still holds nearly every value of $A x$, and lacks only a thin rim of them.

#stated("Lemma 1’s sharp law", "ours")[
  If $g$ is $L$-Lipschitz and $sin theta_max <= s$, then
  $ #formula("angle_bound") <= L (1 + nu) s^2. $
]

@sec:quadratic proves it. With it, Theorem 1’s rate can be had for every $k$, and not only for $k >= 3$. Also, Phase 1 needs two derivatives,
but the lattice is made for one. A _coarse grid_, with larger steps and extra arms on the boundary, lowers the
exponent of $R_2$ to $(k+2) slash (k+4)$. @app:run-bound derives these. With both, a retuned CAB-LP that still repeats its arms loses about $n^(2 slash 3)$ to its subspace, so for $k >= 2$ it already has the exponent of @sec:rate, if it is told $alpha$ and $C_2$.
The next section lowers that price to $sqrt(n)$, covers $k = 1$, and needs neither constant.

== The verdicts

#let violated = originals.filter(s => s.verdict == "violated")
#if violated == () [None of our restatements is violated in our runs.] else [
  Our runs violate #listed(violated.map(s => plain(s.statement.place))).
]
But a loose upper bound survives almost any experiment, even one run on faulty code, so @tab:verdicts gives more
than a verdict. A bound's _slack_ is the median of bound over measurement, which is roughly the factor by which its constant could be wrong unnoticed. To see
that a check can fail, we send a planted fault through the same code. The original's statements and ours meet one standard. A form with explicit constants is _supported_ if it held on runs that met the hypotheses that its proof uses.
No finite run can establish a rate, so a rate is at best _consistent_, and a statement's verdict is the weaker of the two. @app:verdicts has the rules, and @app:statements the remaining statements.

#let is-rate(part) = "rate" in part or part == "near-optimality"
#let weakest(verdicts) = {
  let found = ("violated", "inconclusive", "vacuous", "consistent", "supported").find(v => v in verdicts)
  if found == none [–] else { badge(found) }
}
// A short sweep may leave a check with nothing to fit.
#let has-fit(key) = not key.ends-with(".measured") or {
  let found = check(key.trim(".measured", at: end))
  found == none or found.measured != none
}
#let exponents = (
  grid_bandit: ("grid_bandit.worst_k1.measured", "2/3"),
  conditioning: ("conditioning.rate.measured", "−1"),
  regret: ("regret.worst_k1.measured", "2/3"),
  lower_bound: ("lower_bound.near_known_ucb.measured", "2/3"),
  conjecture: ("lower_bound.exponent_known_moss_k1", "2/3"),
  price: ("price.rate_k1.measured", "1/2"),
  run_bound: ("run_bound.worst_k1.measured", "3/5"),
  weak_direction: ("weak_direction.sublinear.measured", "2/3"),
  least_regret: ("least_regret.worst_rate.measured", "3/5"),
  unconditioned: ("unconditioned.attained.measured", "3/4"),
  zoom: ("zoom.whole.measured", "1/2"),
)
#figure(
  ruled(
    (auto,) * 3 + (1fr,) + (auto,) * 5,
    ([statement], [target], [constants], [sizes], [trials], [slack], [faults], [rate], [exponent (stated)]),
    statements.map(s => {
      let (id, place, _, _, _, slack, planted, _) = verdict_rows.at(s.id)
      let rates = s.parts.keys().filter(is-rate)
      let others = s.parts.keys().filter(part => not is-rate(part))
      let verdicts(parts) = parts.map(part => s.parts.at(part))
      // A step of the proof belongs to no part, but can violate the whole.
      let whole = rates == () or s.verdict == "violated"
      let name = if whole { s.decided_by } else { s.parts_decided_by.at(others.first(), default: none) }
      let deciding = s.checks.find(c => c.name == name)
      let (sizes, trials) = if deciding == none { ("", "") } else { (deciding.sizes, str(deciding.trials)) }
      (
        [#plain(place)#if s.statement.dropped != () [†]],
        raw(id),
        weakest(if whole { (s.verdict,) } else { verdicts(others) }),
        sizes.split("; ").filter(part => part.starts-with(regex("[dk] = "))).join("; "),
        trials,
        plain(slack),
        plain(planted.replace(" caught", "")),
        weakest(verdicts(rates)),
        if id in exponents and has-fit(exponents.at(id).first()) [#interval(exponents.at(id).first())~(#exponents.at(id).last())] else [–],
      )
    }),
  ),
  caption: [
    Every statement, with the verdicts on its form with constants and on its rate. Those from Theorem 2 on are ours. “Faults” counts the planted ones that were caught. Theorem 1’s form with constants can be run only without noise. The sizes, trials and slack are those of the check that decided the
    form with constants, pooled over its settings, but Lemma 2’s slack includes that of $lambda$, and Proposition 1’s is that of $N$. Exponents are in $n$ (for Proposition 3, in $d$), and at $k = 1$ where $k$ is fitted apart; Lemma 4’s and Theorem 1’s have the logarithm removed.
    A rate is inconclusive if an interval straddles its tolerance, or a schedule or a sweep's edge may have set the fit. A dagger marks that we dropped the hypothesis $mPhi < d mX$, which
    no proof uses (@app:statements). #remake(run.command)
  ],
  placement: auto,
) <tab:verdicts>

The original makes two remarks on its rate. It conjectures that a better finite-armed bandit removes the logarithm #tag("text"), and one does. With
MOSS @audibert2009 in place of UCB-1 and #formula("moss_resolution"), we prove in @app:moss that
$ #formula("moss_bound") = O(n_2^((k+1) slash (k+2))). $
By the sharp law, Theorem 1’s $f$ makes $R_3$ smaller than that, and for $k >= 3$ so is $R_1$. So the total loses its logarithm too.
It also calls its rate nearly optimal, by a lower bound for Lipschitz rewards. That bound's
instances are narrow cones, which Theorem 1 does not cover. On them, at $k = 1$, CAB-LP's regret has the
exponent #interval("lower_bound.exponent_original_k1"), against the lower bound's $2 slash 3$.
That refutes nothing: the two stated exponents are equal, but concern different classes of rewards.
