"""The command `snakemake`, as a fork of the tests' server, for a shell."""

import os
import sys
from pathlib import Path

from caches import lend_caches

from cablp.workflow import warm

# The shell may have just cloned this folder.
lend_caches(Path.cwd())
sys.exit(warm.run(["snakemake", *sys.argv[1:]], ["loaded_snakemake"], os.environ))
