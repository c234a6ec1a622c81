"""The script `run`, before it has an environment."""

import os
import platform
import runpy
import shutil
import subprocess
import sys

import pytest
from contents import ROOT


def test_a_read_only_folder_is_named_as_the_cause(tmp_path, monkeypatch):
    script = runpy.run_path(shutil.copy(ROOT / "run", tmp_path))
    # Permissions wouldn't bind a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    with pytest.raises(SystemExit, match="is read-only"):
        script["main"](["pytest"])
    assert [file.name for file in tmp_path.iterdir()] == ["run"]


def test_the_environment_is_rebuilt_from_a_python_outside_it(tmp_path, monkeypatch):
    for name in ("uv.lock", "pyproject.toml", ".uv/bin/uv", ".venv/bin/other"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(tmp_path / ".venv/bin/python"))

    def sync(command, **options):
        assert os.access(command[command.index("--python") + 1], os.X_OK)
        (tmp_path / ".venv").mkdir()

    monkeypatch.setattr(subprocess, "run", sync)
    runpy.run_path(shutil.copy(ROOT / "run", tmp_path))["set_up"]()
    assert [file.name for file in (tmp_path / ".venv").iterdir()] == ["cablp-stamp"]


@pytest.mark.parametrize(
    ("system", "library", "cause"),
    [
        ("darwin", ("", ""), "Intel Macs"),
        ("linux", ("glibc", "2.17"), "glibc 2.28, and this is 2.17"),
        ("linux", ("glibc", "2.36"), "the network"),
    ],
)
def test_a_system_that_the_lock_lacks_is_named_as_the_cause(monkeypatch, system, library, cause):
    def fail():
        raise subprocess.CalledProcessError(1, "uv")

    main = runpy.run_path(str(ROOT / "run"))["main"]
    monkeypatch.setitem(main.__globals__, "set_up", fail)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(platform, "libc_ver", lambda: library)
    with pytest.raises(SystemExit, match=cause):
        main(["pytest"])
