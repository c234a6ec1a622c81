"""A scratch copy of the project, driven through the real `snakemake` command."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from caches import lend_caches

from cablp.workflow import warm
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
        dropped = "DISPLAY", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"
        kept = {k: v for k, v in os.environ.items() if k not in dropped}
        folders = [Path(sys.executable).parent, self.path / "bin", kept["PATH"]]
        server = os.environ["CABLP_TESTS_SERVER"]
        return {**kept, "PATH": os.pathsep.join(map(str, folders)), warm.ADDRESS: server}

    def start(self, *command, **options):
        """A process of its own, just as a user starts it."""
        return subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=self.path,
            env={k: v for k, v in self.environment.items() if k != warm.ADDRESS},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )

    def run(self, *command, check=True, **options):
        """Snakemake is forked with its libraries loaded, unless there are options for a process."""
        if options or command[0] != "snakemake":
            process = self.start(*command, **options)
            text, status = process.communicate()[0], process.returncode
        else:
            with tempfile.TemporaryFile("a+", encoding="utf-8") as output:
                streams, libraries = [output.fileno()] * 3, ["loaded_snakemake"]
                status = warm.run(command, libraries, self.environment, self.path, streams)
                output.seek(0)
                text = output.read()
        assert not check or status == 0, text
        return Finished(status, text)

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
        lend_caches(path)
        return Project(path)

    return make


@pytest.fixture
def project(new_project):
    return new_project()


@pytest.fixture(scope="session")
def finished_toy_project(new_project):
    """A copy whose default configuration runs only the experiment in toy/, after a whole run."""
    made = new_project()
    shutil.copytree(Path(__file__).parent / "toy", made.path / "extensions/experiments/toy")
    made.edit("config/default.yaml", "only: []", "only: [toy]")
    # The toy needs neither SciPy nor Numba, which each real start of Snakemake would load for it.
    made.edit("src/cablp/workflow/__main__.py", '"simulate": _SIMULATING', '"simulate": ()')
    # Nor does it need most of the caches, which each test would copy.
    for folder in list(made.path.rglob("__pycache__")):
        shutil.rmtree(folder)
    made.snakemake("--cores", "all")
    return made


@pytest.fixture
def toy(finished_toy_project, tmp_path):
    """That copy, moved to a folder of its own."""
    path = shutil.copytree(finished_toy_project.path, tmp_path / "déjà fait")
    # Bytecode that was copied before its source would count as outdated.
    for compiled in path.rglob("*.pyc"):
        compiled.touch()
    return Project(path)
