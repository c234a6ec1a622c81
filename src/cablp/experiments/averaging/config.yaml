# Proposition 1's m_X and N, on certified designs. The verdict rests on these.
# They repeat k = 1 of subspace/config.yaml, which explains them, so that they are run once.
stated:
  trials: 24
  reward: quadratic_boundary
  design: bernoulli
  estimator: dantzig
  d: 5
  k: 1
  sigma: 0.1
  most_centres: 32
  oversampling: 80.0
  alpha_share: 0.95
  delta: 0.25
  rho: 0.8
  gamma: 4.0
  failure: 0.05
  least_accuracy: 0.02
  most_accuracy: 0.3
  levels: 3
  fault: [none, no_averaging]
# Real sizes, beside the law: the N at which E reaches `target`, with the library's ε and λ.
# The target, d and σ move one at a time from their least values.
needed:
  trials: 10
  batch: 5
  reward: quadratic_boundary
  design: bernoulli
  estimator: dantzig
  d: [50, 80, 130]
  k: [2, 3] # at k = 1 a few repeats reach the target, too few to test a law
  centres_per_rank: 3 # m_X / k
  directions_per_entry: 0.8 # m_Φ / (d m_X)
  sigma: [0.001, 0.01, 0.1]
  target: [0.08, 0.16, 0.32]
# The same Phase 1 by one draw for each mean, and by N real plays.
plays:
  trials: 100
  reward: quadratic_boundary
  design: bernoulli
  estimator: dantzig
  d: 4
  k: 1
  sigma: 0.1
  n_centres: 2
  oversampling: 3.0
  repeats: 8
  fault: [none, no_averaging]
rules:
  round_off: 1.0e-9
  # `enough` leaves out instances that are promised a probability below this.
  least_promise: 0.5
  # The limits of the median of measured over predicted. N goes as the fourth power of an error.
  law_least: 0.667
  law_most: 1.5
  # How far from 1 a ratio may be, and still count as equal.
  ratio_tolerance: 0.2
quick:
  stated: {trials: 6, d: 4, most_centres: 24, levels: 2}
  needed: {trials: 2, d: [20, 30], k: 2, sigma: [0.001, 0.1], target: [0.08, 0.32]}
  plays: {trials: 20}
full:
  stated: {trials: 600, batch: 100, d: [5, 8], most_centres: 64}
  needed: {trials: 40, batch: 5, d: [50, 100, 200, 400]}
  plays: {trials: 3000, batch: 1000, repeats: [8, 64]}
