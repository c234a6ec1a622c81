"""An experiment's card, in Markdown. Its first screen stands alone."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cablp.audit.formatting import trials
from cablp.report import brief
from cablp.report.brief import Record
from cablp.report.markup import code, display, escape, link, markdown_table, typeset

_PACKAGE = "src/cablp/"
_GLOSSARY = "docs/glossary.md"
_QUESTIONS = {
    "holds": "Does it hold in runs made with it?",
    "beside_ours": "How does it compare with ours?",
    "unnoticed": "By what factor could it be wrong unnoticed?",
}


def markdown(summary: Record, folder: Path | None = None, *, whole: bool = True) -> str:
    """The card as a page in `folder`.

    Without a folder it needs no other file: paths stand in for links and pictures. Unless it is
    `whole`, captions and tables are left out, and formulas are plain text.
    """
    card = _Card(summary, folder, whole)
    parts = [f"# {escape(heading(summary))}"]
    if summary["statement"]:
        parts += [*card.first_screen(), card.origin(), *card.entered(), *card.statement()]
        parts += [card.prose(summary["about"]), *card.checks()]
    else:
        parts += [card.prose(summary["about"]), card.origin(), *card.checks()]
    if whole:
        parts += [*card.figures(), *card.tables()]
    return "\n\n".join([*parts, *card.files()]) + "\n"


def heading(summary: Record) -> str:
    """The card's title, such as "Lemma 3: Recovering the subspace"."""
    statement = summary["statement"]
    return f"{statement['place']}: {summary['title']}" if statement else str(summary["title"])


def is_library(path: str) -> bool:
    """Whether a source file is none of an experiment's, the harness's, the bounds' or a user's."""
    audit = (f"{_PACKAGE}experiments/", f"{_PACKAGE}theory/bounds/")
    return path.startswith(_PACKAGE) and not path.startswith(audit)


