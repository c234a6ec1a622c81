#import "../lib.typ": *

= Related work <sec:related>

Our probes are classical; what we believe to be new is the certificate, and stopping on it. We read most of
the works below in abstract or extract only, and our search was not exhaustive.

*Ridge functions from queries.* CAB-LP's Phase 1 is Tyagi and Cevher's scheme for learning $g(A x)$
@tyagi2012, which follows Fornasier, Schnass and Vybíral @fornasier2012. SI-BO @djolonga2013 puts a Gaussian
process after the same phase. REMBO @wang2013 avoids learning the subspace by a random embedding, a choice that
Letham et al. @letham2020 re-examine, and LineBO @kirschner2019 searches along lines. If the reward reads $k$
of the coordinates, no first phase is needed @tyagi2013few. The card #raw("neighbours") repeats experiments from several
of these papers.

*The laws.* Their methods are known. The isometry's is Gordon's bound, which we take from Mixon's account @mixon. The threshold of exact recovery is that of Amelunxen et al. @amelunxen and of Donoho, Gavish and Montanari @donoho2013.
Bayati and Montanari @bayati proved the like of our selector's law for the Lasso, and Han, Khamaru and Zhang @han2024 found UCB's pulls from a deterministic equation. We carry these over to the matrix Dantzig selector and to CAB-LP's noise, and join them into one forecast.

*Estimating a subspace.* Recovering the row space without knowing $g$ is the subject of sufficient dimension
reduction @li1991, and of active subspaces @constantine2014. The identity behind our columns is that of
Flaxman, Kalai and McMahan @flaxman2005. Yuan et al. @yuan2023 estimate the subspace from smoothed gradients,
at the parametric rate, so our rate of $n_1^(-1 slash 2)$ is not new in kind.

*Bounds on the angle.* The bounds that we found need constants of the problem @holodnak2018, rest on the bootstrap
@constantine2014 @naumov2017, or concern a matrix that is given exactly @dong2022. The nearest idea that we
found is the confidence cone for the direction of steepest ascent in response surface methods @nist, which
assumes a linear model. We found no bound that is computed from the data, and holds at every sample size for
any link and any noise. Its proof is short, so it may well be known.

*Regret.* Linear rewards on a sphere have regret of order $d sqrt(n)$ @linear. So do phase retrieval
@lattimore2021 and, after a burn-in, ridge functions with $k = 1$ and a known link @rajaraman2023. Up to a logarithm, an unknown concave link at $k = 1$ costs no more @lattimore-ridge. Jun et al. @jun2019 use the same two stages for bilinear rewards of low rank, at $d^(3 slash 2) sqrt(n)$. Huang et al. @huang2021
use a noisy power method for low-rank quadratics, as our adaptive centres do in effect. For an unknown link and
$k = 1$, Dey, Bhore and Ghosh @dey2026 reach $n^(2 slash 3)$ in a contextual model, by an estimate of Stein's kind
and then a grid. That is Theorem 1’s rate at $k = 1$, and Theorem 4 has $n^(3 slash 5)$ in our model. The exponent $(k+2) slash (k+4)$ is the known optimum for
twice differentiable rewards in a known space @liu2021; Wang, Balakrishnan and Singh @wang2018 give the minimax rates for finding a smooth function's optimum. Theorem 4 reaches that exponent in an unknown space, and Theorem 6 is the usual argument for it, on rewards that meet the original's condition.
Theorem 8 is a variant of known tree searches @bubeck2011 @azar2014. Mayer, Ullrich and Vybíral @mayer2013 found Theorem 7’s dichotomy for approximation: sampling a ridge function suffers the curse of dimension, unless its slope at the origin is bounded below. We did not find its rate for regret stated.
