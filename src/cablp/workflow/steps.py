"""What one job is to do, and everything that its result depends on."""

import os
import platform
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from cablp.report.files import digest, file_digest
from cablp.workflow import sources

# An interpreter with Numba's compiler, and on a cluster the Snakemake that wraps it.
BASE_MEMORY_MB = 700
NUMERICAL_LIBRARIES = ("numpy", "scipy", "numba", "cma", "pyxab")

_checksum = cache(file_digest)


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "not installed"


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    """A call of `run(layout, **arguments)` in the module `action`, which returns what it wrote.

    It also depends on `modules` with their imports, on the `files` and folders, and on `libraries`.
    `output` is one of the files that its rule declares.
    """

    name: str
    root: str
    output: str
    action: str
    arguments: Mapping[str, Any]
    modules: Sequence[str] = ()
    files: Sequence[str] = ()
    libraries: Sequence[str] = ()
    simulates: bool = False
    memory_mb: int = BASE_MEMORY_MB

    @cached_property
    def code(self) -> dict[str, str]:
        """Each source file's checksum. Snakemake can't see what a module imports."""
        modules = sources.closure([self.action, *self.modules], by_name=self.simulates)
        files = [*modules.values(), *(file for name in self.files for file in _within(name))]
        return {sources.display(file): _checksum(file) for file in sorted(files)}

    @property
    def code_hash(self) -> str:
        return digest(self.code)

    @property
    def versions(self) -> dict[str, str]:
        return {"python": platform.python_version()} | {n: _version(n) for n in self.libraries}


def _within(name: str) -> Iterator[Path]:
    walked = os.walk(name, followlinks=True)
    paths = [Path(name), *(Path(folder, file) for folder, _, files in walked for file in files)]
    return (path for path in paths if path.is_file() and path.parent.name != "__pycache__")
