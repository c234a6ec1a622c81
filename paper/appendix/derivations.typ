#import "../lib.typ": *

= Derivations of the restated bounds <app:derivations>

These derivations show that each restated bound is true as we state it. They do not show that it is
what the original prints. Standard tools, such as Chernoff bounds and covering numbers, are taken as known.
Throughout, $m = max(d, mX)$, $Pi = A^top A$ and $hat(Pi) = Ahat^top Ahat$. Since every partial
derivative of $g$ is at most $C_2$, we have $abs(nabla g) <= sqrt(k) C_2$ and
$norm(nabla^2 g) <= k C_2$.

== The measurement equation (4.6)

By Taylor's theorem, $r(x_j + eps phi_(i j)) - r(x_j) = eps phi_(i j)^top nabla r(x_j) +
1/2 eps^2 phi_(i j)^top nabla^2 r(tilde(x)_(i j)) phi_(i j)$ for a point $tilde(x)_(i j)$ on the step. Dividing
by $eps$ and summing over $j$ gives $y = Phi(X) + w + H$, with
$ w_i = 1/eps sum_j (eta_(i j) - eta_j), quad
  H_i = eps/2 sum_j phi_(i j)^top nabla^2 r(tilde(x)_(i j)) phi_(i j), $
where the $eta$ are averages of $N$ noise terms. As $nabla r(x) = A^top nabla g(A x)$, the rank of
$X$ is at most $k$. As $norm(nabla^2 r) <= k C_2$ and $abs(phi_(i j))^2 = d slash mPhi$, we get
#formula("taylor_bound"). Each centre's own $eta_j$ enters every $w_i$, so the
covariance of $w$ is $sigma_w^2 (I + bold(1) bold(1)^top)$ with $sigma_w^2 = sigma^2 mX slash (N eps^2)$.

== Restricted isometry (4.9)

For a fixed $W$ with $norm(W)_F = 1$, $abs(Phi(W))^2$ is a mean of $mPhi$ squared Rademacher sums.
The usual Chernoff bound for such means is
$PP(abs(abs(Phi(W))^2 - 1) > t) <= 2 exp(-mPhi (t^2 slash 4 - t^3 slash 6))$, whose rate at
$t = delta slash 6$ is $q(delta)$. The unit matrices of rank at most $k$ have a $t$-net of at most
$(9 slash t)^(k (d + mX + 1))$ points @candes2011, and at $t = delta slash (4 sqrt(2))$ the
logarithm of $9 slash t$ is $u(delta)$. So with the stated probability, $abs(Phi(macron(W)))^2$ is
within $delta slash 6$ of 1 for every $macron(W)$ in the net.

Let $W$ attain the largest value, $norm(Phi)_k$, of $abs(Phi(W))$ over unit matrices of rank at most $k$,
and let $macron(W)$ be its net point. At a maximum, $Phi^* Phi W - norm(Phi)_k^2 W$ is orthogonal to the
tangent space at $W$. The part of $macron(W)$ outside that space has rank at most $k$ and norm at
most $t$, so $norm(Phi)_k abs(Phi(macron(W))) >= inner(Phi(macron(W)), Phi(W)) >=
norm(Phi)_k^2 (1 - t^2 slash 2 - t) >= norm(Phi)_k^2 (1 - delta slash 5)$. Hence
$norm(Phi)_k^2 <= (1 + delta slash 6) slash (1 - delta slash 5)^2 <= 1 + delta$. For the lower end take any
such $W$. The difference $W - macron(W)$ splits into two orthogonal matrices of rank at most $k$, so
$abs(Phi(W)) >= sqrt(1 - delta slash 6) - sqrt(2) norm(Phi)_k t >= 1 - delta slash 2 >= sqrt(1 - delta)$.

== Lemma 1 and Proposition 2

The reward depends on $A x$ alone, so we may take $x^* = Pi x^*$. The arm $hat(Pi) x^*$ lies in
$cal(P)$, and $abs(x^* - hat(Pi) x^*) <= (1 + nu) norm((I - hat(Pi)) Pi) = (1 + nu) sin theta_max
<= (1 + nu) E slash sqrt(2)$. Multiplying by the Lipschitz constant $sqrt(k) C_2$ and by $n_2$ gives
Lemma 1. Putting $E <= 2 f slash (1 - f)$ into it gives Proposition 2.

== Lemma 2 <app:dantzig>

