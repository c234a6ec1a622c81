"""`python -m cablp.workflow COMMAND ...`: what every rule runs. See `cablp.workflow.job`."""

import os
import sys

from cablp.workflow import warm

# What is worth importing once for all the jobs of a kind. It changes nothing but their speed.
_PLANNING = (
    *("argparse", "csv", "dataclasses", "decimal", "difflib", "importlib.metadata", "platform"),
    *("email.parser", "shlex", "tomllib"),
    *("numpy.random", "numpy.typing", "pydantic_core", "yaml"),
)
_SIMULATING = ("scipy.linalg", "scipy.optimize", "scipy.special", "numba")
_WRITING = (
    *("markdown_it", "pygments.lexers.python", "pygments.formatters.html"),
    *("latex2mathml.converter", "pylatexenc.latexencode", "mdit_py_plugins.anchors"),
)
_JUDGING = ("pandas", "scipy.optimize", "scipy.special", *_WRITING)
_DRAWING = (
    *("matplotlib.figure", "matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf"),
    *("fontTools.subset", "PIL.PngImagePlugin", "matplotlib.style"),
)
_REPORTING = ("scipy.special", "rich.markdown", *_WRITING)
_LIBRARIES = {
    "simulate": _SIMULATING,
    "judge": _JUDGING,
    "draw": (*_JUDGING, *_DRAWING),
}

if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments and warm.is_available():
        libraries = (*_PLANNING, *_LIBRARIES.get(arguments[0], _REPORTING))
        try:
            sys.exit(warm.run(["cablp.workflow", *arguments], libraries, os.environ))
        except KeyboardInterrupt:
            sys.exit(130)

    from cablp.workflow.machine import use_one_thread

    use_one_thread()

    from cablp.workflow.job import main

    sys.exit(main(arguments))
