"""One folder for each experiment. Read its `__init__.py`, `config.yaml`, then `checks.py`.

A check applies a rule of `audit/rules.py` to trials, and `audit/findings.py` adds the checks up to
a verdict. One that fails inside the hypotheses makes it `violated`. Otherwise it is that of the
statement's weakest part, and a rate is a part that is at best `consistent`. A control has a planted
fault; if it holds, the workflow stops.
"""
