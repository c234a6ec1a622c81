"""The config, the jobs that Snakemake runs, and the little bookkeeping that it lacks."""
