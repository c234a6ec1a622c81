# The configuration of the paper. Each experiment's own sizes are in the config.yaml in its folder.
# To try something, write a file that names only what it changes; see docs/configuration.md.
format: 1
preset: default
seed: 1312
trial_factor: 1
job_minutes: 30
only: []
rules:
  confidence: 0.95
  min_trials: 5
  resamples: 1000
  exponent_tolerance: 0.05
  axis_tolerance: 0.2
