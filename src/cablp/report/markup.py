"""Plain text as Markdown: escaped, with its mathematics typeset."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cablp.report.formulas import latex

# A letter with one of our indices, as in m_X, and a power such as n^(1/2). Both are escaped by now.
_INDEX = re.compile(
    r"((?<![A-Za-z_])[^\W\d_]\u0302?|‖)\\_(4k|max|min|cap|[XZΦFcgijkht]|\\\*)(?![A-Za-z\\])"
)
_POWER = re.compile(r"\^\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")


def escape(text: str) -> str:
    """Text that stays text in Markdown, tables included."""
    inline = re.sub(r"[\\`*_<>|$~&#]|\](?=[(\[:])", r"\\\g<0>", " ".join(text.split()))
    # At the start of a line, these would open a list or draw a rule.
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+][- ]))", r"\1\\", inline)


def typeset(text: str) -> str:
    """The text escaped, with its indices lowered and its powers raised."""
    return _POWER.sub(r"<sup>\1</sup>", _INDEX.sub(r"\1<sub>\2</sub>", escape(text)))


def display(formula: str) -> str:
    """A formula from `cablp.theory.notation.show`, set on a line of its own."""
    return f"```math\n{' '.join(latex(formula).split())}\n```"


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table whose entries are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])


def link(text: str, path: Path, line: int | None = None) -> str:
    """Plain text as a link to a file, or to one of its lines."""
    # A bracket without its partner would end the link's text early.
    words = re.sub(r"(\\.)|[\[\]]", lambda match: match[1] or f"\\{match[0]}", escape(text))
    return f"[{words}]({quote(path.as_posix())}{f'#L{line}' if line else ''})"


def code(text: str) -> str:
    """Text as code within a line, whatever backticks it has."""
    ticks, gap = "`" * (1 + max(map(len, re.findall("`*", text)))), " " if "`" in text else ""
    return f"{ticks}{gap}{' '.join(text.splitlines())}{gap}{ticks}"


def code_block(text: str, language: str = "") -> str:
    """Text as a block of code, whatever backticks it has."""
    fence = "```" + max(re.findall("`*", text))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def notebook_markdown(notebook: Mapping[str, Any]) -> str:
    """An executed notebook's cells, and of each output its picture, Markdown or plain text."""
    parts = []
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        parts.append(source if cell["cell_type"] == "markdown" else code_block(source, "python"))
        for output in cell.get("outputs", ()):
            data = {kind: "".join(lines) for kind, lines in output.get("data", {}).items()}
            if "image/png" in data:
                alt = output["metadata"].get("image/png", {}).get("alt", "A figure")
                parts.append(f"![{escape(alt)}](data:image/png;base64,{data['image/png'].strip()})")
            else:
                text = data.get("text/plain") or "".join(output.get("text", ()))
                parts.append(data.get("text/markdown") or code_block(text))
    return "\n\n".join(parts)
