"""How many files a reader must open to confirm what an experiment does: those its card lists."""

import pytest
from contents import PUBLISHED

from cablp.report.cards import is_library
from cablp.workflow import catalogue
from cablp.workflow.judge import _code_to_read

TARGET = 7
# These miss the target. Four files are an experiment's own, and each of these also needs the
# formulas of the statements that its proof uses, and the runs that it shares with others.
OVER_TARGET = {
    "price": 8,
    "conjecture": 9,
    "grid_bandit": 9,
    "weak_direction": 9,
    "least_regret": 10,
    "lower_bound": 11,
    "dantzig": 12,
    "mismatch": 12,
    "unconditioned": 12,
    "subspace": 13,
    "run_bound": 14,
    "averaging": 16,
    "regret": 17,
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_card_lists_at_most_seven_files_and_a_longer_list_never_grows(name, request):
    files = [path for path in _code_to_read(name, catalogue.load(name), []) if not is_library(path)]
    assert len(files) <= OVER_TARGET.get(name, TARGET)
    if name in OVER_TARGET:
        request.applymarker(pytest.mark.xfail(strict=True, reason=f"{len(files)} files"))
    assert len(files) <= TARGET
