#import "../lib.typ": *

#let ncap = $n_"cap"$

= Proofs of Theorems 3 to 8 <app:proofs>

== Theorem 3 <app:price>

_The schedule._ All plays are in the ball. An epoch has $2U$ rounds at its adaptive centres, and at most $U$ in the net, since the $psi_j$ sum to 1. So after it
$2U <= n_1 < 6U$. The first epoch has no net, and fits under the cap if $n >= 24 k d$. Since $m_j omega_j^2 <= psi_j d$, every epoch has $mZ <= 3k + d$. Let $tau$ be that of step 1c for this $mZ$.

_The certificates._ There are at most $log_2 n$ epochs, so by Theorem 2 all certificates are right with probability $1 - p$. That is not enough for an expectation. But putting $n^(-1 slash 2)$ for
$p = 1 slash 20$ raises each $tau$ by at most the factor #formula("inflation"). So outside an event of probability $n^(-1 slash 2)$, every epoch has
$sigma_(k+1) (Z) <= Xi tau$ and $sin theta_max <= Xi s$.

Now fix a scale $j$. Fix one epoch too, which we choose below without looking at the run.

_The centres span the subspace._ The matrices $nabla r thin nabla r^top$ at the $m_j$ centres are independent, have norm at most $L^2$, and have a mean whose $k$-th eigenvalue is at least $alpha$.
By the matrix Chernoff bound @tropp2012, the gradients have $sigma_k^2 >= m_j alpha slash 2$, but for the probability
$ #formula("unlucky_centres"). $
Let $macron(r)$ be the average of $r$ over a ball of radius $eps_j$. A uniform point $x$ of the unit ball has $EE abs(A x)^2 = k slash (d + 2)$, so $nabla macron(r)$ is within #formula("smoothing_shift") of $nabla r$.
By Weyl's inequality, the matrix $macron(X)$ of the $nabla macron(r)$ at the centres has $sigma_k (macron(X))^2 >= m_j alpha_j$, where
$ #formula("smoothed_conditioning"). $
If $alpha_j = 0$, the theorem says nothing for this scale.

_A column is near its mean._ Let $Y$ have the columns $sum_t y_t phi_t$ of this scale. By the divergence theorem @flaxman2005, $EE[Y] = (2 eps_j T slash d) macron(X)$, exactly. Put
$ #formula("probe_spread"), quad #formula("deviation_factor"), quad #formula("difficulty"). $
Each $y_t$ is a difference of mean rewards, of size at most $2 eps_j L$, plus a noise $cal(N)(0, 2 sigma^2)$. The first parts make a column stray by more than $2 eps_j L xi sqrt(T)$ with probability at most
$1 slash (3 m_j sqrt(n))$, by McDiarmid's inequality. By Gaussian concentration, the same holds for the noises and $sqrt(2) sigma xi sqrt(T)$, and for the length of the noises and $sqrt(2) sigma (sqrt(T) + xi)$.
So outside an event of probability $n^(-1 slash 2)$, every column is within $2 v xi sqrt(T)$ of its mean and, if $T >= 4 xi^2$, has #formula("longest_differences").

_So the certificate falls._ We have $sigma_k (EE[Y]) >= 2 v sqrt(m_j) T slash kappa$, and $norm(Y - EE[Y]) <= 2 v xi sqrt(m_j T)$. If #formula("enough_pairs"), the second is at most a quarter of the first, and
$T >= 4 xi^2$ since $kappa >= 1$. Dividing the columns by $abs(y)$ and weighting them gives #formula("least_strength"), and other columns can only raise that. As $T >= 12$, rounding leaves
$m_j T >= (12 slash 13) psi_j U slash 2$. Hence $s^2 < Q slash U <= 1$ if $U >= U_0$, where
$ #formula("certificate_scale"), quad #formula("burn_in_pairs"). $

_The cost._ Let the fixed epoch be the first with $U >= max(U_0, sqrt(n Q slash (2 beta)))$, or the last under the cap if that comes earlier. In the first case, it has $n s^2 <= 2 beta U <= beta n_1$, so the rule stops Phase 1 by then. Its $U$ is
less than twice that maximum, so #formula("longest_phase1"). In the second case $n_1$ is smaller still, and $U > ncap slash 12$. If the run gets that far, then $s^2 <= 12 U_0 slash ncap$: either $U >= U_0 >= Q$, or this bound is above 1.
In both cases $R_1 <= 2 B n_1$. By the sharp law of @sec:quadratic, $R_3 <= n L (1 + nu) Xi^2 s^2$, and $n s^2$ is at most $beta n_1$ after a stop by the rule and $12 n U_0 slash ncap$ after one by the cap.
The three unlucky events have probability at most $p_j + 2 n^(-1 slash 2)$, and cost at most $2 B n$.

