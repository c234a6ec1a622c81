"""Runs `python -m MODULE` as a fork of a process that has already imported the libraries.

Importing SciPy, pandas, Matplotlib and Numba takes longer than most jobs. The server imports each
once, and none of our own code, so a fork is as clean as a new process. This file is also the
server's script, and so imports only the standard library.
"""

import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

# The environment variable with the server's socket, and the one that marks a fork by its id.
ADDRESS, _FORK = "CABLP_WARM_SERVER", "CABLP_WARM_FORK"
_STREAMS = (0, 1, 2)


@contextmanager
def server(address: str, environment: Mapping[str, str]) -> Iterator[None]:
    """A server at this socket, for as long as the block and this process last."""
    import subprocess

    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        process = subprocess.Popen(
            [sys.executable, "-P", __file__, str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=environment,
        )
    # Leaving closes its input, which ends it, and waits, so that `time` counts the jobs' CPU time.
    with process:
        yield


def is_available() -> bool:
    """Whether there is a server to hand over to, and this process isn't its fork already."""
    return ADDRESS in os.environ and os.environ.get(_FORK) != str(os.getpid())


def run(
    command: Sequence[str],
    libraries: Sequence[str],
    environment: Mapping[str, str],
    folder: str = ".",
    streams: Sequence[int] = _STREAMS,
) -> int:
    """The exit status of `python -m COMMAND`, forked once the server has these `libraries`."""
    request = {
        "command": list(command),
        "libraries": list(libraries),
        "environment": dict(environment),
        "folder": os.path.realpath(folder),
    }
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(environment[ADDRESS])
        socket.send_fds(connection, [b"\0"], streams)
        connection.sendall(json.dumps(request).encode() + b"\n")
        if status := connection.recv(1):
            return status[0]
    print(f"cablp: the process of `{' '.join(command)}` was killed.", file=sys.stderr)
    return 1


def _serve(listener: socket.socket) -> None:
    # Ctrl-C is for the jobs. The server ends when its input does.
    signal.signal(signal.SIGINT, lambda *_: None)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection, connection.makefile("rb") as lines:
            streams = socket.recv_fds(connection, 1, len(_STREAMS))[1]
            if (line := lines.readline()).endswith(b"\n"):
                request = json.loads(line)
                _load(request["libraries"])
                if os.fork() == 0:
                    listener.close()
                    _run_as_fork(connection, streams, **request)
            for stream in streams:
                os.close(stream)
        _collect_forks(os.WNOHANG)
    _collect_forks(0)


def _load(libraries: Sequence[str]) -> None:
    for name in libraries:
        # A job that needs a missing library says so itself.
        with suppress(ImportError):
            is_new = name not in sys.modules
            library = import_module(name)
            if is_new and name == "numba":
                # Its first call builds the compiler's tables, even for a kernel that is cached.
                library.njit(lambda: 0)()
    # Otherwise each fork's garbage collector would walk, and so copy, all of this memory.
    gc.freeze()


def _collect_forks(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _run_as_fork(
    connection: socket.socket,
    streams: Sequence[int],
    command: list[str],
    environment: dict[str, str],
    folder: str,
    **_: Any,
) -> NoReturn:
    """Become the process that the client would have been, and send it the exit status."""
    status: Any = 1
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=_end_with_client, args=[connection], daemon=True).start()
        for theirs, ours in zip(streams, _STREAMS, strict=True):
            os.dup2(theirs, ours)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment | {_FORK: str(os.getpid())})
        sys.path[:0] = [folder, *filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))]
        # Whatever the environment says: every job would otherwise compile our modules again.
        sys.argv, sys.dont_write_bytecode = command, False
        if "numpy.random" in sys.modules:
            # Forks would otherwise share NumPy's global stream, which a user's code may draw from.
            sys.modules["numpy.random"].seed()
        runpy.run_module(command[0], run_name="__main__", alter_sys=True)
        status = 0
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
            connection.sendall(bytes([status % 256 if isinstance(status, int) else 1]))
        os._exit(0)


def _end_with_client(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    os._exit(1)


if __name__ == "__main__":
    gc.set_threshold(50_000)
    _serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)
