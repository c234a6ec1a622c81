#import "../lib.typ": *

= The audit of Phase 2 and of the total <sec:phase2>

== The cost of a wrong subspace

#statement("projection")[
  #formula("projection_bound").
]

#fig("projection.loss")

We tilt the true subspace#sizes("projection.tilted", "d", "k") by a set $E$, at random and in the worst direction, and compute the best
arm that is left in it (@fig:projection.loss).
#if-holds("projection.interior")[
  A maximum inside the ball costs nothing at all while $abs(x^*) <= (1 + nu) cos theta_max$, because
  the tilted subspace still holds an arm with the same $A x$.
]
Only maxima on the boundary test the lemma at small errors. There the loss has the exponent
#measured("projection.exponent_worst") in $E$, and the slack goes from
#num("projection.slack_at_most_error") at the largest error to #num("projection.slack_at_least_error")
at the smallest.
#if above("projection.exponent_worst.measured", 1.5) [
  This is looseness in an exponent and not in a constant, and @sec:quadratic repairs it.
]
#verdict("projection")

#statement("mismatch")[
  With Lemma 3’s probability, #formula("mismatch_bound").
]

This chains Lemmas 1 and 3, and we run it through the whole of Phase 1 (@fig:mismatch.loss). With the
stated constants the slack is #num("mismatch.slack"). Lemma 3 loses a factor of
#num("mismatch.slack_from_lemma3"), and Lemma 1, applied to so small an error, a factor of
#num("mismatch.slack_from_lemma1"). The loss has the exponent #measured("mismatch.exponent") in $f$,
where the bound has #predicted("mismatch.exponent").
#verdict("mismatch")

== The bandit on the lattice

#statement("grid_bandit")[
  #formula("grid_rate"). With constants #ours, for any $M$, #formula("grid_bound").
]

#fig("grid_bandit.bandit")

No finite range of horizons can contradict an $O(dot)$, so the verdict rests on the explicit form,
run in the true subspace (@fig:grid_bandit.bandit). Its slack is #slack("grid_bandit.bound"). The rate
is a worst case over Lipschitz rewards. At $k = 2$, where it is $3 slash 4$, a cone gives the exponent
#interval("grid_bandit.exponent_cone_k2") and a smooth interior maximum
#interval("grid_bandit.exponent_quadratic_k2")\; #table-ref("grid_bandit.exponents") has the other cases.
#if above("grid_bandit.exponent_cone_k2", 0.7) and below("grid_bandit.exponent_quadratic_k2", 0.65) [
  So the rate is nearly attained by a kink, which Phase 1’s hypotheses exclude, and pessimistic for a
  smooth peak.
]
#if below("grid_bandit.best_fineness_quadratic", 1) [
  For that peak the lattice is also too fine: the best $M$ that we ran is
  #num("grid_bandit.best_fineness_quadratic") times the lemma's.
]
#if above("grid_bandit.exponent_quadratic_boundary_k1", 0.62) [
  A smooth maximum on the boundary can act as a kink, since the slope there is not zero: at $k = 1$ it
  gives #num("grid_bandit.exponent_quadratic_boundary_k1"), against $2 slash 3$.
]
The
longest runs use the fixed-horizon index of @sec:simulation. Where both can be run, its regret is
#interval("grid_bandit.index_ratio") times UCB-1’s.
#verdict("grid_bandit")

== The regret of the whole algorithm <sec:regret>

#statement("regret")[
  With #formula("theorem_accuracy"), with high probability over Phase 1 and in expectation over
  Phase 2, the regret is
  $ O(#formula("phase1_factor") dot #formula("phase1_growth") + #formula("phase2_rate")). $
  The second term is in the prose; the first is restated, with $p$ a failure probability.
]

#fig("regret.rate")

The first term grows more slowly than $n$ by a power only for $k >= 3$. The prose says that the
second term rules for $k > 3$; in our restatement it does so at $k = 3$ too, by a logarithm. The
constants are the greater obstacle. With ours, the theorem's Phase 1 first fits into the budget at
$log_10 n = #num("regret.budget_digits_k3")$ for $k = 3$, and at #num("regret.budget_digits_k5") for
$k = 5$ (#table-ref("regret.horizons")). 
#if above("regret.budget_digits_k5", 15) [No run that we can simulate is inside the theorem's hypotheses.]
#if-vacuous("regret.first_term")[At every budget that we ran, the first term is vacuous.]

With the calibrated schedule#sizes("regret.horizons", "d", "sigma"), the exponent of $R_2 + R_3$ in $n$ is #measured("regret.rate_k2") for
$k = 2$ and #measured("regret.rate_k3") for $k = 3$, against the second term's
#predicted("regret.rate_k2") and #predicted("regret.rate_k3") (@fig:regret.rate). We leave $R_1$ out
because the schedule imposes its exponent. The control, a Phase 1 that never averages, has the exponent
#measured("regret.no_averaging").
#if below("regret.exponent_r3_k2", "regret.exponent_r2_k2") [
  $R_3$ grows more slowly than $R_2$ (#num("regret.exponent_r3_k2") against
  #num("regret.exponent_r2_k2") at $k = 2$), although the theorem balances the two. One cause is
  that Lemma 1 is loose. Another is that the ball caps the step over much of this range, where $E$ falls
  faster than $N^(-1 slash 4)$. So the slope of the sum is not yet its limit.
]
As $d$ grows#sizes("regret.dimensions", "d", "k", "n"), the exponent of $R_2 + R_3$ is
#measured("regret.dimension") with $n_1 prop d$, where the first term has
#predicted("regret.dimension") (@fig:regret.budget).
#if-holds("regret.rate_k2", "regret.rate_k3", "regret.dimension")[
  So the original's central claim, a rate in $n$ set by $k$ and a cost only polynomial in $d$, agrees
  with the runs once the constants come from a pilot.
]
#verdict("regret")

== What holds, what is loose, what is vacuous <sec:stock>

#let checks = originals.map(s => s.checks).flatten()
#let real = checks.filter(c => not c.control)
#let inside = real.filter(c => c.scope == "inside")
#let controls = checks.filter(c => c.control)
#let count(group, outcome) = group.filter(c => c.outcome == outcome).len()
#let vacuous = originals.filter(s => count(s.checks.filter(c => not c.control), "vacuous") > 0)

_What holds._ Of the #inside.len() checks made inside the hypotheses, #count(inside, "holds") hold
and #spelled(count(inside, "fails")) #if count(inside, "fails") <= 1 [fails] else [fail]. The same
code caught #count(controls, "fails") of #controls.len() planted faults.

_What is loose._ What the constants lose at each link adds up: there is a factor of
#num("rip.size_slack") in the directions, #num("dantzig.level_slack") in $lambda$,
#slack("dantzig.smallest_level") in the recovery bound, and in the end
#num("averaging.log10_slack") orders of magnitude in $N$. Better constants would change no rate.
#if above("projection.exponent_worst.measured", 1.5) [
  Lemma 1’s exponent does change one, and it is the reason why the restated theorem leaves out
  $k = 1$ and $2$.
]

_What is vacuous._
#if vacuous == () [No check found its bound vacuous.] else [
  #listed(vacuous.map(s => plain(s.statement.place))) #if vacuous.len() == 1 [has] else [each have] a
  check whose bound says nothing at the sizes run.
]
#if above("subspace.log10_rounds", 12) [
  Lemma 3 has force only because a simulation can repeat a play at no cost: with its constants, an
  instance's cheapest run stands for about $10^#num("subspace.log10_rounds")$ rounds. The restated theory
  is a guide to exponents, and should not be used to set parameters.
]
