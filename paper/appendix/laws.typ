#import "../lib.typ": *

= The laws <app:laws>

These are derivations and heuristics, not theorems #ours. Throughout, $Phi$ is treated as Gaussian.

*The isometry constant.* Over unit matrices $W$ of rank $k$, the largest $inner(G, W)$ is $norm(G_k)_F$.
Gordon's comparison puts the largest $abs(Phi(W))$ at no more than $1 + EE norm(G_k)_F slash sqrt(mPhi)$ on average.

*Exact recovery.* Without noise the selector returns $X$ exactly when the null space of $Phi$ misses the cone of directions in which
the nuclear norm falls from $X$. That changes from unlikely to likely as $mPhi$ passes the cone's statistical dimension @amelunxen. We take for it
the least, over $t$, of the mean squared distance from $G$ to $t$ times the norm's subdifferential. A subgradient is fixed on the $k (d + mX - k)$
dimensions tangent to the matrices of rank $k$, where its squared norm is $k$, and is any matrix of norm at most 1 on the rest. These are the law's two terms.

*The Taylor term is noise.* To second order, $H_i = (eps slash 2) sum_j phi_(i j)^top nabla^2 r(x_j) phi_(i j)$. This is even in $phi$, so it is uncorrelated with $Phi$ and
biases nothing. The Hessians' diagonals give its mean, and their other entries its variance. On average that gives the $sigma_y^2$ of @sec:audit, with
$ c_r^2 = (sum_j tr nabla^2 r(x_j))^2 + 2 sum_j norm(nabla^2 r(x_j) - "its diagonal")_F^2. $
Half of the noise in $sigma_y^2$ is the centres' own. With the mean of $H$ it makes one shift that all $y_i$ share, so it never averages out, and a
forecast draws it for each trial. Third derivatives add a true bias at long steps, which we leave out.

#let (bJ, bB, bC, bS, bR, bv) = ("J", "B", "C", "S", "R", "v").map(letter => math.class("normal", math.sans(math.upright(symbol(letter)))))
*The selector, at any $lambda$.* The selector is the saddle point of $norm(W)_* - lambda norm(W')_* + inner(Phi(W'), y - Phi(W))$. Write $(W_1, W_2) = (W - X, W')$. Sans-serif letters are pairs and $2 times 2$ matrices, and $bJ$ has
$-1$ off its diagonal and 0 on it. Measurement $i$ adds $1/2 bv_i^top bJ bv_i + (w + H)_i bv_(i 2)$ to the objective, where $bv_i = (Phi(W_1)_i, Phi(W_2)_i)$. The cavity
method takes that measurement out. The solution without it is independent of it, so its $bv_i$ is normal, with the covariance $bC$ below. Putting it back moves $bv_i$ by $-bR$ times the
force that the measurement exerts, which screens that force by $bB = (I + bJ bR)^(-1)$. Summed over $i$, the forces are a linear part and two Gaussian fields $F_1, F_2$. So the solution is distributed like the saddle point of
$ norm(W)_* - lambda norm(W')_* + 1/2 sum_(j l) (bB bJ)_(j l) inner(W_j, W_l) + sum_j inner(F_j, W_j), $
where each entry of $(F_1, F_2)$ has the covariance $bS$, and
$ bS = bB (bJ bC bJ + "diag"(0, sigma_y^2)) bB^top, quad bC_(j l) = (EE inner(W_j, W_l)) / mPhi, quad bR = -(EE [inner(W_j, F_l)] thin bS^(-1)) / mPhi. $
The last is Stein's identity for the response to the fields. We find $bR$ and $bC$ by damped iteration over a few draws of the fields. Outside the $k$ rows of $A$ the two fields
are one Gaussian matrix with $2 mX$ columns, which its triangular factor can replace. So the iteration's cost depends on none of $d$, $mPhi$ and $N$.

As $lambda -> 0$ the selector agrees with the matrix Lasso, whose law is simpler @bayati and starts the iteration. Its solution $W$ is $X$ plus Gaussian entries of variance
$sigma_y^2 + EE norm(W - X)_F^2 slash mPhi$, with the singular values lowered by $t$. Here $t (1 - "div" slash mPhi) = lambda$, for the mean divergence of that shrinkage.

*$E$ and $N$ in closed form.* If the estimate is $X$ plus entries of variance $mu sigma_y^2$, then to first order its column space tilts by the part of that noise outside $A$, times $X^+$. That gives the law for $E$.
For least squares, $mu = mPhi slash (mPhi - d mX - 1)$. The best step has $eps^4 = 8 sigma^2 mX m_Phi^2 slash (N c_r^2)$, which gives the law for $N$.

*The regret.* A step from $x_j$ gains $eps^2 tr nabla^2 r(x_j) slash (2 mPhi)$ on average, which with the centres' own gaps gives $R_1$. A draw of the selector's solution gives a subspace, and so $R_3$. UCB always pulls the arm with the highest
index, so it ends with all indices near one level, $t$ above the best mean. A mean's noise is smaller than its bonus by $sqrt(8 log n_2)$, and we neglect it. Solving for the pulls gives the law, whose half is for rounding up.
MOSS's bonus is no larger than the noise, so this law does not cover it.