_The rate._ We have $p_j <= k upright(e)^(-m_j alpha slash (8 L^2))$, and smoothing moves a gradient by at most $L_2 nu sqrt(k slash m_j)$. Take the first $j$ with $m_j alpha >= 8 max(L^2 log(k sqrt(n)), L_2^2 nu^2 k)$. Then $p_j <= n^(-1 slash 2)$ and
$alpha_j >= alpha slash 8$, and $m_j$, $Q$ and $U_0$ are polynomial in the constants and $log n$. The terms of the bound are then $tilde(O)(sqrt(n))$, and $n U_0 slash ncap = tilde(O)(n^(1 slash 3))$.
Now fix all constants but $d$ and $alpha$. Then $m_j = tilde(O)(1 slash alpha)$, and $tau$ and $1 slash psi_j$ are $tilde(O)(1)$. Both $(v slash eps_j)^2$ and $psi_j slash omega_j^2$ are $O(1 + m_j slash d)$. So $Q = tilde(O)((d + m_j)^2 slash alpha)$, and $sqrt(n Q)$ has the stated order. #h(1fr) $square$

== MOSS under Gaussian noise <app:moss>

MOSS @audibert2009 plays each of $K$ arms once. It then plays the arm with the largest
$"mean" + sigma op("bonus")(j)$, where $j$ counts that arm's plays, $op("bonus")(j) = sqrt(4 log^+ (macron(N) slash j) slash j)$ and
$macron(N) = n_2 slash K$. That its regret is $O(sigma sqrt(K n_2))$ is known @lattimore2020. We need the
constant, and show that the expected regret against the best arm is at most
$11 sigma sqrt(K n_2) + sum_i Delta_i$, where $Delta_i$ is the gap of arm $i$.

#proof[
  Let $sigma = 1$. Let $eta_(i j)$ be the error of arm $i$’s mean after $j$ plays, and $S >= 0$ the most by
  which the best arm's index ever falls below its expected reward. If $i$ is chosen after $j >= 1$ plays,
  its index is the largest, so $Delta_i <= op("bonus")(j) + eta_(i j) + S$. The first plays cost $sum_i Delta_i$. We
  sum each of the three terms over the other rounds.

  _The bonus._ As it decreases, $sum_j op("bonus")(j) <= integral_0^(macron(N)) op("bonus")(t) dif t = sqrt(8 pi macron(N))$ for each arm. In all, that
  is at most $5.02 sqrt(K n_2)$.

  _The noise._ For $t > 0$ we have $sum_j PP(eta_(i j) > t) <= 1 slash (2 t^2)$, and so
  $sum_j EE(eta_(i j) - t)_+ <= 1 slash (2 t)$. The sum is thus at most $n_2 t + K slash (2 t)$ in
  expectation, which for the best $t$ is $sqrt(2 K n_2) <= 1.42 sqrt(K n_2)$.

  _The best arm._ By time inversion, $-sqrt(macron(N)) eta_(i j)$ is a Brownian motion $cal(B)$ at the time
  $t = macron(N) slash j$. So $sqrt(macron(N)) S <= sup_t (cal(B)(t) - 2 sqrt(t log^+ t))_+$. Cut the times at $2, 4, 8, ...$. In
  piece $l = 0, 1, ...$, which ends at $2^(l+1)$, the boundary is at least $2 sqrt(2^l l log 2)$. The
  maximum of $cal(B)$ up to that end has the law of $abs(cal(B)(2^(l+1)))$, and a standard normal variable has
  $EE(cal(N) - t)_+ <= upright(e)^(-t^2 slash 2) slash sqrt(2 pi)$. So piece $l$ adds at most
  $2^(1 - l slash 2) slash sqrt(pi)$ to the expectation. The sum is below $3.86$, and
  $n_2 EE[S] <= 3.86 sqrt(K n_2)$.

  _A wrong $sigma$._ If the index uses $t sigma$, the bonus and the boundary are multiplied by $t$, and the three constants add up to at most
  $5.02 t + 1.42 + (2 slash sqrt(pi)) sum_l 2^(l (1 slash 2 - t^2))$. On $0.94 <= t <= 1.6$ this is convex, and at both ends it is below 11.
]

On Lemma 4’s lattice this gives #formula("moss_bound"). With #formula("moss_resolution"), that is the rate
which the original conjectures.

