levels: # the search alone, beside the control, which is told that g has no curvature
  trials: 8
  reward: [decoy, peaks, quadratic_boundary]
  k: [1, 2]
  n: [1e8, 1e11, 1e14]
  sigma: 0.1
  fault: [none, no_allowance]
learnt: # both phases, with the same control
  trials: 6
  reward: [decoy, quadratic_boundary]
  d: 4
  k: 2
  n: [1e8, 1e9, 1e10]
  sigma: 0.03
  fault: [none, no_allowance]
# The players, all in the true subspace:
#   zoom, zoom_untold   the search, told L′₂ or guessing it
#   hct                 the high confidence tree, tuned on pilot seeds for these rewards. It decides
#                       once in √n / 4 plays, since smaller batches are too slow to simulate
#   ucb1, moss          the paper's Phase 2, and the certified algorithm's own
race:
  trials: 8
  player: [zoom, zoom_untold, moss]
  reward: [decoy, peaks]
  k: 2
  n: [1e4, 1e5, 1e6, 1e8, 1e10]
  sigma: 0.1

quick:
  levels: {trials: 6, n: [1e8, 1e12]}
  learnt: {reward: quadratic_boundary, n: [1e7, 1e9]}
  race: {trials: 2, reward: decoy, n: [1e3, 1e4]}

full:
  levels: {trials: 200, batch: 20, k: [1, 2, 3]}
  learnt: {trials: 100, batch: 10, d: 10, n: [1e8, 1e10, 1e12]}
  race:
    trials: 100
    batch: 5
    player: [zoom, zoom_untold, hct, ucb1, moss] # hct and ucb1 stop where they become too slow
    n: [1e4, 1e5, 1e6, 1e8, 1e10, 1e12]
