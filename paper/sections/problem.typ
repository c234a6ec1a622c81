#import "../lib.typ": *

= The problem and the algorithm <sec:problem>

The arms are the points of the ball $B_d (1+nu)$ of radius $1+nu$ in $RR^d$. Playing $x$ returns
$r(x) + eta$, where $eta$ is independent Gaussian noise of standard deviation $sigma$ and
$r(x) = g(A x)$ for an unknown $k times d$ matrix $A$ with $k << d$. The budget of $n$ rounds is
known #tag("text"). We take the rows of $A$ to be orthonormal, which loses nothing since $g$ is
unknown too. Two constants describe the reward #restated: $C_2$ bounds $g$ and its partial
derivatives up to order two, and $alpha > 0$ bounds from below the $k$-th eigenvalue of
$EE[nabla r(x) nabla r(x)^top]$ for $x$ uniform on the unit sphere. We write $abs(dot)$ for a
vector's length, and $norm(dot)$, $norm(dot)_*$ and $norm(dot)_F$ for the operator, nuclear and
Frobenius norms.

*Phase 1* learns the row space of $A$ from finite differences. It draws $mX$ centres $x_j$ on the
unit sphere and, for each, $mPhi$ directions $phi_(i j)$ with independent entries
$plus.minus 1 slash sqrt(mPhi)$. It plays every $x_j$ and every $x_j + eps phi_(i j)$ $N$ times,
which takes $n_1 = N mX (mPhi + 1)$ rounds and stays in the ball if #formula("longest_step").
From the averages $hat(r)$ it forms
$ y_i = 1/eps sum_j [hat(r)(x_j + eps phi_(i j)) - hat(r)(x_j)], quad i = 1, ..., mPhi. $
These are noisy linear measurements $Phi(X)_i = sum_j phi_(i j)^top nabla r(x_j)$ of the
$d times mX$ matrix $X$ of gradients at the centres, whose columns lie in the row space of $A$. The
matrix Dantzig selector @candes2011
$ Xhat = op("arg min", limits: #true)_Z norm(Z)_* quad "subject to" quad norm(Phi^* (y - Phi(Z))) <= lambda $
estimates $X$. The top $k$ left singular vectors of $Xhat$ are the rows of $Ahat$. Its error is
$E = norm(Ahat^top Ahat - A^top A)_F = sqrt(2) norm(sin Theta)_F$, where $Theta$ holds the
principal angles between the two row spaces.

*Phase 2* spends the other $n_2 = n - n_1$ rounds in $cal(P) = {Ahat^top y : abs(y) <= 1 + nu}$. As
in Kleinberg's CAB1 @kleinberg2004, it keeps the $K$ points of a lattice with step $1 slash M$,
#formula("grid_resolution"), and runs UCB-1 on them. UCB-1 is stated for bounded
rewards; for Gaussian noise we use the index $"mean" + sigma sqrt(8 log t slash "pulls")$ #ours.

Regret is measured on mean rewards. With $x^*$ the best arm and $x^(**)$ the best arm in $cal(P)$,
it is the sum of what Phase 1 costs, what Phase 2 loses inside $cal(P)$, and what $cal(P)$ itself
lacks:
$ R_1 = sum_(t <= n_1) [r(x^*) - r(x_t)], quad R_2 = sum_(t > n_1) [r(x^(**)) - r(x_t)], quad
  R_3 = n_2 [r(x^*) - r(x^(**))]. $
