import gc
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from cablp.report.files import socket_folder
from cablp.workflow import machine, warm

TESTS = Path(__file__).parent

# Tests, like jobs, only lose time to threads, and to handing large arrays back to the system.
os.environ.update(machine.JOB_ENVIRONMENT)
# Each worker would otherwise compile every module, and rewrite every test's assertions, again.
sys.dont_write_bytecode = False
# The garbage collector would otherwise walk all the imported libraries, over and over.
gc.set_threshold(50_000)


def pytest_configure(config):
    """Start one server for the forks of all workers. It loads nothing until it is asked to."""
    if not hasattr(config, "workerinput"):
        until_exit = ExitStack()
        config.add_cleanup(until_exit.close)
        address = str(Path(until_exit.enter_context(socket_folder()), "tests"))
        until_exit.enter_context(warm.server(address, os.environ | {"PYTHONPATH": str(TESTS)}))
        os.environ["CABLP_TESTS_SERVER"] = address


def pytest_itemcollected(item):
    if item.path.is_relative_to(TESTS / "end_to_end"):
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()
