# All but `clicks` meet the same instances wherever their settings agree.

# Every rival, at short budgets.
compare:
  trials: 10
  batch: 3
  <<: &setting
    reward: [quadratic, quadratic_boundary, bump, decoy, peaks, logistic]
    d: [20, 100]
    k: 2
    sigma: 0.1
  n: [5e3, 2e4, 1e5]
  method: [refined, original, spsa, spsa_once, cma_es, hct, oracle, random_subspace, random_play]
  # Beyond these budgets a method costs too much, and is left out.
  cma_es_horizon: 2e4
  hct_horizon: 5e3
# A budget between those of `compare`, at which the survey's allowance is still growing.
middle:
  <<: *setting
  trials: 10
  batch: 10
  n: 5e4
  method: [refined, spsa, spsa_once]
# The methods that are quick enough for a long run.
long:
  <<: *setting
  trials: 10
  batch: 5
  n: 1e6
  method: [refined, certified, original, original_tuned, spsa, spsa_once, oracle]
# The refined method when it isn't told k. Its rival is its own run in `compare` or `long`.
any_k:
  <<: *setting
  trials: 10
  batch: 5
  reward: [quadratic, bump, decoy]
  n: [2e4, 1e6]
  method: refined_any_k
# The refined method with no horizon, stopped after n rounds, beside a run that knew n.
any_n:
  <<: *setting
  trials: 10
  batch: 10
  reward: [quadratic, bump, decoy]
  d: 20
  n: [1e3, 1e4, 1e5, 1e6]
  method: [refined, refined_any_n]
# A faint signal: far more noise.
noisy:
  <<: *setting
  trials: 10
  batch: 10
  reward: [bump, quadratic_boundary]
  sigma: 2.0
  n: [2e4, 1e6]
  method: [refined, spsa_faint]
# A faint signal: rewards of 0 or 1, of which few are 1. `sigma` is only what the rivals are told.
clicks:
  <<: *setting
  trials: 10
  batch: 10
  reward: rare_clicks
  sigma: 0.3
  n: [2e4, 1e6]
  method: [refined, spsa_faint, spsa_once]
# Few enough dimensions for a grid in all of them.
small:
  <<: *setting
  trials: 6
  reward: [bump, peaks]
  d: 4
  n: [5e3, 2e4, 1e5]
  method: [refined, original, spsa, cma_es, hct, full_grid, oracle, random_subspace, random_play]
  cma_es_horizon: 2e4
  hct_horizon: 5e3
# Targets for the refined method's median regret, as a multiple of the best rival's.
rules:
  short_budget: 2.0e+4
  short_target: 2.0 # one peak, up to the short budget
  faint_target: 2.0
  long_target: 3.0 # one peak, beyond the short budget
  decoy_target: 0.2 # at the largest budget
  any_k_target: 3.0 # not told k, over told
  any_n_target: 3.0 # not told n, over told
quick:
  compare: {trials: 2, batch: 2, reward: [bump, peaks], d: 20, n: 2e3, hct_horizon: 2e3}
  long: {trials: 2, reward: [bump, decoy], d: 20, n: 3e4}
  middle: {trials: 2, reward: bump, d: 20, n: 5e3}
  any_n: {trials: 2, reward: bump, n: 1e3}
  any_k: {trials: 2, reward: bump, d: 20, n: 3e4}
  noisy: {trials: 2, reward: bump, d: 20, n: 2e3}
  clicks: {trials: 2, d: 20, n: 2e3}
  small: {trials: 1, reward: bump, n: [500, 1e3], hct_horizon: 500}
full:
  compare: {trials: 200, batch: 20}
  long: &full {trials: 200, batch: 50}
  middle: *full
  any_k: *full
  any_n: *full
  noisy: *full
  clicks: *full
  small: {trials: 200, batch: 100, cma_es_horizon: 1e5, hct_horizon: 2e4}
