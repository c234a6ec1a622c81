"""What each mutant did to its audit. There is no verdict.

A mutant counts as noticed if it makes a check fail, or stops the audit. That need not change the
verdict, since a check outside the hypotheses only warns. So each outcome is counted apart.
"""

from collections.abc import Iterator

import pandas as pd

from cablp.audit.evidence import Evidence
from cablp.audit.findings import Entry, Finding, Table
from cablp.experiments.mutants import EXPERIMENT
from cablp.experiments.mutants.catalogue import NO_VERDICT

_CHECKS_NAMED = 2
OUTCOMES = {
    "violated": "made the verdict “violated”",
    "stopped": "stopped the audit, by an error or by a control that held",
    "weakened": "made a check fail, and changed the verdict, but not to “violated”",
    "warned": "made a check fail, but left the verdict as it was",
    "unnoticed": "made no check fail",
}


def judge(evidence: Evidence) -> Iterator[Finding]:
    """How many mutants had each outcome, which went unnoticed, and what noticed the others."""
    frame = pd.concat(map(evidence.trials, EXPERIMENT.studies), ignore_index=True)
    frame["outcome"] = list(map(outcome, frame.noticed, frame.sound_verdict, frame.verdict))
    yield _counts(frame)

    survivors = frame.loc[~frame.noticed, ["audit", "kind", "about"]].to_numpy().tolist()
    caption = "The mutants that no check of their own audit noticed."
    yield Table("survivors", caption, ("audit", "kind", "mutant"), survivors or [[None] * 3])

    shown = frame.assign(about=frame.about.mask(frame.blind, frame.about + " *"))
    shown["by"] = shown.by.map(_first_few)
    yield Table(
        "mutants",
        "Every mutant, the checks that noticed it, and the verdict that it left. A star marks a "
        "mutant that was written without sight of the checks.",
        ("audit", "mutant", "noticed by", "sizes", "verdict", "outcome"),
        shown[["audit", "about", "by", "sizes", "verdict", "outcome"]].to_numpy().tolist(),
    )


def outcome(noticed: bool, sound_verdict: str, verdict: str) -> str:
    """Which of `OUTCOMES` a mutant had, from the audit's verdict without it and with it."""
    if not noticed:
        return "unnoticed"
    if verdict == sound_verdict:
        return "warned"
    return {"violated": "violated", NO_VERDICT: "stopped"}.get(verdict, "weakened")


def _counts(frame: pd.DataFrame) -> Table:
    blind = frame[frame.blind]
    lines: list[list[Entry]] = [
        [words, int(frame.outcome.eq(name).sum()), int(blind.outcome.eq(name).sum())]
        for name, words in OUTCOMES.items()
    ]
    caption = "What the mutants did. The blind ones were written without sight of the checks."
    return Table("outcomes", caption, ("the mutant", "of all", "of the blind ones"), lines)


def _first_few(names: str) -> str:
    every = names.split()
    return ", ".join([*every[:_CHECKS_NAMED], "…"] if len(every) > _CHECKS_NAMED else every)
