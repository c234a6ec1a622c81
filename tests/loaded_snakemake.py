"""What each start of Snakemake would repeat. The tests' server does it once, by importing this."""

from importlib import import_module

from snakemake.cli import get_argument_parser

for name in (
    *("snakemake.workflow", "snakemake.executors.local", "snakemake.profiles", "snakemake.storage"),
    *("snakemake.report.html_reporter", "argparse_dataclass", "platformdirs", "smart_open", "yte"),
    *("grimp", "numpy.random", "psutil", "pydantic_core", "scipy.special"),
):
    import_module(name)
# This looks for its plug-ins.
get_argument_parser()
