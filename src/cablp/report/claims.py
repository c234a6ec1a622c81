"""All the verdicts together: claims.json, and the table that ends a run."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cablp.audit import formatting
from cablp.report import cards
from cablp.report.files import read_json, write, write_json
from cablp.report.layout import OVERVIEW, Layout

FORMAT = 1
COLUMNS = ("id", "statement", "tag", "verdict", "checks", "slack", "controls")
Summary = Mapping[str, Any]


def statements(layout: Layout, experiments: Iterable[str]) -> list[Summary]:
    """The summaries on disk of those experiments that test a statement."""
    files = [layout.summary(name) for name in experiments]
    summaries = [read_json(file) for file in files if file.exists()]
    return [summary for summary in summaries if summary["statement"]]


def write_claims(layout: Layout, summaries: Sequence[Summary]) -> Path:
    claims = [
        {
            **{key: summary[key] for key in ("id", "title", "statement", "verdict", "checks")},
            "figures": [figure["path"] for figure in summary["figures"].values()],
            "card": layout.card(summary["id"]).as_posix(),
        }
        for summary in summaries
    ]
    return write_json(layout.claims, {"format": FORMAT, "claims": claims})


def verdict_row(summary: Summary) -> list[str]:
    real = [check for check in summary["checks"] if not check["control"]]
    controls = [check["outcome"] for check in summary["checks"] if check["control"]]
    outcomes = Counter(map(_outcome_in_words, real))
    tally = ", ".join(f"{count} {words}" for words, count in outcomes.most_common())
    place, tag = summary["statement"]["place"], summary["statement"]["tag"]
    caught = f"{controls.count('fails')} of {len(controls)} caught"
    return [summary["id"], place, tag, summary["verdict"], tally, _slack(real), caught]


def _outcome_in_words(check: Mapping[str, Any]) -> str:
    if check["outcome"] == "fails":
        return "fail" if check["scope"] == "inside" else "fail out of scope"
    return "hold" if check["outcome"] == "holds" else str(check["outcome"])


def _slack(checks: Sequence[Mapping[str, Any]]) -> str:
    """The range of the median slacks of the statement's own bounds, where they say something."""
    slacks = [
        check["slack"]["value"]
        for check in checks
        if check["role"] == "statement" and check["outcome"] != "vacuous"
        if check["slack"] and check["slack"]["value"]
    ]
    ends = [formatting.number(end(slacks), 2) for end in (min, max) if slacks]
    return " to ".join(dict.fromkeys(ends)) or formatting.MISSING


def verdict_table(summaries: Sequence[Summary]) -> str:
    rows = [COLUMNS, *map(verdict_row, summaries)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([lines[0], "-" * max(map(len, lines)), *lines[1:]])


def run(layout: Layout, *, experiments: list[str]) -> list[Path]:
    summaries = statements(layout, experiments)
    page = write(layout.page(OVERVIEW), cards.web_page(verdict_table(summaries)))
    return [write_claims(layout, summaries), page]
