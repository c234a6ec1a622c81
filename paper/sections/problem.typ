#import "../lib.typ": *

= The problem and CAB-LP <sec:problem>

CAB-LP pays once to learn the subspace, and then treats the problem as $k$-dimensional. The arms are the
points of the ball of radius $1+nu$ in $RR^d$, for a margin $nu > 0$. Playing $x$ returns $r(x) + eta$, where $eta$ is independent
Gaussian noise of standard deviation $sigma$, and $r(x) = g(A x)$ for an unknown $g$ and an unknown
$k times d$ matrix $A$. Such an $r$ is a _ridge function_, and $g$ is its _link_. The budget of $n$ rounds is known #tag("text"). We take the rows of $A$ to be
orthonormal, which loses nothing. Two constants describe the reward #restated. $C_2$ bounds $g$ and its
partial derivatives up to order two. The _conditioning_ $alpha > 0$ bounds from below the $k$-th eigenvalue
of $EE[nabla r(x) nabla r(x)^top]$, for $x$ uniform on the unit sphere. We write $abs(dot)$ for a vector's
length, $sigma_k (dot)$ for a $k$-th singular value, and $norm(dot)$, $norm(dot)_*$ and $norm(dot)_F$ for the
operator, nuclear and Frobenius norms. $Phi^*$ is an adjoint, $W^+$ a pseudo-inverse, and $t_+$ and $log^+$ are positive parts. A letter keeps one meaning throughout, but for dummy variables: the indices $i$, $j$ and $l$, the number $t$, the vectors $e$, $x$ and $z$, and the matrix $W$, and for the sans-serif letters of @app:laws.

#algorithm[CAB-LP (`original`). A schedule gives the sizes $mX$, $mPhi$ and $N$, the step $eps$ and the level $lambda$.][
  + Draw $mX$ centres $x_j$ on the unit sphere. For each, draw $mPhi$ directions $phi_(i j)$ with independent
    entries $plus.minus 1 slash sqrt(mPhi)$.
  + Play every $x_j$ and every $x_j + eps phi_(i j)$ $N$ times, and call the averages $hat(r)$. This takes
    $n_1 = N mX (mPhi + 1)$ rounds.
  + Form $y_i = sum_j [hat(r)(x_j + eps phi_(i j)) - hat(r)(x_j)] slash eps$. For a $d times mX$ matrix $W$ with
    columns $W_j$, let $Phi(W)_i = sum_j phi_(i j)^top W_j$.
  + Find the $Xhat$ that minimises $norm(W)_*$ subject to $norm(Phi^* (y - Phi(W))) <= lambda$. Its top $k$ left
    singular vectors are the rows of $Ahat$.
  + Take the $K$ points $z$ of the lattice with step $1 slash M$ in the $k$-dimensional ball, where
    #formula("grid_resolution").
  + For the other $n_2 = n - n_1$ rounds, run UCB-1 on the arms $Ahat^top z$: play the largest
    $"mean" + sigma sqrt(8 log t slash "pulls")$.
] <alg:original>

@alg:original has two phases. In Phase 1 (steps 1 to 4), the $y_i$ are noisy linear measurements of the
matrix $X$ of gradients at the centres. Its columns lie in the row space of $A$, so it has rank at most $k$,
and the matrix Dantzig selector @candes2011 recovers it. Phase 2 is Kleinberg's discretisation
@kleinberg2004 with UCB-1 @auer2002, whose index we scale to Gaussian noise. It plays in
$cal(P) = {Ahat^top z : abs(z) <= 1 + nu}$.

We measure the error of $Ahat$ by the largest principal angle $theta_max$ between the two row spaces, or by
$E = norm(Ahat^top Ahat - A^top A)_F$. Regret is measured on mean rewards. Let $x^*$ be the best arm, and
$x^(**)$ the best arm in $cal(P)$. Then the regret $R$ is the sum of what Phase 1 costs, what Phase 2 loses
inside $cal(P)$, and what $cal(P)$ itself lacks:
$ R_1 = sum_(t <= n_1) [r(x^*) - r(x_t)], quad R_2 = sum_(t > n_1) [r(x^(**)) - r(x_t)], quad
  R_3 = n_2 [r(x^*) - r(x^(**))]. $