== Theorem 4 <app:run-bound>

_The grid's best arm._ Call a lattice point _outermost_ if it has a neighbour outside the ball. Let $z^*$ maximise $r(Ahat^top z)$, whose gradient is at most $L$ and whose Hessian is at most $L_2$.
If $z^*$ is interior, the gradient vanishes there, and an arm lies at a distance $t <= sqrt(k) slash M$, which loses at most $L_2 t^2 slash 2$. Otherwise, unless $z^*$ is itself an
arm, its lattice cell has a corner inside the ball and one outside. A path along edges between them
passes an outermost point, whose copy $z$ on the sphere has $t = abs(z - z^*) <= (sqrt(k) + 1) slash M$. The
gradient at $z^*$ is normal to the sphere, and $z - z^*$ has the normal component
$t^2 slash (2 + 2 nu)$. So $z$ loses at most $L_2 t^2 slash 2$ through the curvature, and $L t^2 slash (2 + 2 nu)$ through the slope.
In both cases, the grid's best arm loses at most #formula("curved_gap") a round against $x^(**)$.

_The two bounds._ Condition on Phase 1. In the second bound, the first term covers $R_1$, the next covers $R_3$ by the sharp law of @sec:quadratic, and the third is
that arm's loss. Phase 2’s noise is independent of Phase 1, so
@app:moss gives the last two terms, with $Delta_i <= 2B$.
The bound on $R_2$ holds whether or not the certificate is right. Adding Theorem 3 gives the first bound.
Since $K = O(M^k)$, both $n slash M^2$ and $sqrt(K n)$ are of order $n^((k+2) slash (k+4))$, and $(k + 2) slash (k + 4) > 1 slash 2$.

_An estimated $sigma$._ Phase 1 does not use $sigma$. After it, play $T$ random arms of the subspace twice each, and then $T$ more pairs on the best of them. Here $T = floor(sqrt(n_2))$, or fewer if that would take over 2% of the rounds, but at least 2. This costs at most $8 B sqrt(n)$.
The differences within either set of pairs estimate $sigma^2$, with a chi-squared law of $T$ degrees, and the larger estimate counts. By Chernoff's bound its root is below $0.94 sigma$ with probability at most $upright(e)^(-T slash 296)$, and above $1.6 sigma$ with at most $2 upright(e)^(-0.3 T)$.
For $n >= 60000$ we have $T >= 0.86 sqrt(n)$, so the sum is at most #formula("stray_estimate")\; for smaller $n$ that is above 1. Otherwise @app:moss applies to the remaining rounds, whose noise is fresh. Then $n_2$ counts those, and the grid is built for them; $n_2 >= n slash 2$, since $4 T <= max(8, n slash 50)$ and $n >= 48$. #h(1fr) $square$

The program lowers $M$ if the lattice would have more than $n_2 slash 4$ points, or fill the memory. The displayed
bounds hold for whichever $M$ was used, but the rate needs the stated one.

CAB-LP itself can be retuned to reach the corollary. By the sharp law, $R_3 = O(n f^2)$. So the accuracy
$f = (log n slash n)^(1 slash (2k + 4))$ suffices, and Proposition 1 then gives $R_1 = O(f^(-4)) = O(n^(2 slash (k+2)))$. Balancing the two costs instead makes both about $n^(2 slash 3)$.
On the coarse grid, the loss above replaces the first term of Lemma 4, and #formula("coarse_resolution") balances it against UCB's $sqrt(K n_2 log n_2)$. That gives $R_2 = tilde(O)(n_2^((k+2) slash (k+4)))$.

== Theorem 5 <app:weak>

Take a scale $j$ with $psi_j ncap slash (24 m_j) >= d + 4 xi^2 + 1$, and use the symbols of @app:price, but with $alpha = 1$ and $L = L_2 = Lambda$ in $p_j$ and $alpha_j$. We show that
$ #formula("capped_price"), $
where
$ #formula("missed_loss"). $

