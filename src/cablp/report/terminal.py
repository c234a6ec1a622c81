"""An experiment's card as plain text."""

import html
import textwrap
from collections.abc import Iterator
from pathlib import Path

from cablp.report import brief, cards
from cablp.report.brief import Record

_WIDTH = 100


def terminal(summary: Record, card: Path) -> str:
    """The card as plain text. `card` is the path of its page."""
    lines = ["", f"{cards.heading(summary)}  ({summary['id']})", "=" * _WIDTH]
    lines += _opening(summary) if summary["statement"] else _field("About", summary["about"])
    for title, control in (
        ("Checks (slack is bound over measured)", False),
        ("Controls (planted faults and false claims, which must fail)", True),
    ):
        chosen = [check for check in summary["checks"] if check["control"] == control]
        lines += ["", title] if chosen else []
        for check in chosen:
            status = f"  {brief.outcome(check):<13}{check['scope']:<8}{brief.role(check)}"
            lines += _field(status, f"{check['about']} ({cards.numbers_of(check)})", indent=35)
    own, library = cards.code_of(summary)
    return "\n".join(
        [
            *lines,
            "",
            *_field("Figures", *(figure["path"] for figure in summary["figures"].values())),
            *_field("Data", *summary["data"]),
            *_field("Code", *own),
            *_field("Library", " ".join(path.removeprefix(cards.PACKAGE) for path in library)),
            *_field("Card", card.as_posix()),
        ]
    )


def _opening(summary: Record) -> Iterator[str]:
    statement, opening = summary["statement"], summary.get("opening") or {}
    yield from _field(
        "Claim", opening.get("claim", statement["text"]), *opening.get("formulas", ())
    )
    yield from _field("Run", " ".join(brief.what_was_run(summary)))
    yield from _field("Verdict", summary["verdict"].upper(), *brief.decision(summary))
    yield from _field("Worth", *brief.worth(summary))
    for what, (path, line) in opening.get("links", {}).items():
        yield from _field(what.capitalize(), f"{path}:{line}")
    for formula in brief.edited(summary):
        yield ""
        yield from _field("Entered", f"{formula['name']}:  {formula['shown']}")
        yield from _field("Ours", formula["ours"])
        for place, (question, answer) in enumerate(cards.answers(formula), 1):
            yield from _field(f"  {place}.", f"{question} {answer}")
        for symbol, theirs, ours in formula["exponents"]:
            yield from _field("", f"exponent of {symbol}: {theirs}, against our {ours}")
    if same := cards.same_as_ours(summary):
        yield from _field("Entered", same)
    yield ""
    tag, meaning = cards.origin(summary)
    yield from _field("Statement", statement["text"], f"[{tag}] {meaning}")
    yield from _field("Hypotheses", *(f"- {hypothesis}" for hypothesis in statement["hypotheses"]))


def _field(name: str, *texts: str, indent: int = 12) -> Iterator[str]:
    for position, text in enumerate(texts):
        first = (name if position == 0 else "").ljust(indent)
        wrapper = textwrap.TextWrapper(_WIDTH, first, " " * indent, break_long_words=False)
        wrapper.break_on_hyphens = False
        yield from wrapper.wrap(text)


def web_page(text: str) -> str:
    """A terminal card as a page of the report."""
    return (
        f'<!DOCTYPE html><meta charset="utf-8"><title>cablp</title><pre>{html.escape(text)}</pre>'
    )
