"""Which source files a module depends on, and checksums that ignore comments and docstrings."""

import ast
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cablp import plugins
from cablp.audit.errors import UserError
from cablp.report.files import digest, file_digest, read_json, write_json
from cablp.report.layout import EXTENSIONS, MEMORY

PACKAGE = Path(__file__).parents[1]
# The name under which the notebooks stand in the graph of imports.
NOTEBOOKS = "cablp._notebooks"
_FOLDERS = {
    **{package: EXTENSIONS / package.rpartition(".")[2] for package in plugins.EXTENDED},
    NOTEBOOKS: Path("notebooks"),
}


@cache
def locate(module: str) -> Path | None:
    """The file of one of our modules or of an extension, or None if there is none."""
    for package, folder in {"cablp": PACKAGE, **_FOLDERS}.items():
        if f"{module}.".startswith(f"{package}."):
            base = folder.absolute().joinpath(*module.removeprefix(package).split("."))
            for file in (base / "__init__.py", base.with_suffix(".py")):
                if file.is_file():
                    return file
    return None


@cache
def display(file: Path) -> str:
    """A source's path as it stands in a checkout, wherever the package is installed."""
    if (within := str(file).removeprefix(f"{PACKAGE}{os.sep}")) != str(file):
        return f"src/cablp/{within}"
    return os.path.relpath(file)


def checksum(file: Path) -> str:
    """A file's checksum. That of Python code ignores its comments, docstrings and layout."""
    if file.suffix != ".py":
        return file_digest(file)
    source = file.read_bytes()
    return survey()["meanings"].get(_hash(source)) or _meaning(source)


def closure(modules: Iterable[str]) -> dict[str, Path]:
    """The files of these modules, and of all of ours that they import, directly or not."""
    found: dict[str, Path] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found and (file := locate(module)) is not None:
            found[module] = file
            waiting += [*survey()["imports"].get(module, ()), *_package_behind(module)]
    return found


def modules_under(*packages: str) -> list[str]:
    """The modules inside these packages, extensions included."""
    prefixes = tuple(f"{package}." for package in packages)
    return [module for module in survey()["imports"] if module.startswith(prefixes)]


def formula_modules() -> dict[str, Path]:
    """The modules of `cablp.theory.bounds`, with their files."""
    files = sorted((PACKAGE / "theory" / "bounds").glob("[!_]*.py"))
    return {f"cablp.theory.bounds.{file.stem}": file for file in files}


def plugin_module(kind: str, name: str) -> str:
    """Such as "cablp.environment.rewards.bump", for the reward "bump"."""
    return f"{plugins.KINDS[kind].package}.{name}"


def _package_behind(module: str) -> list[str]:
    """The package whose `__init__` runs before the module, unless that can't affect it.

    The top one only names what is public. An experiment's only words what its trials test.
    """
    parent = module.rpartition(".")[0]
    is_declaration = parent.rpartition(".")[0] == "cablp.experiments" and "._" not in parent
    return [] if parent == "cablp" or is_declaration else [parent]


@cache
def survey() -> dict[str, Any]:
    """Each module's imports and each source's meaning. Stored, so that jobs parse nothing."""
    sources = dict(_sources())
    hashes = {name: _hash(source) for name, source in sources.items()}
    store, known = MEMORY / "sources.json", dict[str, str]()
    with suppress(OSError, ValueError):
        if (stored := read_json(store))["of"] == digest(hashes):
            return dict(stored)
        known = stored["meanings"]
    meanings = {key: known.get(key) or _meaning(sources[name]) for name, key in hashes.items()}
    found = {"of": digest(hashes), "imports": _imports(), "meanings": meanings}
    write_json(store, found)
    return found


def _sources() -> Iterator[tuple[str, bytes]]:
    """Each source's name and content. Every job reads them all, and pathlib would treble that."""
    for root in (PACKAGE, *_FOLDERS.values()):
        for folder, _, names in os.walk(root, followlinks=True):
            shown = folder.removeprefix(str(PACKAGE))
            for name in filter(_is_source, names):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    yield f"{shown}/{name}", file.read()


def _is_source(name: str) -> bool:
    return name.endswith(".py") and not name.startswith(".")


def _imports() -> dict[str, list[str]]:
    import grimp

    with _folders_in_the_package():
        try:
            graph = grimp.build_graph("cablp", cache_dir=None)
        except grimp.exceptions.SourceSyntaxError as error:
            file = display(Path(error.filename).resolve())
            raise UserError(f"{file} has a syntax error in line {error.lineno}.") from None
    return {m: sorted(graph.find_modules_directly_imported_by(m)) for m in sorted(graph.modules)}


@contextmanager
def _folders_in_the_package() -> Iterator[None]:
    """grimp reads only what lies under a package's path, so links put the extensions there."""
    with TemporaryDirectory() as scratch:
        for package, folder in _FOLDERS.items():
            link = Path(scratch, *package.split("."))
            link.parent.mkdir(parents=True, exist_ok=True)
            if folder.is_dir():
                link.symlink_to(folder.absolute())
        path = sys.modules["cablp"].__path__
        path.append(str(Path(scratch, "cablp")))
        try:
            yield
        finally:
            path.pop()


def _hash(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:24]


def _meaning(source: bytes) -> str:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return _hash(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    return _hash(ast.dump(tree).encode())


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def drop_outdated_bytecode() -> None:
    """Delete the bytecode of every source of ours, or of an extension, that was written since."""
    for root in (PACKAGE, EXTENSIONS):
        for folder, _, _ in os.walk(root, followlinks=True):
            for compiled in Path(folder).glob("__pycache__/*.pyc"):
                drop_if_outdated(compiled, Path(folder, compiled.name.partition(".")[0] + ".py"))


def drop_if_outdated(compiled: Path, source: Path) -> None:
    """The same for one file. Python trusts bytecode if the source has its old size and time."""
    with suppress(OSError):
        # The status time moves with every write, and can't be set back.
        if source.stat().st_ctime_ns >= compiled.stat().st_ctime_ns:
            compiled.unlink()