_The level covers the noise._ Take $N = 1$, and suppose that $delta_(4k) <= delta$. For unit vectors
$e$ and $e'$, $abs(Phi(e e'^top)) <= sqrt(1 + delta)$. Therefore
$norm(Phi^* H) <= sqrt(1 + delta) abs(H) <= sqrt(1 + delta) eps k C_2 d mX slash (2 sqrt(mPhi))$. The
largest eigenvalue of the covariance of $w$ is $sigma_w^2 (1 + mPhi) <= 2 sigma_w^2 mPhi$, so
$e^top Phi^* (w) e'$ is Gaussian with deviation at most $sigma' = sigma_w sqrt(2 mPhi (1 + delta))$. The two
spheres have $1 slash 4$-nets of at most $12^d$ and $12^mX$ points, and the operator norm is at most
twice the maximum over them. A union bound gives $norm(Phi^* w) <= 2 gamma sigma' sqrt(m)$ except with
probability $2 dot 12^(2m) upright(e)^(-gamma^2 m slash 2) = 2 upright(e)^(-c m)$. The stated $lambda$ exceeds both
terms. The larger waste is the factor $sqrt(mPhi)$ in $sigma'$: it
allows for $Phi(e e'^top)$ being parallel to $bold(1)$, which for a random $Phi$ it is far from.

_Any covering level gives the bound._ We follow Candès and Plan @candes2011, and keep the constant.
If $lambda >= norm(Phi^* (w + H))$ then $X$ is feasible, so $W = Xhat - X$ satisfies
$norm(Phi^* Phi W) <= 2 lambda$ and $norm(X + W)_* <= norm(X)_*$. Let $W_c$ be the part of
$W$ that is orthogonal to both the rows and the columns of $X$, and $W_0$ the rest, of rank
at most $2k$. Then $norm(X + W_c)_* = norm(X)_* + norm(W_c)_*$, and so
$norm(W_c)_* <= norm(W_0)_*$. Split $W_c$ by decreasing singular values into
$W_1, W_2, ...$ of rank $2k$ each, so that
$sum_(j >= 2) norm(W_j)_F <= norm(W_c)_* slash sqrt(2k) <= norm(W_0)_F$. For orthogonal
matrices whose ranks sum to at most $4k$, polarisation gives
$abs(inner(Phi(W'), Phi(W''))) <= delta norm(W')_F norm(W'')_F$. With $W_(01) = W_0 + W_1$, of rank at
most $4k$,
$ (1 - delta) norm(W_(01))_F^2 <= inner(W_(01), Phi^* Phi W) - sum_(j >= 2) inner(Phi(W_(01)), Phi(W_j))
  <= 4 sqrt(k) lambda norm(W_(01))_F + sqrt(2) delta norm(W_(01))_F^2. $
Thus $norm(W)_F <= 2 norm(W_(01))_F <= 8 sqrt(k) lambda slash (1 - (1 + sqrt(2)) delta)$. The best
rank-$k$ approximation $Xhat_k$ is at least as close to $Xhat$ as $X$ is, which doubles the bound
and gives #formula("recovery_constant").

_An inexact solve._ Let $Xhat$ be feasible, with a nuclear norm at most $Delta_X$ above that of $X$. Then
$norm(W_c)_* <= norm(W_0)_* + Delta_X$, so the sum over $j >= 2$ grows by $Delta_X slash sqrt(2k)$. The
same steps give #formula("inexact_bound").

== Lemma 3 and Proposition 1 <app:subspace>

The matrix $A X X^top A^top$ is a sum of $mX$ independent positive semidefinite $k times k$ terms.
Each has norm at most $k C_2^2$ and a mean whose least eigenvalue is at least $alpha$. By the matrix
Chernoff bound, $sigma_k (X)^2 >= (1 - rho) mX alpha$ except with probability
$k exp(-mX alpha rho^2 slash (2 k C_2^2))$. Next, $(I - hat(Pi)) Xhat_k = 0$, so
$ norm(Xhat_k - X)_F >= norm((I - hat(Pi)) X)_F >= sigma_k (X) norm((I - hat(Pi)) Pi)_F
  = sigma_k (X) E slash sqrt(2). $
The ends of the window for $eps$ are the roots of
$a_1 sqrt(mX slash mPhi) thin eps^2 - f b_1 eps + #formula("noise_constant") sqrt(mPhi m)$, whose discriminant is
$D$. Between them this quadratic is negative, which is to say
$lambda <= f b_1 sqrt((1 + delta) mX)$. Lemma 2 then gives
$norm(Xhat_k - X)_F <= f sigma_k (X) sqrt(k) slash (sqrt(k) + sqrt(2))$. This is below $sigma_k (X)$, so
$Xhat_k$ has rank $k$, and $E < sqrt(2) f < 2 f slash (1 - f)$. No step uses $mPhi < mX d$.

Averaging replaces $sigma$ by $sigma slash sqrt(N)$, and solving $D > 0$ for $N$ gives Proposition 1’s
threshold. Its #formula("stated_centres") and
#formula("stated_directions") bring the Chernoff term and the
isometry term down to $p$ each. Since $4u slash q$ is above $16,#h(0pt)000$ for every
$delta < sqrt(2) - 1$, an $mPhi$ below $d mX$ can do this only if $d > 16,#h(0pt)000 thin k$. No round
loses more than $2 C_2$, so $R_1 <= 2 C_2 n_1$.

== Lemma 4 <app:grid>

Rounding each coordinate of the best point towards zero gives an arm within $sqrt(k) slash M$ of it,
which loses at most $k C_2 slash M$ a round. A mean of $N$ plays exceeds its expectation by
$sigma sqrt(8 log t slash N)$ with probability at most $t^(-4)$, and likewise falls short. The
standard analysis of UCB-1 then bounds the expected pulls $N_i$ of an arm with gap $Delta_i$ by
$32 sigma^2 log n_2 slash Delta_i^2 + 1 + pi^2 slash 3$. With $log n_2$ in the index the threshold is
the same and the tail is smaller, so this holds too. Let $N'_i$ be the smaller of $EE[N_i]$ and the first
term. Then $Delta_i N'_i <= sigma sqrt(32 N'_i log n_2)$ and $sum_i N'_i <= n_2$, so by Cauchy–Schwarz
and $Delta_i <= 2 C_2$,
$ sum_i Delta_i EE[N_i] <= sigma sqrt(32 K n_2 log n_2) + 2 C_2 K (1 + pi^2 slash 3). $
Since $K = O(M^k)$, the stated $M$ balances the first term against $n_2 k C_2 slash M$.

== Proposition 3

For $x$ uniform on the sphere, $z = A x$ has mean 0, covariance $I slash d$ and
$EE abs(z)^4 = O(d^(-2))$. The Hessian is bounded, and Lipschitz near 0, so $nabla g(z) = nabla g(0) + nabla^2 g(0) z + O(abs(z)^2)$. For a
unit vector $e$, the triangle inequality for root mean squares gives
$ sqrt(EE (e^top nabla g(z))^2) = sqrt((e^top nabla g(0))^2 + abs(nabla^2 g(0) e)^2 slash d) + O(1 slash d), $
with no remainder if $g$ is quadratic. The best $alpha$ is the minimum over $e$ of its square. It is
$Omega(1 slash d)$ if $nabla^2 g(0)$ has full rank, and $O(1 slash d)$ if some $e$ is orthogonal to $nabla g(0)$, that is,
if $k >= 2$ or $nabla g(0) = 0$.

== Theorem 1 <app:theorem1>

Treat $C_2$, $nu$, $delta$, $rho$ and $gamma$ as constants. Then
$mX = O(k log(k slash p) slash alpha)$, $m = O(k log(k slash p) max(d, 1 slash alpha))$, $mPhi = O(k m)$, $a_1 = O(d k^2)$ and
$b_1^(-4) = O(k^2 slash alpha^2)$. With $f^(-4) = k^2 (n slash log n)^(4 slash (k+2))$, and $n$ large
enough that rounding $N$ up does not matter,
$ n_1 = O(sigma^2 a_1^2 mX m (f b_1)^(-4) dot mX mPhi)
  = O(k^13 d^2 sigma^2 log(k slash p)^4 alpha^(-4) max(d, 1 slash alpha)^2 (n slash log n)^(4 slash (k+2))), $
which bounds $R_1$. The plays stay in the ball once $f <= nu$. For every step in the window has
$eps <= f b_1 sqrt(mPhi slash mX) slash a_1$, and $b_1 <= sqrt(alpha) <= C_2 <= a_1 sqrt(mX slash d)$, so
that $eps <= f sqrt(mPhi slash d)$. Proposition 2 gives $R_3 = O(n sqrt(k) f)$, which is within the second
term. For large $n$ the lattice has $K = O(M^k)$ points with a constant that is bounded in $k$, so
Lemma 4 gives $EE[R_2] = O(k n slash M + sigma sqrt(M^k n log n))$, which is the second term.
Phase 1 succeeds with probability at least $1 - 2p - 4 upright(e)^(-c m)$.

== The lower bound on needles <app:needles>

Put a cone of height and radius $h$ at one of $K_h$ places that do not overlap. With no cone, let place
$j$ get $N_j$ plays on average, so that $sum N_j <= n$. The cone at $j$ moves the law of the whole run by
a relative entropy of at most $N_j h^2 slash (2 sigma^2)$. By Pinsker's inequality it raises that
place's share of the plays by at most $h sqrt(N_j) slash (2 sigma)$. Every play elsewhere loses $h$.
Averaging over $j$, with Jensen's inequality, gives #formula("needle_regret").
