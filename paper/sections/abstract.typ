#import "../lib.typ": *

#let missed = ("smooth", "several_peaks", "one_bump").filter(
  target => not below("rivals_long." + target + "_missed", 1),
)

#pad(x: 1.1cm, y: 0.4em)[
  #set text(size: 9.3pt)
  *Abstract.* CAB-LP is a bandit algorithm for a reward of $d$ variables that depends on $k << d$
  unknown linear combinations of them. It was published with proofs and without experiments. We
  restate its #spelled(originals.len()) statements, without the published displays at hand, and test
  each by simulation, with planted faults as controls. Of these, #verdict-counts(originals).
  On its hardest rewards, the regret has the exponent #worst-exponents("regret", most-k: 3).
  #if above("subspace.slack", 100) and above("averaging.log10_slack", 3) [
    The restated bounds are very loose.
  ]
  The bound on the subspace error is #num("subspace.slack") times the error, the prescribed number of
  repeated plays is #num("averaging.log10_slack") orders of magnitude above what is needed, and for
  $k = 3$ the main theorem's schedule first fits a budget of about
  $10^#num("regret.budget_digits_k3")$ rounds. We prove that the cost of a wrong subspace is
  quadratic in its error, where the restated bound is linear. This extends the regret rate
  $n^((k+1) slash (k+2))$ from $k >= 3$ to every $k$, and with a coarser grid it gives
  $n^((k+2) slash (k+4))$ for $k >= 2$, up to logarithms. A practical heuristic, which places its
  samples adaptively, has at most #num("rivals_long.smooth_worst") times the original algorithm's median
  regret on each of our test rewards at $n$~=~#setting("rivals_long.refined.n").last(). Against the best
  rival that does not know the subspace, it wins #num("rivals_long.regret_wins") of
  #rows("rivals_long.regret_against_best").len() settings there and loses #num("rivals_long.regret_losses"),
  and it meets #if missed == () [all] else { spelled(3 - missed.len()) } of the three targets set for it.
  #if above("rivals.over_spsa", 1) [At short budgets, a local search has less regret on average.]
]