#proof[
  Always $n_1 <= ncap$, and a stop by the rule costs what it did in Theorem 3. So take the last epoch under the cap. It has $U > ncap slash 12$, so the scale is run, with $T >= 4 xi^2 >= 12$ and $m_j T >= psi_j ncap slash 26$.
  By hypothesis, $nabla r$ has no part along an $e$ with $norm(e)_r = 0$. On the span of the others, change coordinates so that $norm(dot)_r$ is the length. There the gradients have length at most $Lambda$ and the second moment $I$, and
  smoothing moves them by at most $Lambda eps_j sqrt(k slash (d + 2))$. So as before, $abs(macron(X)^top e) >= sqrt(m_j alpha_j) norm(e)_r$ for every $e$, but for probability $p_j$.

  Let $e$ be the part of $x^*$ at right angles to the estimate. Then $abs(Z^top e) <= sigma_(k+1) (Z) abs(e) <= Xi tau abs(e)$. Undoing the weights and the division gives $abs(Y^top e) <= 3 v sqrt(T) Xi tau abs(e) slash omega_j$. So
  $ (2 v sqrt(m_j) T slash kappa) norm(e)_r <= abs(EE[Y]^top e) <= (3 v sqrt(T) Xi tau slash omega_j + 2 v xi sqrt(m_j T)) abs(e). $
  The segment from $x^*$ to $x^* - e$ lies in the ball, and along it the reward falls by at most $Lambda norm(e)_r$. With $abs(e) <= 1 + nu$, that is $Delta_"cap"$. For the rate, choose $j$ as in Theorem 3: both $ncap$ and $n slash sqrt(ncap)$ are of order $n^(2 slash 3)$.
]

== Theorem 6 <app:least>

_Rings are in the class._ Let the places $z^*$ be the $K_h$ points of the lattice with step $2 sqrt(h)$ that have $1 slash 2 + sqrt(h) <= abs(z^*) <= 1 + nu$. For small $h$, $K_h$ is of order $h^(-k slash 2)$. The bumps at these places meet neither
each other nor the dip, and both have two continuous derivatives, a height of at most $1 slash 4$, a gradient of at most 1 and a Hessian of norm at most 6: the dip is a bump of height $1 slash 4$, upside down. Their gradients have disjoint supports, so the bump can only raise $alpha$. The dip alone has
$alpha = (36 slash k) EE[(1 - 4 abs(z)^2)_+^4 abs(z)^2] > 0$, by symmetry. Here $abs(z)^2$ has a beta law with mean $k slash d$. Weighted by itself it has the mean $(k + 2) slash (d + 2)$, and Jensen's inequality gives the stated bound.

_The bump is hard to find._ Let $N_i$ count the plays within the bump at place $i$. Write $EE_i$ for means with the bump there, and $EE_0$ without any. The $EE_0 N_i$ sum to at most $n$. A bump at $i$ changes the law of the whole run by a divergence of at most
$h^2 EE_0 N_i slash (2 sigma^2)$. By Pinsker's inequality, $EE_i N_i <= EE_0 N_i + n h sqrt(EE_0 N_i) slash (2 sigma)$. Every other play loses at least $h$. Averaging over $i$ gives
$ #formula("needle_regret"). $
A small enough multiple of $(sigma^2 slash n)^(2 slash (k+4))$ for $h$ makes this at least $n h slash 2$, once $n$ is large. #h(1fr) $square$

== Theorem 7 <app:unconditioned>

Let #formula("hiding_dimension"), and let $V(j)$ be the volume of the unit ball in $j$ dimensions. The first $k$ coordinates $z$ of a uniform point of the unit sphere have the density
$c_(d k) (1 - abs(z)^2)^((d-k-2) slash 2)$, where $c_(d k) = (d - k) V(d - k) slash (d V(d))$.

_From below._ Scaling the rewards and $sigma$ makes $L = 1$. Let $g(z) = (h - abs(z - z^*))_+$ with $z^* = (1 + nu, 0, ..., 0)$, draw $A$ uniformly, and put $t = h slash (1 + nu)$. For a fixed arm $x$, $A x$ has the law of $abs(x) z$. It meets the cone only if $z_1 > 1 - t$ and
the rest of $z$ is shorter than $t slash (1 - t)$. There $1 - abs(z)^2 <= 2 (1 - z_1)$, and integrating bounds the chance by
$ #formula("cone_chance"). $
So under $g = 0$, the expected number of plays in the cone is at most $n slash K_h$, on average over $A$. The argument of Theorem 6 now gives its explicit bound with this $K_h$. A small multiple of
$(sigma^2 slash n)^(1 slash (J+2))$ for $h$ gives $n^((J+1) slash (J+2))$, which is the stated rate. A smooth bump of radius $h$ and height $h^2$ gives $n^((J+2) slash (J+4))$ in the same way.

