# One study for each file in planted/.
averaging: {audit: averaging}
conditioning: {audit: conditioning}
conjecture: {audit: conjecture}
dantzig: {audit: dantzig}
every_k: {audit: every_k}
grid_bandit: {audit: grid_bandit}
lower_bound: {audit: lower_bound}
measurement: {audit: measurement}
mismatch: {audit: mismatch}
projection: {audit: projection}
quadratic_mismatch: {audit: quadratic_mismatch}
regret: {audit: regret}
rip: {audit: rip}
smooth_rate: {audit: smooth_rate}
subspace: {audit: subspace}
unsummed: {audit: unsummed}
