"""What one job is to do, and everything that its result is known to depend on."""

import os
import platform
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from cablp.report.files import digest, file_digest
from cablp.report.layout import Layout
from cablp.theory.entered.formulas import Entered
from cablp.workflow import sources

# An interpreter with Numba's compiler, and on a cluster the Snakemake that wraps it.
BASE_MEMORY_MB = 700
NUMERICAL_LIBRARIES = ("numpy", "scipy", "numba", "cma", "nevergrad", "pyxab")


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    """A call of `run(layout, **arguments)` in the module `action`, which returns what it wrote.

    Attributes:
        output: One of the files that its rule declares.
        modules: Code that it loads by name. It depends on these, on `action`, and on their imports.
        files: Other files and folders that it depends on.
        verbatim: Python files whose comments or docstrings it prints, so that those count too.
        formulas: The entered formulas that stand in for ours while it runs.
        libraries: Those whose versions it depends on.
    """

    name: str
    layout: Layout
    output: Path
    action: str
    arguments: Mapping[str, Any]
    modules: Sequence[str] = ()
    files: Sequence[str] = ()
    verbatim: Sequence[Path] = ()
    formulas: Mapping[str, str] = field(default_factory=dict)
    libraries: Sequence[str] = ()
    memory_mb: int = BASE_MEMORY_MB

    def run(self) -> list[Path]:
        """Do it in this process, and give the files that it wrote."""
        with Entered(self.formulas).in_place():
            return list(import_module(self.action).run(self.layout, **self.arguments))

    @cached_property
    def code(self) -> dict[str, str]:
        """The checksum of each file that it depends on. Snakemake can't see what Python imports."""
        entering = [Entered.__module__, *sources.formula_modules()] if self.formulas else []
        modules = sources.closure([self.action, *self.modules, *entering])
        files = [*modules.values(), *(file for name in self.files for file in _files_under(name))]
        return dict(sorted(map(_name_and_checksum, files)))

    @cached_property
    def code_hash(self) -> str:
        """A short hash of its code, and of the versions of Python and of its libraries."""
        texts = list(map(file_digest, self.verbatim))
        return digest([self.code, texts, platform.python_version(), *map(_version, self.libraries)])

    @cached_property
    def settings_hash(self) -> str:
        """A short hash of its arguments and its entered formulas."""
        return digest([self.arguments, self.formulas])

    @property
    def fingerprint(self) -> str:
        """Both hashes in one word."""
        return f"{self.code_hash}-{self.settings_hash}"


@cache
def _name_and_checksum(file: Path) -> tuple[str, str]:
    return sources.display(file), sources.checksum(file)


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "not installed"


def _files_under(name: str) -> Iterator[Path]:
    walked = os.walk(name, followlinks=True)
    paths = [Path(name), *(Path(folder, file) for folder, _, files in walked for file in files)]
    return (path for path in paths if path.is_file() and path.parent.name != "__pycache__")
