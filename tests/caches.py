"""Spares a scratch copy of the project the compiling and parsing that this one has done."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[1]
_SURVEY = ".snakemake/cablp/sources.json"


def lend_caches(copy):
    """Give it our bytecode, our kernels and our survey of the sources, unless it has its own."""
    if (copy / _SURVEY).exists():
        return
    for cache in ROOT.glob("src/cablp/**/__pycache__"):
        folder = copy / cache.parent.relative_to(ROOT)
        for source in folder.glob("*.py"):
            # Bytecode counts only for a source with the time that it was compiled from.
            os.utime(source, (0, cache.with_name(source.name).stat().st_mtime))
        if folder.exists():
            unfinished = shutil.ignore_patterns("*.tmp.*", "*.pyc.*")
            copied = {"ignore": unfinished, "copy_function": shutil.copyfile}
            shutil.copytree(cache, folder / cache.name, dirs_exist_ok=True, **copied)
    if (ROOT / _SURVEY).exists():
        (copy / _SURVEY).parent.mkdir(parents=True)
        shutil.copyfile(ROOT / _SURVEY, copy / _SURVEY)
