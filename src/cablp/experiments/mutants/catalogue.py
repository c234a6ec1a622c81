"""The mutants, from one file in `planted/` for each audit."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cablp.audit.errors import UserError


@dataclass(frozen=True)
class Mutant:
    """`file` is relative to the package. A `blind` one was written without sight of the checks."""

    name: str
    about: str
    file: str
    old: str
    new: str
    blind: bool = False

    def applied_to(self, text: str) -> str:
        if (count := text.count(self.old)) != 1:
            raise UserError(
                f"The mutant {self.name} needs its old text once in {self.file}, not {count} times."
            )
        return text.replace(self.old, self.new)

    @contextmanager
    def planted_in(self, package: Path) -> Iterator[None]:
        path = package / self.file
        if not path.resolve().is_relative_to(package.resolve()):
            raise UserError(f"The mutant {self.name} must change a file of the package.")
        sound = path.read_text(encoding="utf-8")
        path.write_text(self.applied_to(sound), encoding="utf-8")
        yield
        path.write_text(sound, encoding="utf-8")


def mutants(audit: str) -> list[Mutant]:
    text = (Path(__file__).parent / "planted" / f"{audit}.toml").read_text(encoding="utf-8")
    return [Mutant(name, **fields) for name, fields in tomllib.loads(text).items()]
