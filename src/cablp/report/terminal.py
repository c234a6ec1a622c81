"""An experiment's card in the terminal."""

import io
import sys
from pathlib import Path
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown, MarkdownElement, TableElement
from rich.table import Table
from rich.text import Text

from cablp.report import cards
from cablp.report.brief import Record, edited_names

_WIDTH = 100


class _Unbroken(CodeBlock):
    """Formulas and paths, each on one line however long, so that it can be copied."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.text.plain.rstrip(), overflow="ignore")


class _Uncut(TableElement):
    """A table that folds a word which is too long for its column, where rich would cut it short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            for column in table.columns if isinstance(table, Table) else ():
                column.overflow = "fold"
            yield table


class _Card(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "code_block": _Unbroken,
        "table_open": _Uncut,
    }


def terminal(summary: Record, card: Path) -> str:
    """The card up to its checks, its files, and the verdict again, since the top scrolls away.

    It is plain text unless the output is a terminal. `card` is the path of its page, which also
    has the figures and the tables.
    """
    text = io.StringIO()
    console = Console(file=text, width=_WIDTH, force_terminal=sys.stdout.isatty())
    console.print(_Card(cards.markdown(summary, whole=False)), crop=False)
    lines = [*(line.rstrip() for line in text.getvalue().splitlines()), ""]
    if statement := summary["statement"]:
        entered = f", with the entered {names}" if (names := edited_names(summary)) else ""
        lines.append(f"Verdict: {summary['verdict'].upper()} ({statement['place']}{entered})")
    return "\n".join([*lines, f"The whole card is {card.as_posix()}"])
