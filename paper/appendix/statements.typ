#import "../lib.typ": *

= The statements, one by one <app:statements>

Each statement's card has its figures, and every check. Statements carry the numbers of the arXiv version. Those of Lemma 4 and of Propositions 1 and 2 are inferred
from their order.

== Phase 1

#statement("measurement")[
  $y = Phi(X) + w + H$, where $X$ has rank at most $k$, the Taylor term obeys
  #formula("taylor_bound"), and the noise has #formula("noise_covariance").
]

Defining $H$ as the remainder would make this a tautology, so we compute each term without the
plays: $Phi(X)$ from the gradients, $H$ by integrating the Hessian along each step, and $w$ from its
own random stream. The largest relative residual is
#if below("measurement.identity.measured", 1e-9) [round-off] else { measured("measurement.identity") },
against #measured("measurement.wrong_scale") when the plays use a wrongly scaled $Phi$. The Taylor bound has a slack of #slack("measurement.taylor_bound").
#if-holds("measurement.noise_covariance")[
  The noise is correlated as stated, because every $y_i$ subtracts the same plays of the centres:
  the covariance of two measurements is #measured("measurement.noise_covariance") times the formula.
]

*The isometry.* The search for the worst $W$ alternates over its two factors. From above, $norm(Phi^* Phi - I)$ bounds $delta_k$ for every rank, so a large design can be _verified_.
#if-holds("rip.probability_k", "rip.probability_4k")[
  At the size that the bound asks for#sizes("rip.promised", "d", "n_centres", "k", "delta"), that succeeds as often as promised.
]
#if-vacuous("rip.probability_at_transition")[At the size where the property sets in, the bound promises nothing.]

*Lemma 2.* The proof has two halves: $lambda$ covers the noise, that is $lambda >= norm(Phi^* (w + H))$, and any
covering level gives the bound. A simulation knows the smallest covering level, so it can price each
half. On verified designs#sizes("dantzig.certified", "d", "n_centres", "k"),
the stated $lambda$ is #num("dantzig.level_slack") times that level,
and at that level the bound has a slack of #slack("dantzig.smallest_level"). Compressive designs, with $mPhi < d mX$, cannot be verified.
The original's footnote 5 allows an inexact solve, and we give it a form in @app:dantzig.

*Lemma 3 and Proposition 1.* Two hypotheses pull against each other. The lemma asks for $mPhi < d mX$, but with our $q$ and $u$
its probability is then negative unless $d$ exceeds $16,#h(0pt)000 thin k$. Our proof never uses
that condition (@app:subspace), so we drop it, and run the stated $N$, $eps$ and $lambda$ on designs
large enough to verify#sizes("subspace.stated", "d", "k", "sigma"). We cap $mX$, and test the
probability only where the Chernoff term still leaves a promise. The slack there is #slack("subspace.bound").
#if-holds("subspace.compressive")[
  The bound also holds on the compressive designs that the lemma means, where we cannot tell whether
  $delta$ qualifies. There its slack is #slack("subspace.compressive"), of which our $C_0$ makes a factor of
  #num("subspace.slack_from_our_constant").
]
Proposition 1’s $N$ is judged on the same runs. Its bound on $R_1$ is true of any plays at all, so we let it support nothing.

#statement("conditioning")[
  #formula("conditioning_exponent") for fixed $k$. The rate is in the prose, the first condition is
  restated, and the second is ours.
]

A random point of the sphere has $abs(A x) approx sqrt(k slash d)$, so in high dimension all centres
see $g$ near the origin, and their gradients are nearly equal. For a
quadratic $g$, we find #ours that $alpha$ is exactly
$ #formula("quadratic_alpha"), $
which we check at every $d$. Any other $g$ has #formula("quadratic_remainder") #ours, where $L_3$ is the Lipschitz constant of $nabla^2 g$. Over the other families
that meet the hypotheses#sizes("conditioning.families", "d", "k"), the exponent of $alpha$ in
$d$ is #measured("conditioning.rate").
#if-fails("conditioning.rate_sloped", "conditioning.rate_cubic")[
  Neither condition can simply be dropped. With $k = 1$ and a slope at the origin the exponent is
  #num("conditioning.rate_sloped.measured"), and for $g = z_1 + z_2^3 slash 3$, whose Hessian is
  singular there, it is #num("conditioning.rate_cubic.measured").
]

== The cost of a wrong subspace <sec:quadratic>

#statement("projection")[
  #formula("projection_bound").
]

We tilt the true subspace#sizes("projection.tilted", "d", "k") by a set $E$, at random and in the worst direction, and compute the best
arm that is left in it.
A maximum inside the ball costs nothing at all while $abs(x^*) <= (1 + nu) cos theta_max$, because
the tilted subspace still holds an arm with the same $A x$.
Only maxima on the boundary test the lemma at small errors. There the loss has the exponent
#measured("projection.exponent_worst") in $E$, and the slack goes from
#num("projection.slack_at_most_error") at the largest error to #num("projection.slack_at_least_error")
at the smallest.

