"""Fills the generated parts of the README and the docs, so that no figure in them is typed.

A part is marked `<!-- generated: WHAT -->…<!-- end -->`. WHAT is `verdicts`, `plain verdicts`,
`formulas`, or `ID NAME` for anything that the LaTeX macros can name. The template
config/formulas.yaml is generated whole.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from cablp.audit import formatting
from cablp.audit.errors import UserError
from cablp.report import claims
from cablp.report.brief import deciding_check, own_slack, unequal_parts
from cablp.report.cards import heading
from cablp.report.claims import Summary
from cablp.report.files import read_json, write
from cablp.report.latex import named_texts
from cablp.report.layout import FORMULAS_TEMPLATE, Layout
from cablp.report.markup import display, escape, markdown_table, typeset
from cablp.theory.entered.template import template
from cablp.theory.notation import description, every_formula, show

_PART = re.compile(r"(<!-- generated: (.+?) -->).*?(<!-- end -->)", re.DOTALL)
_WORTH = {
    "consistent": "Held, but no run is sure to be long enough, or to meet its hypotheses",
    "inconclusive": "The trials can't decide",
    "vacuous": "Says nothing at the sizes that were run",
    "violated": "Failed on runs that meet its hypotheses",
}


def _verdicts(summaries: Mapping[str, Summary]) -> str:
    rows = [claims.verdict_row(summary) for summary in summaries.values() if summary["statement"]]
    linked = [
        [
            f"[`{name}`]({name}/README.md)",
            escape(heading(summaries[name])),
            tag,
            f"**{verdict}**",
            *map(escape, rest),
        ]
        for name, _, tag, verdict, *rest in rows
    ]
    return markdown_table(claims.COLUMNS, linked)


def _plain_verdicts(summaries: Mapping[str, Summary]) -> str:
    """The original's statements and then ours, each with a few words on its verdict's worth."""
    tables = []
    for title, is_ours in (("the paper's statement", False), ("our statement", True)):
        rows = [
            [f"[{escape(heading(s))}](results/{name}/README.md)", s["verdict"], _worth(s)]
            for name, s in summaries.items()
            if s["statement"] and (s["statement"]["tag"] == "ours") == is_ours
        ]
        tables.append(markdown_table([title, "verdict", "what that is worth"], rows))
    return "\n\n".join(tables)


def _worth(summary: Summary) -> str:
    if parts := unequal_parts(summary):
        parts.sort(key=lambda check: check["scope"] != "inside")
        words = "; ".join(_part_in_words(summary, check) for check in parts)
        return words[:1].upper() + words[1:]
    if (check := deciding_check(summary)) is None or summary["verdict"] != "supported":
        return _WORTH.get(summary["verdict"], "")
    held = f"Held in {formatting.trials(check['trials'])}"
    slack = (own_slack(summary) or {}).get("value")
    typical = f"; the bound is typically {formatting.number(slack or 1, 2)} times the measurement"
    return held + typical if slack else held


def _part_in_words(summary: Summary, check: Summary) -> str:
    words = f"{check['part']} is {summary['parts'][check['part']]}"
    if slack := (check["slack"] or {}).get("value"):
        return f"{words} (typically {formatting.number(slack, 2)} times the measurement)"
    return words


def _formulas(summaries: Mapping[str, Summary]) -> str:
    entries: dict[str, list[str]] = {name: [] for name in summaries}
    for name, formula in every_formula().items():
        module = formula.__module__.rpartition(".")[2]
        link = f"[`{name}`](../src/cablp/theory/bounds/{module}.py#L{formula.line})"
        about = typeset(description(formula)).replace("\\`", "`")
        entry = f"**{formula.place}** [{formula.tag}], {link}. {about}\n\n{display(show(formula))}"
        entries.get(formula.statement, []).append(entry)
    return "\n\n".join(
        "\n\n".join([f"## {escape(heading(summaries[name]))}", *listed])
        for name, listed in entries.items()
        if listed
    )


def _part(what: str, summaries: Mapping[str, Summary]) -> str:
    match what.split():
        case ["verdicts"]:
            return f"\n{_verdicts(summaries)}\n"
        case ["plain", "verdicts"]:
            return f"\n{_plain_verdicts(summaries)}\n"
        case ["formulas"]:
            return f"\n{_formulas(summaries)}\n"
        case [experiment, name]:
            return escape(dict(named_texts(summaries[experiment]))[name])
    raise KeyError(what)


def fill(text: str, summaries: Mapping[str, Summary]) -> str:
    """A page's text with each generated part made anew."""
    return _PART.sub(lambda match: match[1] + _part(match[2], summaries) + match[3], text)


def refill(layout: Layout, *, experiments: list[str], pages: list[str]) -> list[Path]:
    """Bring the pages up to date with the stored summaries, and give those that changed."""
    summaries = {name: read_json(layout.summary(name)) for name in experiments}
    changed = []
    for page in map(Path, pages):
        text = page.read_text(encoding="utf-8")
        try:
            filled = template() if page == FORMULAS_TEMPLATE else fill(text, summaries)
        except KeyError as error:
            raise UserError(f"{page} cites {error}, which the results don't have.") from None
        if filled != text:
            changed.append(write(page, filled))
    return changed


def run(layout: Layout, *, experiments: list[str], pages: list[str]) -> list[Path]:
    """The job that fills the pages. They are sources too, so its own output only lists them."""
    refill(layout, experiments=experiments, pages=pages)
    listed = write(layout.filled_pages, "".join(f"{page}\n" for page in pages))
    return [*map(Path, pages), listed]
