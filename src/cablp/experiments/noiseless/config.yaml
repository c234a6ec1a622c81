# Nevergrad's functions of k variables, in a random subspace of a box.
ridges: &ridges
  trials: 8
  function: [rastrigin, ackley, griewank, hm, lunacek, ellipsoid, bentcigar, rosenbrock]
  method: &methods [refined, cobyqa, lbfgsb, pycma, one_plus_one]
  d: 20
  k: 3
  plays_per_input: [10, 50]
# The same with more inputs. COBYQA is too slow for a longer run.
wide: {<<: *ridges, d: 40, k: 2, plays_per_input: 10}
# Formulas of 7 to 10 inputs among idle ones. The refined method is told k = 1.
engineering:
  trials: 5
  function: [borehole, piston, wing_weight]
  goal: [least, most]
  method: *methods
  d: 20
  plays_per_input: 15
rules:
  accuracy_target: 1.2 # targets reached, over the best peer's
  plays_target: 2.0 # plays to 99% of the gain, over the best peer's
  degrees_target: 10.0 # from the leading direction
quick:
  ridges: &quick {trials: 1, function: rosenbrock, d: 10, plays_per_input: 4}
  wide: {<<: *quick, d: 12}
  engineering: {trials: 1, function: borehole, goal: least, d: 10, plays_per_input: 4}
full:
  ridges: {trials: 50, batch: 10}
  wide: {trials: 50, batch: 5, d: 100, plays_per_input: [10, 20]}
  engineering: {trials: 50, batch: 25}
