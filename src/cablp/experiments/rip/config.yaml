promised: # δ_k and δ_4k at the least m_Φ for which (4.9) promises 1 − failure. This decides.
  trials: 60
  design: bernoulli
  d: 10
  k: 1
  n_centres: 8
  rank_factor: [1, 4] # the rank over k; Lemma 2 needs 4k
  delta: 0.4
  failure: 0.05
  block: 1000 # directions held at once
concentration: # how often |Φ(W)|² is more than `deviation` from 1, for one unit matrix W
  trials: 1000
  design: bernoulli
  d: 6
  k: 2
  n_centres: 5
  n_directions: [100, 200, 400, 600, 800]
  deviation: 0.15
scaling: # δ_k against m_Φ, beside the law
  trials: 6
  design: bernoulli
  d: [30, 80]
  k: [1, 3]
  n_centres: 6
  oversampling: [1.5, 6.0, 24.0, 96.0] # m_Φ / k(d + m_X + 1)
  delta: 0.4
chance: # how often δ_k ≤ δ, around the m_Φ at which that sets in
  trials: 20
  design: bernoulli
  d: 30
  k: 1
  n_centres: 6
  oversampling: [14.0, 20.0, 25.0, 30.0, 36.0, 50.0, 70.0]
  delta: 0.4
rules:
  # The search's δ_k over the law's. The law is an upper bound, and the search a lower one.
  law_least: 0.8
  law_most: 1.05
quick:
  promised: {trials: 6, d: 6, n_centres: 5}
  concentration: {trials: 200}
  scaling: {trials: 10, d: 30, k: 1, oversampling: [6.0, 96.0]}
  chance: {trials: 6, oversampling: [20.0, 70.0]}
full:
  promised: {trials: 500, batch: 50, d: 20, n_centres: 15}
  concentration: {trials: 50000, batch: 10000, n_directions: [100, 200, 400, 600, 800, 1200]}
  scaling: {trials: 40, batch: 10, d: [30, 100, 300], k: [1, 2, 3]}
  chance: {trials: 500, batch: 100}
