#import "../lib.typ": *

= A certificate, and the price of not knowing the subspace <sec:certificate>

The error of an estimated subspace can be bounded from the plays alone. Under the original's own hypotheses, stopping on
that bound costs about $sqrt(n)$. The statements of this section and the next are ours, and @sec:related says what they build on. From here on, $B$, $L$ and $L_2$ bound $abs(g)$,
$abs(nabla g)$ and $norm(nabla^2 g)$, and are at most $C_2$, $sqrt(k) C_2$ and $k C_2$. _The original's hypotheses_ are that these are finite, that $alpha > 0$, and that the noise is Gaussian. We also take $k < d$ and $n >= 24 k d$.

== The certificate

Choose a centre $x$ and a step $eps$, with $abs(x) + eps <= 1 + nu$, by any rule that looks only at the past. Draw fresh directions
$phi_1, phi_2, ...$ uniformly on the unit sphere, in a number fixed beforehand. Play the pair of _probes_
$x plus.minus eps phi_t$, and let $y_t$ be the difference of their rewards. This gives one _column_,
$ (sum_t y_t phi_t) slash.big (sum_t y_t^2)^(1 slash 2), $
or zero if all $y_t$ vanish. No reward sees the part of $phi_t$ outside the row space of $A$. So that part of the column
is noise whose size we know, whatever $g$ is, and whatever the law of a reward given $A x$. If several columns are much longer than that noise, they must lie close to the row space.

#statement("certificate", hypotheses: false)[
  Let $k < d$. Suppose that, given the earlier rewards, a reward's law depends on the arms $x$ only through
  $A x$. Let $Z$ hold at least $k$ columns, each times a weight of at most 1. Their number and weights are fixed beforehand, and the squared weights sum to $mZ$. Let the top $k$ left singular vectors of $Z$ be the rows of
  $Ahat$. Then with probability at least $1 - p$, we have $sigma_(k+1) (Z) <= tau$ and
  $ sin theta_max <= tau / (sigma_k (Z)), quad "where" quad #formula("noise_edge"). $
  Here $chi(j) approx sqrt(j)$ is the mean length of a standard Gaussian vector in $j$ dimensions.
]

#proof[
  Let $Pi_perp$ project on the null space of $A$. As $Z - Pi_perp Z$ has rank at most $k$, we have
  $sigma_(k+1) (Z) <= norm(Pi_perp Z)$. As each row of $Ahat$ is $Z e slash sigma_i (Z)$ for orthonormal $e$ and
  $i <= k$, also $sin theta_max <= norm(Pi_perp Z) slash sigma_k (Z)$. So we need $norm(Pi_perp Z) <= tau$.

  The direction $e_t$ of $Pi_perp phi_t$ is uniform in the null space, and independent of $A phi_t$. So the $e_t$ of a
  column are independent of the past, of the $A phi_t$, and of all that column's rewards. Given those, the column of $Pi_perp Z$ is its weight times
  $sum_t macron(y)_t e_t$, with fixed $macron(y)_t$ and $sum_t macron(y)_t^2 <= 1$. Multiplying each $e_t$ by an independent Gaussian
  length, over its mean $chi(d - k)$, makes this sum Gaussian. By Jensen's inequality that can only raise the
  expectation of a convex function, and so does raising $sum_t macron(y)_t^2$ to 1. Replace the columns in this way one at a time, last
  first. Then $EE exp(t norm(Pi_perp Z)) <= EE exp(t norm(G_Z) slash chi(d - k))$ for all $t > 0$, where
  $G_Z$ is a $G$ with $d - k$ rows, whose columns are then weighted like those of $Z$. As the weights are at most 1, its norm is a 1-Lipschitz function of the Gaussians. By Chevet's inequality @halko2011 its mean is at most
  $sqrt(d - k) + sqrt(mZ)$, and Chernoff's bound finishes the proof.
]

We call $s = min(1, tau slash sigma_k (Z))$ the _certificate_. It needs no $alpha$, $C_2$ or $sigma$, and no
smoothness. If $k$ is unknown, the least $j$ for which $sigma_(j+1) (Z) <= tau$, with $j$ in place of $k$, is a
lower confidence bound on it. The certificate is void if probes are _clipped_, that is moved back into a domain that they left, or if the reward is only nearly a
ridge.

We ran @alg:certified’s first phase until $s$ fell below a target#sizes("certificate.coverage", "target"), with
$d$ up to #setting-last("certificate.largest.d"). The rewards were smooth, kinked or discontinuous, and the
noise Gaussian, 0/1 (_clicks_), Poisson or without a variance. Of #trials("certificate.coverage") certificates, the share that
were right is #measured("certificate.coverage") (@fig:certificate.coverage). The median
certificate is #slack("certificate.coverage") times the truth over all $d$: #num("certificate.slack_least_d") times at the least $d$, and #num("certificate.slack_largest_d") at the largest.
#if-fails("certificate.clipped", "certificate.not_a_ridge")[
  In longer runs with a planted fault it is wrong: with clipped probes, and with a reward that reads one more direction.
]

#fig("certificate.coverage")

== Stopping on it