class _Card:
    """Each public method gives the paragraphs of one part of the card."""

    def __init__(self, summary: Record, folder: Path | None, is_typeset: bool) -> None:
        self.summary, self.folder, self.is_typeset = summary, folder, is_typeset
        self.opening = summary.get("opening") or {}
        self.prose = typeset if is_typeset else escape

    def first_screen(self) -> Iterator[str]:
        """The claim, the runs, a figure, the verdict, its worth, and three lines of the code."""
        summary, opening, prose = self.summary, self.opening, self.prose
        yield f"**The claim.** {prose(opening.get('claim', summary['statement']['text']))}"
        yield from map(self._formula, (opening or summary["statement"]).get("formulas", ()))
        yield f"**What was run.** {prose(' '.join(brief.what_was_run(summary)))}"
        if self.folder and (name := next(iter(summary["figures"]), None)):
            yield self._picture(name)
            yield prose(opening.get("figure") or summary["figures"][name]["caption"])
        decision = prose(" ".join(brief.decision(summary)))
        yield f"**Verdict: {summary['verdict'].upper()}.** {decision}"
        if worth := self._list(brief.worth(summary)):
            yield f"**What that is worth.**\n\n{worth}"
        for witness in filter(None, (check.get("witness") for check in summary["checks"])):
            yield "**A counterexample.** This program builds it, and prints both sides:"
            yield _verbatim(witness.splitlines())
        links = opening.get("links", {}).items()
        if links and self.folder:
            each = [self._link(f"the {what}", path, line) for what, (path, line) in links]
            yield f"**In the code:** {', '.join(each)}."
        elif links:
            yield "**In the code:**"
            yield _verbatim(f"the {what}  {path}:{line}" for what, (path, line) in links)

    def entered(self) -> Iterator[str]:
        """Each formula that the config has entered, beside ours."""
        for formula in brief.edited(self.summary):
            yield f"## The entered `{formula['name']}`"
            yield from ("As entered:", self._formula(formula["shown"]))
            yield from ("Ours:", self._formula(formula["ours"]))
            yield "\n".join(
                f"{place}. **{question}** {self.prose(formula[key])}"
                for place, (key, question) in enumerate(_QUESTIONS.items(), 1)
            )
            if rows := formula["exponents"]:
                yield self._table(["along", "its exponent", "our exponent"], rows)
        if same := [f["name"] for f in self.summary.get("entered", ()) if not f["differs"]]:
            yield f"**Entered formulas.** These equal ours in every run: {escape(', '.join(same))}."

    def statement(self) -> Iterator[str]:
        """The statement in full, with its hypotheses."""
        statement, names = self.summary["statement"], brief.edited_names(self.summary)
        entered = f" It is shown with the entered {names} in place of ours." if names else ""
        yield "## The statement in full"
        yield self.prose(f"{statement['text']}{entered} Its hypotheses:")
        yield self._list(statement["hypotheses"])

    def origin(self) -> str:
        """The command that makes the card, and a link to the glossary."""
        glossary = self._link("the glossary", _GLOSSARY)
        command = code(self.summary["command"])
        return f"Generated by {command}. Our terms are defined in {glossary}."

    def checks(self) -> Iterator[str]:
        """The table of every check and control."""
        if not (checks := self.summary["checks"]):
            return
        yield "## Checks"
        yield (
            "A check's role says what it is evidence of, and its scope whether the runs met the "
            "hypotheses. A control must fail. Slack is the median of bound over measured."
        ) + self._csv("checks")
        rows = [
            [c["about"], brief.role(c), c["scope"], brief.outcome(c), _evidence(c)] for c in checks
        ]
        yield self._table(["check", "role", "scope", "outcome", "rule and figures"], rows)

    def figures(self) -> Iterator[str]:
        """Every figure with its caption. The first screen's isn't shown twice."""
        figures = self.summary["figures"]
        yield from ["## Figures"] if figures else []
        for place, (name, figure) in enumerate(figures.items()):
            caption = figure["caption"]
            if self.folder and place == 0 and self.summary["statement"]:
                caption = f"The figure above: {caption}"
            elif self.folder:
                yield self._picture(name)
            yield f"{self.prose(caption)} ({self._link('PDF', figure['path'])})"

    def tables(self) -> Iterator[str]:
        """The experiment's own tables, and its named numbers."""
        tables = {name: table for name, table in self.summary["tables"].items() if name != "checks"}
        yield from ["## Tables"] if tables else []
        for name, table in tables.items():
            yield self.prose(table["caption"]) + self._csv(name)
            yield self._table(table["columns"], table["rows"])
        if numbers := self.summary["numbers"]:
            rows = [[escape(k), self.prose(n["about"]), n["interval"]] for k, n in numbers.items()]
            yield from ("## Numbers", markdown_table(["name", "meaning", "value"], rows))

    def files(self) -> Iterator[str]:
        """The code that a reader must open, what that calls, and the files that it writes."""
        paths, figures = self.summary["code"], self.summary["figures"].values()
        yield "## Code and data"
        own = [path for path in paths if not is_library(path)]
        yield "\n".join(f"- {self._link(p, p)}" for p in own) if self.folder else _verbatim(own)
        if library := [self._link(p.removeprefix(_PACKAGE), p) for p in paths if is_library(p)]:
            yield f"Of the library, these use {', '.join(library)}."
        yield "The command writes the figures and every trial to:"
        yield _verbatim([*(figure["path"] for figure in figures), *self.summary["data"]])

    def _link(self, text: str, path: str | Path, line: int | None = None) -> str:
        if not self.folder:
            return code(str(path))
        return link(text, Path(os.path.relpath(path, self.folder)), line)

    def _csv(self, table: str) -> str:
        return f" ({link('CSV', Path('tables', f'{table}.csv'))})" if self.folder else ""

    def _picture(self, name: str) -> str:
        path = Path(self.summary["figures"][name]["path"]).with_suffix(".png")
        return f"!{self._link(name, path)}"

    def _formula(self, formula: str) -> str:
        return display(formula) if self.is_typeset else _verbatim([formula])

    def _list(self, sentences: Iterable[str]) -> str:
        return "\n".join(f"- {self.prose(sentence)}" for sentence in sentences)

    def _table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        head, *body = (list(map(self.prose, row)) for row in (columns, *rows))
        return markdown_table(head, body)


def _verbatim(lines: Iterable[str]) -> str:
    return "\n".join(f"    {line}" for line in lines)


def _evidence(check: Record) -> str:
    """A check's rule, what it measured, and on how many trials."""
    parts = [
        f"{word} {check[part]['interval' if part == 'measured' else 'text']}"
        for part, word in (("measured", "measured"), ("predicted", "claimed"), ("slack", "slack"))
        if check[part]
    ]
    failed = [f"{check['failed_solves']:,} failed solves"] if check["failed_solves"] else []
    return f"{check['rule']}: {'; '.join([*parts, trials(check['trials']), *failed])}"
