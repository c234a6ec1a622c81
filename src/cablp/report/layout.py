"""Where a run's files go. Paths are relative to the folder of the Snakefile."""

from dataclasses import dataclass
from pathlib import Path

EXTENSIONS = Path("extensions")
DEFAULT_CONFIG = Path("config/default.yaml")
FIGURE_SUFFIXES = ("pdf", "png")
# It stands in the place of an id, for what covers every experiment.
OVERVIEW = "overview"


@dataclass(frozen=True)
class Layout:
    """`root` is "." for the default configuration, and runs/NAME for any other."""

    root: Path

    @property
    def is_default(self) -> bool:
        return self.root == Path()

    @property
    def work(self) -> Path:
        return self.root / ".work"

    @property
    def results(self) -> Path:
        return self.root / "results"

    @property
    def claims(self) -> Path:
        return self.results / "claims.json"

    @property
    def paper(self) -> Path:
        return self.root / "paper" / "paper.pdf"

    @property
    def filled_pages(self) -> Path:
        """It names the pages whose generated parts were filled, since those are sources too."""
        return self.work / "pages.txt"

    def notebook(self, name: str, suffix: str) -> Path:
        return self.root / "notebooks" / f"{name}.{suffix}"

    def log(self, *parts: str) -> str:
        return str(self.work / "logs" / ".".join([*parts, "log"]))

    def trials(self, experiment: str, study: str) -> Path:
        return self.results / experiment / "trials" / f"{study}.csv"

    def shard(self, experiment: str, study: str, number: int | str) -> Path:
        return self.results / experiment / "trials" / "shards" / f"{study}-{number}.csv"

    def summary(self, experiment: str) -> Path:
        return self.results / experiment / "summary.json"

    def quantities(self, experiment: str) -> Path:
        return self.work / "quantities" / f"{experiment}.csv"

    def card(self, experiment: str) -> Path:
        return self.results / experiment / "README.md"

    def page(self, experiment: str) -> Path:
        return self.work / "report" / f"{experiment}.html"

    def macros(self, experiment: str) -> Path:
        return self.results / experiment / "numbers.tex"

    def tables(self, experiment: str) -> Path:
        return self.results / experiment / "tables"

    def figure(self, experiment: str, name: str, suffix: str) -> Path:
        return self.root / "figures" / experiment / f"{name}.{suffix}"
