#import "../lib.typ": *

#pad(x: 1.1cm, y: 0.4em)[
  #set text(size: 9.3pt)
  *Abstract.* CAB-LP is a bandit algorithm for a reward of $d$ variables that depends on only $k$ unknown linear
  combinations of them. It was published with proofs and without experiments, and has regret of order $n^((k+1) slash (k+2))$ in $n$ rounds.
  We restate its #spelled(originals.len()) claims from its prose, and test each by simulation. Of our restatements, #verdict-counts(originals). Their bounds are
  very loose, and some could be tested only in a few dimensions. We then ask what the best rate for its problem is.
  We give a bound on the error of an estimated subspace that is computed from the plays alone. An algorithm that stops exploring on that
  bound pays only about $sqrt(n)$ for not knowing the subspace, though with large constants. It has regret of order $n^((k+2) slash (k+4))$ for every $k$, under the original's own
  hypotheses, and no method does better on the hardest rewards that they allow. Without the original's condition on the gradients, the rate depends on $d$ again.
  For practical budgets we add a heuristic. On the rewards that it was developed on, it has #num("rivals.overall_medians") times the regret of the best tuned rival.
  #if ascending("rivals.overall_several_peaks", 1, "rivals.overall_one_peak") [
    It is ahead where there are several peaks, and behind where there is one.
  ]
]
