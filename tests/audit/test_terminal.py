"""A card is longer than a screen, so its last lines give the verdict."""

from pathlib import Path

import pytest

from cablp.audit.findings import Check, Ruling
from cablp.audit.spec import Experiment, Statement
from cablp.report.layout import Layout
from cablp.report.summary import summarise
from cablp.report.terminal import terminal

LEMMA = Statement(place="Lemma 9", tag="restated", text="", hypotheses=())
ENTERED = {"name": "my_bound", "differs": True, "shown": "R ≤ E", "ours": "R ≤ 2 E"}
ANSWERS = dict.fromkeys(("holds", "beside_ours", "unnoticed", "exponents"), "")


@pytest.mark.parametrize(
    ("statement", "outcome", "entered", "verdict"),
    [
        (LEMMA, "holds", [], "Verdict: SUPPORTED (Lemma 9)"),
        (LEMMA, "fails", [ENTERED], "Verdict: VIOLATED (Lemma 9, with the entered my_bound)"),
        (None, "holds", [], ""),
    ],
)
def test_the_last_lines_give_the_verdict_and_the_card(statement, outcome, entered, verdict):
    experiment = Experiment(title="T", about="", studies={}, statement=statement)
    checks = [Check("bound", "The bound", Ruling(outcome, 10, "rule"), "inside")]
    summary = summarise("toy", experiment, checks, Layout(Path()), "snakemake toy")
    summary |= {"code": [], "entered": [formula | ANSWERS for formula in entered]}
    lines = terminal(summary, Path("results/toy/README.md")).splitlines()
    assert lines[-2:] == [verdict, "The whole card is results/toy/README.md"]
