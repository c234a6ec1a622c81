import os
import time
from pathlib import Path

from cablp.numerics.geometry import sphere_points


def draws(seeds, *, d):
    if d == 13:
        raise ArithmeticError("unlucky")
    # The tests hold a job here, to interrupt it or to watch what runs beside it.
    if Path("hold").exists():
        Path(f"holding-{os.getpid()}").touch()
        while Path("hold").exists():
            time.sleep(0.05)
    return {"first": sphere_points(1, d, seeds.rng())[0, 0]}
