# What does it cost not to know the budget? The regret against the round, with it and without.
format: 1
only: [trace]
experiments:
  trace:
    runs:
      method: [refined, refined_any_n]
      n: 1e5
