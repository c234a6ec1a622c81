"""A tiny experiment that the workflow's tests copy into extensions/experiments."""

from cablp.audit.spec import Experiment, Statement, Study

EXPERIMENT = Experiment(
    title="Points on a sphere",
    about="Draws points and measures them.",
    statement=Statement(
        place="Toy", tag="ours", text="A coordinate is below 2.", hypotheses=(), aliases=("toy1",)
    ),
    studies={
        "draws": Study(memory_mb=lambda cell: cell["d"] / 10),
        "counts": Study(function="counting.counts", deterministic=True),
    },
    figures={"spread": "The first coordinate."},
)
