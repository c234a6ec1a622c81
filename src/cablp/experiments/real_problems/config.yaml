# Two standard test functions, hidden in random subspaces.
functions:
  trials: 6
  function: [branin, hartmann3]
  method: [refined, original, spsa, random_play]
  d: [25, 100]
  n: 1e6
  sigma: 0.1
# Can the duct flow's two dimensionless groups be recovered from its five inputs?
duct:
  trials: 8
  method: [refined, original, certified]
  n: [1e4, 1e5, 1e6]
  sigma: [0.001, 0.1]
# Can the neuron's two filters be recovered while making it fire?
complex_cell:
  trials: 6
  method: [refined, original, certified]
  n: [1e5, 1e6]
  resting: 0.2 # mean spikes for a blank image
  driven: 5.0 # and how many more for the best one
# The same neuron, under the classical method: spike-triggered covariance of random images.
white_noise:
  trials: 1 # A run is costly, so this baseline has no interval.
  n: [1e5, 1e6]
  resting: 0.2
  driven: 5.0
# Benchmarks on a box, against other packages' optimisers at their defaults.
boxes: &box
  trials: 6
  function: [hm, rastrigin, griewank, rosenbrock, ackley, lunacek, deceptivemultimodal, camelback,
             hartmann6]
  method: [refined, pycma, tbpsa, one_plus_one, cobyqa, lbfgsb, random_play]
  n: 1000
# Those that can bear noise, tuning the 40 penalties of a ridge regression.
regression:
  <<: *box
  trials: 10
  function: regression
  method: [refined, pycma, tbpsa, one_plus_one, random_play]
quick:
  boxes:
    trials: 1
    function: camelback
    method: [refined, pycma, tbpsa, one_plus_one, cobyqa]
    n: 200
  regression: {trials: 1, method: [refined, pycma], n: 200}
  functions: {trials: 1, d: 25, n: 1e5}
  duct: {trials: 1, n: [1e4, 1e5]}
  complex_cell: {trials: 1, n: 2e4}
  white_noise: {trials: 1, n: 2e4}
full:
  boxes: {trials: 200, batch: 25, n: 3000}
  regression: {trials: 200, batch: 100}
  functions: {trials: 200, batch: 50}
  duct: {trials: 200, batch: 50, n: [1e4, 1e5, 1e6, 1e7]}
  complex_cell: {trials: 80, batch: 25}
  white_noise: {trials: 80, batch: 25}
