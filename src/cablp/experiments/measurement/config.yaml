terms: # y beside Φ(X), w and H, each computed apart, at several steps on the same instance
  trials: 8
  reward: [quadratic, bump, peaks]
  design: bernoulli
  d: 10
  k: 2
  n_centres: 6
  n_directions: 40
  step_share: [0.001, 0.01, 0.1, 1.0] # of the longest step that stays in the ball
  repeats: 100
  sigma: 0.001
  margin: 0.2
rank: # how much of X, from finite differences, lies beyond rank k
  trials: 10
  reward: [quadratic, bump, peaks]
  design: bernoulli
  d: 20
  k: [1, 2, 4]
  n_centres: 15
  margin: 0.2
  fault: [none, full_rank] # the control adds a small multiple of |x|² to the reward
covariance: # the noise's covariance, from playing one design again and again
  trials: 50
  reward: bump
  design: bernoulli
  d: 10
  k: 2
  n_centres: 3
  n_directions: 6
  step_share: 0.5
  repeats: 4
  sigma: 0.1
  margin: 0.2
  replays: 130 # of one design, in each trial
rules:
  identity_tolerance: 1.0e-6 # leaves room for rewards whose derivatives are numerical
  rank_tolerance: 1.0e-6 # the share of X that may lie beyond rank k
  covariance_tolerance: 0.1 # how far from 1 a covariance over its formula may be
quick:
  terms: {trials: 6}
  rank: {trials: 6}
  covariance: {trials: 10}
full:
  terms: {trials: 200, batch: 100, d: 40, k: 3, n_centres: 20, n_directions: 200}
  rank: {trials: 500, batch: 500, d: 100, k: [1, 2, 4, 8], n_centres: 50}
  covariance: {trials: 1000, batch: 500, n_centres: 20, n_directions: 12}
