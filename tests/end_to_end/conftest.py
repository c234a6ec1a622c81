"""A scratch copy of the project, driven through the real `snakemake` command."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from cablp.workflow.scaffold import write_copy


@dataclass
class Finished:
    returncode: int
    text: str

    @property
    def jobs(self):
        """Shards by name, such as toy.draws.0, and other steps by rule, such as judge_toy."""
        return set(re.findall(r"Job \d+: (?:Simulating|Running) (\S+)", self.text))


@dataclass
class Project:
    path: Path

    @property
    def environment(self):
        """No display, this interpreter's commands, and nothing inherited from an outer run."""
        kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "PYTHONPATH")}
        folders = [Path(sys.executable).parent, self.path / "bin", kept["PATH"]]
        return {**kept, "PATH": os.pathsep.join(map(str, folders))}

    def start(self, *command, **options):
        return subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=self.path,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )

    def run(self, *command, check=True, **options):
        process = self.start(*command, **options)
        text, _ = process.communicate()
        assert not check or process.returncode == 0, text
        return Finished(process.returncode, text)

    def snakemake(self, *arguments, **options):
        return self.run("snakemake", *arguments, **options)

    def outputs(self, root=".", top=("results", "figures")):
        """The bytes of every result and figure."""
        files = [f for name in top for f in (self.path / root / name).rglob("*")]
        return {f.relative_to(self.path / root): f.read_bytes() for f in files if f.is_file()}

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.path / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))


@pytest.fixture(scope="session")
def new_project(tmp_path_factory):
    def make():
        path = tmp_path_factory.mktemp("copy") / "thèse de Zoé"
        write_copy(path)
        return Project(path)

    return make


@pytest.fixture
def project(new_project):
    return new_project()


@pytest.fixture(scope="session")
def new_toy_project(new_project):
    """A copy whose default configuration runs only the experiment in toy/."""

    def make():
        made = new_project()
        shutil.copytree(Path(__file__).parent / "toy", made.path / "extensions/experiments/toy")
        made.edit("config/default.yaml", "only: []", "only: [toy]")
        return made

    return make


@pytest.fixture(scope="session")
def finished_toy_project(new_toy_project):
    made = new_toy_project()
    made.snakemake("--cores", "all")
    return made


@pytest.fixture
def toy(finished_toy_project, tmp_path):
    """That copy after a whole run, moved to a folder of its own."""
    return Project(shutil.copytree(finished_toy_project.path, tmp_path / "déjà fait"))