The sharp law of @sec:audit repairs that exponent. In terms of $E$ and $C_2$, it gives #formula("quadratic_bound").

#proof[
  The singular values of $A Ahat^top$ are the $cos theta_i$. So as $x$ ranges over $cal(P)$, $A x$
  covers the ball of radius $(1 + nu) cos theta_max$, which contains $cos theta_max dot A x^*$. That
  point is within $(1 + nu)(1 - cos theta_max)$ of $A x^*$. Finally
  $1 - cos theta_max <= sin^2 theta_max <= E^2 slash 2$, and $L <= C_2 sqrt(k)$.
]

Lemma 1 charges for the whole distance from $x^*$ to $cal(P)$, but to first order that move is
orthogonal to the rows of $A$, where the reward is flat. We check the law on Lemma 1’s runs, apart from that lemma's verdict.
#if-holds("projection.sharp_law", "projection.sharp_quadratic")[
  Both forms hold in every run, and the one in $E^2$ has a slack of #slack("projection.sharp_quadratic").
]
#if-holds("projection.sharp_attained")[The law cannot be improved: a linear $g$ attains it at every angle.]

#statement("mismatch")[
  With Lemma 3’s probability, #formula("mismatch_bound").
]

This chains Lemmas 1 and 3, and we judge it on Lemma 3’s own runs of the whole of Phase 1. With the
stated constants, and over all runs whose best arm is on the boundary, the slack is #num("mismatch.slack"). Lemma 3 loses a factor of
#num("mismatch.slack_from_lemma3"), and Lemma 1, applied to so small an error, a factor of
#num("mismatch.slack_from_lemma1").

== Phase 2 and the total

#statement("grid_bandit")[
  #formula("grid_rate"). With constants #ours, for any $M$, #formula("grid_bound").
]

No finite range of horizons can contradict an $O(dot)$, so we also test the explicit form,
run in the true subspace. On the worst plateau of @sec:audit, the exponent of $R_2$ is #worst-exponents("grid_bandit"). The
explicit bound's slack is #slack("grid_bandit.bound_worst").
The longest runs use the fixed-horizon index of @sec:simulation. At $n_2$~=~#setting-last("grid_bandit.indices.n"), where both are run, its regret is
#interval("grid_bandit.index_ratio") times UCB-1’s.

*Theorem 1.* The prose says that the second term rules for $k > 3$; in our restatement it does so at $k = 3$ too, by a logarithm. With our constants, even at $k = 5$ its Phase 1 first fits into the budget at
$n approx 10^#num("regret.budget_digits_k5")$.
Without noise, $N = 1$ is enough, and at $k = 1$ and $d = 2$ the theorem's own schedule fits. There we
hold it to its finite form, the sum of Proposition 1, Lemma 4 and Proposition 2, with a slack of
#slack("regret.own_schedule").
#if-fails("regret.random_subspace")[A random subspace breaks that bound, so this check can fail.]
The rate is measured under the calibrated schedule, which imposes the exponents of $R_1$ and $R_3$, so the card also fits $R_2$ alone.
One fixed quadratic would not test the rate: it gives $R_2$ the exponent #interval("regret.exponent_r2_k3") at $k = 3$, where the theorem has $4 slash 5$.

#statement("conjecture")[
  A better finite-armed bandit gives #formula("conjectured_rate").
]

@app:moss proves this for MOSS. The explicit bound has a slack of #slack("conjecture.bound"), which would hide a logarithm.
On the plateau even a greedy player keeps that bound, so we also test it on a cone, where such a player breaks it.
A factor of $(log n)^(1 slash 3)$ is too small for an exponent in $n$ to resolve, so we divide the worst
regret by $n^(2 slash 3)$ and fit it against $log n$. The exponent is
#measured("conjecture.ucb_log") with UCB, against Lemma 4’s $1 slash 3$, and #measured("conjecture.moss_log") with MOSS. At the longest horizon, UCB's regret is #interval("conjecture.gain") times MOSS's.
#if below("conjecture.moss_log.measured", -0.2) [
  That MOSS's exponent is negative says that the plateau is not MOSS's worst case at these horizons. Such a fall could hide a
  logarithm too, so the rate rests on the proof. On the needles
  below, its exponent in $n$, with no logarithm removed, is #interval("lower_bound.exponent_known_moss_k1").
]

#statement("lower_bound")[
  On Lipschitz rewards, every method has #formula("least_rate"), which Theorem 1 nearly meets.
]

No simulation proves a lower bound, but any method can be put on its instances: narrow cones on level
ground, for which we derive an explicit form (@app:needles). In the true subspace, UCB on the lattice has
the exponent #measured("lower_bound.near_known_ucb") at $k = 1$. A needle is
not smooth and has almost no slope, so Theorem 1 promises nothing for it.