_From above._ For $abs(z^*) <= 1$ and $t <= 2$, the ball of radius $t slash 4$ around $(1 - t slash 2) z^*$ lies within $t$ of $z^*$, and has $1 - abs(z)^2 >= t slash 4$. So it has probability at least $c_(d k) V(k) (t slash 4)^J$. The
nearest of $K$ such points is thus farther than $t$ from $z^*$ with probability at most $exp(-K c_(d k) V(k) (t slash 4)^J)$. As $J >= 1$, its mean distance is at most $4 (c_(d k) V(k) K)^(-1 slash J)$. With @app:moss, MOSS on $K$ random points of the boundary sphere has
$ #formula("random_points_bound"), $
where $n_2 = n$. With #formula("random_points"), every term is within the stated rate. #h(1fr) $square$

== Theorem 8 <app:zoom>

_The algorithm._ Start with the $2^k$ cubes of side $1 + nu$ that meet at the origin. The cubes of one side $zeta$ are a _level_, whose _allowance_ is #formula("cube_allowance"). A cube's arm is its centre. But if the
ball around the cube meets the boundary sphere, the cube is _on the rim_, and its arm is the point of the sphere nearest to its centre. In each level, play every arm until it has $N = 1, 2, 4, ...$ plays. After each such stage, put
$ #formula("zoom_width"), quad #formula("zoom_confidence"), $
and drop each cube whose mean, plus $2 Psi$, plus $b$ or on the rim $4b$, is below the largest mean. Once $Psi <= b$, split each cube that is left into $2^k$, keep those that meet the ball, and begin the next level. If a stage does not fit in the budget,
spend the rest on the last stage's best arm. We show that if no level has more than $K_c$ cubes whose arms are within $12$ times its allowance of the best, then
$ #formula("zoom_bound"). $
Here $b_max$ is the first level's allowance.

#proof[
  At most $n_2$ arms are begun, each with at most $log_2 (2 n_2)$ stages. So every mean is within $Psi$ of the truth, but for probability $n_2^(-1 slash 2)$, which gives the last term.

  Take a cube that holds a maximum. Off the rim the gradient vanishes there, so its arm loses at most $b$. On the rim the arm is within $sqrt(k) zeta$ of it, and as in Theorem 4 loses at most $4b$. So this cube is never dropped.
  Hence the arm of any cube that is kept loses at most $4 Psi + 8 b$. That is at most $12 b$ if the cube is split, so a level begins with at most $2^k K_c$ cubes. Otherwise it is below $12 Psi$.

  An arm's first play costs at most $2B$. If it is last kept at $N$ plays with $Psi > b$, it gets $2N$ in all, which cost at most $24 sigma sqrt(2 ell N)$. That is at most $48 sigma^2 ell slash max(b, b_min)$, where $b_min = sigma sqrt(2 ell slash n_2)$.
  The last rounds cost no more than our bound for the stage that they replace. The allowance falls by 4 from level to level, and none below $b_min$ is split. So there are at most $2 + log(1 + b_max sqrt(n_2) slash sigma)$ levels, and the sum of their $1 slash max(b, b_min)$ is at most $7 slash (3 b_min)$.

  _The rates._ A level has $O(b^(-k slash 2))$ cubes, and costs $O(ell b^(-1 - k slash 2))$.
  Each of its parents was played at least $sigma^2 ell slash (8 b^2)$ times, so it also has $O(n_2 b^2 slash ell)$ cubes, and costs $O(n_2 b)$. Summing the smaller of the two over the levels gives $O(n_2^((k+2) slash (k+4)) ell^(2 slash (k+4)))$.

  Now let $g$ fall quadratically from finitely many maxima, and put $Delta_theta = L (1 + nu) sin^2 theta_max$. If $sin theta_max > 1 slash 2$, no round loses more than $2 L (1 + nu) <= 8 Delta_theta$. Otherwise the map $z |-> A Ahat^top z$ shrinks no distance by more than half, and by the sharp law of @sec:quadratic, $x^(**)$ is within $Delta_theta$ of $max g$.
  So while $b >= Delta_theta$, an arm within $12 b$ of $x^(**)$ is within $13 b$ of $max g$, and its image lies within a fixed multiple of $zeta$ of a maximum. Hence $K_c$ is bounded on those levels, whatever $Ahat$ is, and they and the first cost $O(sqrt(ell n_2))$. The later ones cost $O(n_2 b)$ each, and $O(n_2 Delta_theta)$ in all.
  The proof of Theorem 3 bounds $R_3$ through $n Delta_theta$, and on its unlucky events $Delta_theta <= L (1 + nu)$. So it also gives $EE[R_1 + R_3 + n Delta_theta] = tilde(O)(sqrt(n))$.
]

The program stops splitting if the cubes would fill the memory, or become too small for double precision.
