"""What a run asks of the operating system: threads, memory, a lock, and an end to orphaned jobs."""

import fcntl
import os
import resource
import socket
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from cablp.audit.errors import UserError

_LOCK = Path(".snakemake/cablp.lock")
_TRIES_AT_THE_LOCK = 10
_OWNER = "CABLP_OWNER"
_SNAKEMAKE_ITSELF_MB = 300
# One thread gives the same bits on any number of cores.
_ONE_THREAD = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")},
    "VECLIB_MAXIMUM_THREADS": "1",
}
# By default glibc hands each large array back to the system, and the next must be paged in anew.
_KEEP_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "32000000", "MALLOC_TRIM_THRESHOLD_": "128000000"}
JOB_ENVIRONMENT = _ONE_THREAD | _KEEP_FREED_MEMORY


def use_one_thread() -> None:
    """Keep the numerical libraries to one thread each. Call this before NumPy loads."""
    os.environ.update(_ONE_THREAD)


def total_memory_mb() -> int:
    """The machine's memory, or less under the limit of a container or a cluster job."""
    import psutil

    return min([psutil.virtual_memory().total, *cgroup_limits(Path("/"))]) >> 20


def cgroup_limits(root: Path) -> Iterator[int]:
    """The memory limits, in bytes, of this process's control group and of each group above it."""
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else []:
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        # Version 2 names no controller. Version 1 has a tree for each.
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        for folder in (group, *group.parents):
            file = root / "sys/fs/cgroup" / controllers / folder / name
            if file.exists() and (limit := file.read_text().strip()).isdigit():
                yield int(limit)


def available_memory_mb() -> int:
    """The memory that jobs may use now."""
    import psutil

    return max(
        1, min(psutil.virtual_memory().available >> 20, total_memory_mb() - _SNAKEMAKE_ITSELF_MB)
    )


def lock_folder() -> None:
    """Hold the folder until this process ends, however it ends."""
    descriptor = _open_lock()
    # Whoever only asks `is_in_use` holds the lock for a moment.
    for _ in range(_TRIES_AT_THE_LOCK):
        if _takes(descriptor):
            os.environ[_OWNER] = f"{os.getpid()} {socket.gethostname()}"
            return
        time.sleep(0.05)
    raise UserError(
        "Another run is using this folder. Wait for it to end or stop it, then try again."
    )


def is_in_use() -> bool:
    """Whether a run holds this folder."""
    descriptor = _open_lock()
    try:
        return not _takes(descriptor)
    finally:
        os.close(descriptor)


def _open_lock() -> int:
    _LOCK.parent.mkdir(exist_ok=True)
    return os.open(_LOCK, os.O_RDWR | os.O_CREAT, 0o666)


def _takes(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def end_with_owner() -> None:
    """Make this job stop if the run that started it on this machine is killed."""
    pid, _, host = os.environ.get(_OWNER, "").partition(" ")
    if host != socket.gethostname() or not _is_alive(int(pid)):
        return

    def watch() -> None:
        while _is_alive(int(pid)):
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _is_alive(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


def peak_memory_bytes() -> int:
    """The most memory that this process has held at once."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
