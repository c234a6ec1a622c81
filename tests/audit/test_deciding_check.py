"""A verdict, the check that the card names for it, and the slack beside it belong together."""

from dataclasses import replace
from pathlib import Path

import pytest

from cablp.audit.findings import BOUND, RATE, Check, Quantity, Ruling
from cablp.audit.spec import Experiment, Statement
from cablp.report.brief import decision, worth
from cablp.report.claims import COLUMNS, verdict_row
from cablp.report.layout import Layout
from cablp.report.summary import summarise

EXPERIMENT = Experiment(
    title="T",
    about="",
    studies={},
    statement=Statement(place="P", tag="ours", text="", hypotheses=()),
)


def check(name, outcome, scope, slack=None, **fields):
    ruling = Ruling(outcome, 10, "rule", slack=slack and Quantity(slack))
    return Check(name, name, ruling, scope, **fields)


def summary_of(checks):
    return summarise("toy", EXPERIMENT, checks, Layout(Path()), "snakemake toy")


INSIDE = check("inside", "holds", "inside", 11_500.0)


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (
            [check("unknown", "holds", "unknown", 510, headline=True)],
            ("supported", "inside", "12,000"),
        ),
        ([check("main", "holds", "inside", 7.0, headline=True)], ("supported", "main", "7.0")),
        ([check("rate", "holds", "unknown", part="the rate")], ("consistent", "rate", "–")),
        ([check("fault", "holds", "inside", 3.0, control=True)], ("inconclusive", "fault", "–")),
        ([check("step", "fails", "inside", 0.5, role="step")], ("violated", "step", "0.50")),
    ],
)
def test_the_slack_is_that_of_the_check_that_decided(others, expected):
    summary = summary_of([INSIDE, *others])
    row = dict(zip(COLUMNS, verdict_row(summary), strict=True))
    assert (row["verdict"], summary["decided_by"], row["slack"]) == expected


def test_a_violation_is_not_worded_like_a_warning():
    failing = [check("a", "fails", "unknown"), check("b", "fails", "inside")]
    summary = summary_of([INSIDE, *failing])
    sentences = [*decision(summary), *worth(summary)]
    assert sentences[1].startswith(
        "The check that decided it: “b” fails, judged on 10 trials inside"
    )
    assert [s for s in sentences if s.startswith("Warning")] == [
        "Warning: “a” isn't so in these runs. That alone refutes nothing."
    ]


def test_a_false_sharper_claim_is_named_and_violates_nothing():
    summary = summary_of([INSIDE, check("ours", "fails", "inside", role="sharper")])
    assert summary["verdict"] == "supported"
    assert "Our sharper claim “ours” is false." in " ".join(worth(summary))


@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        (check("fit", "holds", "unknown", part=RATE), "consistent"),
        (check("fit", "fails", "unknown", part=RATE), "inconclusive"),
        (check("fit", "holds", "unknown", part=RATE, built_in=True), "inconclusive"),
    ],
)
def test_a_rate_gives_the_verdict_and_the_bound_its_slack(rate, expected):
    summary = summary_of([replace(INSIDE, part=BOUND, headline=True), rate])
    row = dict(zip(COLUMNS, verdict_row(summary), strict=True))
    assert (row["verdict"], summary["decided_by"], row["slack"]) == (expected, "fit", "12,000")
    of_bound, of_rate, *_ = worth(summary)
    assert of_bound.startswith("The explicit bound is supported") and "is 11,500" in of_bound
    assert of_rate.startswith(f"The rate is {expected}")


def test_a_bound_that_a_search_finds_tight_is_not_said_to_have_room():
    typical = replace(INSIDE, ruling=replace(INSIDE.ruling, headroom=2.0))
    search = Check("s", "s", Ruling("holds", 1, "", Quantity(1.0)), "inside", searched="d = 2")
    alone, searched = (" ".join(worth(summary_of(c))) for c in ([typical], [typical, search]))
    assert "2.00 times smaller" in alone
    assert "times smaller" not in searched and "no smaller constant" in searched
