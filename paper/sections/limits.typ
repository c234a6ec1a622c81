#import "../lib.typ": *

= Limits and open questions

_The original's statements are our restatements._ Exponents that are in its prose carry over, but every slack
depends on constants that nobody has compared with it. No person has checked our proofs.

_The laws are not theorems._ They treat the design as Gaussian and leave out third derivatives, and we tested them on our own reward families.

_A simulation cannot prove a bound._ The plateau is only the hardest reward that we know. Runs inside the
hypotheses of CAB-LP's Phase 1 have small $d$, and more measurements than unknowns. Some claims rest on fewer than ten trials (@tab:verdicts). Exponents are fitted over
finite ranges, which leave several of our own rates undecided, and intervals are not corrected for the number of checks.

_The certificate assumes an exact ridge._ It says nothing about a reward that only nearly depends on $k$
directions.

_Our constants are large too._ The explicit bounds of Theorems 3 and 5 say something at budgets that we can simulate only on gentle rewards in three dimensions. At $d = 20$ and $k = 3$, Theorem 3’s first does so at $n approx 10^#num("price.budget_digits")$, while CAB-LP's Phase 1 first fits at $10^#num("regret.budget_digits_k3")$. Theorem 8 needs a bound on the curvature.

_The refined method has no guarantee._ It was developed on our reward families, though on other seeds, while
the rivals were only tuned. A margin of a few percent over a rival means nothing. Most comparisons have $d = 20$ and $k = 2$, and the problems from elsewhere are simulations too.

Three questions remain open. At $alpha = Theta(1 slash d)$, is the price $d sqrt(n)$, as for linear rewards, or is our $d^(3 slash 2) sqrt(n)$ needed? Is there a certificate for an approximate ridge? And can a method that climbs first be given a
worst-case bound?
