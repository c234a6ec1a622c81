draws: {trials: 6, batch: 3, d: [2, 3]}
counts: {size: 4}
rules: {planted_scale: 100}
