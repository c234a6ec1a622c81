"""The checksums of what each job read and wrote.

Snakemake trusts an output that exists, even one that was edited or that came with a clone, and
knows only the inputs that a rule declares. These lists close both gaps.
"""

import os
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from cablp.report.files import file_digest, read_json, write_json
from cablp.workflow.sources import drop_if_outdated
from cablp.workflow.steps import Step

_INSTALLED = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
_SYSTEM = (sys.prefix, sys.base_prefix, "/dev", "/etc", "/proc", "/sys", "/usr")
_CACHES = (".pyc", ".nbi", ".nbc")


def list_of(step: Step) -> Path:
    """It stands beside Snakemake's own metadata, so that one is never lost without the other."""
    return Path(".snakemake", "cablp", step.root, f"{step.name}.json")


def store(step: Step, files: Mapping[str, str], cost: Mapping[str, float]) -> None:
    write_json(list_of(step), {"files": files, "params": _params(step), **cost})


def compare(step: Step) -> tuple[bool, list[str]]:
    """Whether all is as the step left it, and the names of what has changed since."""
    try:
        stored = read_json(list_of(step))
    except (OSError, ValueError):
        return False, []
    then, now = stored["params"], _params(step)
    files = [name for name, checksum in stored["files"].items() if _current(name) != checksum]
    params = [name for name in then | now if then.get(name) != now.get(name)]
    return not files and not params, list(dict.fromkeys(files + params))


def _current(name: str) -> str | None:
    try:
        return file_digest(Path(name)) if Path(name).is_file() else None
    except OSError:
        return None


def _params(step: Step) -> dict[str, str]:
    def flat(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
        for key, value in settings.items():
            if isinstance(value, Mapping):
                yield from flat(value, f"{prefix}{key}.")
            else:
                yield prefix + key, repr(value)

    return step.code | step.versions | dict(flat(step.arguments))


class Reads:
    """From now on, each file of the user's that this process opens, with its checksum then."""

    def __init__(self) -> None:
        self._seen: dict[str, str | None] = {}
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(details[0], int):
            name = os.fsdecode(details[0])
            if details[2] & (os.O_WRONLY | os.O_RDWR):
                self._seen[_tracked_name(name) or ""] = None
            elif name.endswith(".pyc") and "__pycache__" in name:
                # An import from bytecode never opens the source.
                if _tracked_name(source := source_from_cache(name)):
                    drop_if_outdated(Path(name), Path(source))
                    self._note(source)
            else:
                self._note(name)

    def _note(self, path: str) -> None:
        if (name := _tracked_name(path)) and name not in self._seen:
            # Taking the checksum opens the file again.
            self._seen[name] = None
            self._seen[name] = _current(name)

    def checksums(self) -> dict[str, str]:
        """With the user's own modules, and without the package's, which a step declares."""
        for name, module in list(sys.modules.items()):
            with suppress(KeyError, TypeError):
                file = os.fspath(vars(module)["__file__"])
                if name == "__main__" or name.partition(".")[0] == "cablp":
                    self._seen[_tracked_name(file) or ""] = None
                else:
                    self._note(file)
        return {name: checksum for name, checksum in self._seen.items() if checksum}


def _tracked_name(name: str) -> str | None:
    """None for a file of Python's or of the system's, a cache, or one in a hidden folder."""
    path = Path(name).absolute()
    if name.startswith(_INSTALLED) or path.suffix in _CACHES:
        return None
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    elif any(map(path.is_relative_to, _SYSTEM)):
        return None
    return None if any(part[0] == "." and part != ".." for part in path.parent.parts) else str(path)
