"""Writing that leaves either the whole file or none of it."""

import glob
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete and on disk.

    A link is followed, and an older file's permissions are kept.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(path)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            with suppress(FileNotFoundError):
                partial.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _remove_abandoned(path: Path) -> None:
    """Delete what writers of `path` left when they were killed."""
    # Elsewhere, the signal 0 is no harmless question.
    for partial in (
        path.parent.glob(f"{glob.escape(path.name)}.*.partial") if os.name == "posix" else ()
    ):
        writer = partial.name.removeprefix(f"{path.name}.").removesuffix(".partial")
        try:
            os.kill(int(writer), 0)
        except ProcessLookupError:
            partial.unlink(missing_ok=True)
        except (ValueError, OverflowError, PermissionError):  # Not a file of ours, or still in use.
            continue
