"""The trials, checks and figures that several experiments share, in a folder for each kind of run.

    laws/        runs of CAB-LP beside the laws' forecast of them
    phase1/      CAB-LP's Phase 1, watched by a referee who knows the true gradients
    losses.py    the wrong subspaces that may be tried, and the worst loss in one
    rates/       regret against the horizon, for either phase or both
    certified/   our certified method's Phase 1
    races/       whole methods against each other, on the same instances

As in an experiment's own folder, `studies.py` declares and limits the runs, `trials.py` simulates,
`checks.py` judges stored trials, and `figures.py` draws them.
"""