#algorithm[The certified algorithm (`certified`), with $p = #constant("failure")$ and $beta = #constant("balance")$. It is told $d$, $k$, $n$, $nu$ and $sigma$.][
  + Let $Ahat$ be a random $k$-dimensional subspace. For the epochs $i = 0, 1, ...$, with $U = 3 k d 2^i$:
    + _Adaptive centres._ With $eps = (1 + nu) slash 2$, take $plus.minus eps$ times each row of $Ahat$, and $k$ points uniform on the sphere of radius $eps$.
      At each, make a column of weight 1 from $U slash (3k)$ pairs of probes of length $eps$.
    + _The safety net._ At each scale $j = 0, 1, ...$, take #formula("net_centres") centres uniform on the unit sphere. At each, make a column from
      $T = floor(psi_j U slash (2 m_j))$ pairs of probes of length #formula("net_length"), where #formula("net_share"). Its weight is
      #formula("net_weight"). Leave out the scales with $T < d$.
    + Compute $Ahat$ and $s$ from this epoch's columns, with $p slash log_2 n$ in place of $p$. Let $n_1$ count all rounds so far.
    + Stop if $s < 1$ and $n s^2 <= beta n_1$, or if another epoch would take $n_1$ past the _cap_ #formula("phase1_cap").
  + Take the lattice with step $1 slash M$ in the $k$-dimensional ball of radius $1 + nu$, where #formula("certified_resolution"). Copy each
    point that has a neighbour outside the ball along its ray to the boundary. Call these $K$ points $z$.
  + For the other $n_2$ rounds, run MOSS on the arms $Ahat^top z$: play the largest
    $"mean" + 2 sigma sqrt(log^+ (n_2 slash (K dot "pulls")) slash "pulls")$.
] <alg:certified>

By Lemma 1’s sharp law, a subspace with certificate $s$ costs at most a multiple of $n s^2$. @alg:certified stops when
that is no more than a multiple of what it has already spent. The factor $beta$, and the constant in $M$, were set on pilot seeds,
and change no rate. The adaptive centres find most subspaces fastest, but a reward can hide from them: a _wave_, a reward that oscillates, can average to zero over
probes of one length. The original's $alpha$ is about gradients on the unit sphere. So the net probes there, with ever more centres and ever shorter probes, and
whatever $alpha$ is, some scale shows it. At that scale $s^2$ falls as $1 slash n_1$, so the rule stops when $n slash n_1$ is about $n_1$, that is after about $sqrt(n)$ rounds.

#statement("price", hypotheses: false)[
  Under the original's hypotheses, and told none of $alpha$, $B$, $L$ and $L_2$, @alg:certified has #formula("price_exponent").
  With the other constants fixed, the leading term in $n$ of the bound below is of order #formula("price_order"), up to logarithms.
  For every scale $j$,
  $ #formula("price_bound"). $
  Here $n_max$ is the smaller of the cap and the bound in #formula("longest_phase1"), which holds outside the unlucky events. The factor $Q$ sets how fast the certificate falls, from the epoch with $U_0$ pairs on. Unlucky centres have the chance $p_j$, and $Xi$ is a logarithmic factor; @app:price has them all. At some scale, $p_j <= n^(-1 slash 2)$, and
  $Q$, $U_0$ and $Xi$ are polynomial in $d$, $k$, $1 slash alpha$, $L$, $L_2$, $sigma$, $nu$, $1 slash nu$ and $log n$.
]

If $alpha$ is at least of order $1 slash d$, the leading term is $d sqrt(n slash alpha)$. So it is $d^(3 slash 2) sqrt(n)$ at the $alpha = Theta(1 slash d)$ of a quadratic. For linear rewards $alpha$ is constant, and it is the $d sqrt(n)$ that they must pay @linear.
But this term leads only once $n$ is a high power of $d$. At $d = 20$, $k = 3$, $alpha = 0.05$, $C_2 = 1$ and $sigma = 0.1$, the bound first falls below the trivial $2 B n$ at $n approx 10^#num("price.budget_digits")$.

#fig("price.error")

The gain comes from the estimate's rate#sizes("price.errors", "d", "k", "sigma", "trials"), which @fig:price.error shows. On a fixed design CAB-LP can only repeat its arms, and
balancing the noise against the Taylor term then leaves an error of order $n_1^(-1 slash 4)$. A column's mean lies exactly in the row
space, however long its probes are, which gives $n_1^(-1 slash 2)$. The measured exponents are
#interval("price.paper_error_rate") and #interval("price.error_rate").

On quadratics with the best arm on the boundary#sizes("price.horizons", "d", "trials"), $R_1 + R_3$ has the exponents
#listed((1, 2).map(k => [#measured("price.rate_k" + str(k)) at $k = #k$])).
Nearly all of this price is $R_1$, whose length the stopping rule sets. But the rule does not impose the exponent: with
the slower rate it would give $2 slash 3$. The explicit bound is loose. It says something only on _gentle_ rewards, whose slope and curvature are small, and at long
budgets#sizes("price.gentle", "d", "n", "trials"), where its slack is #slack("price.bound"), so we also check each step of its proof alone.
#if-holds("price.wave_found")[On a wave that the adaptive centres cannot see#sizes("price.unseen", "d", "n", "trials"), every run certifies its subspace.]
#if-fails("price.no_net")[Without the net, that fails.]
