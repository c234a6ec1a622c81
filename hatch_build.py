"""Puts the workflow's files into the wheel, for `cablp init`."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ProjectFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        scaffold = runpy.run_path(str(root / "src" / "cablp" / "workflow" / "scaffold.py"))
        for file in scaffold["project_files"](root):
            place = f"cablp/{scaffold['TEMPLATE']}/{file.as_posix()}"
            build_data["force_include"][str(root / file)] = place
