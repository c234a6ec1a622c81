"""Regret against the horizon n: what Lemma 4, Theorem 1 and the statements near them share.

    studies.py   which cells are run or refused, and the memory that they need
    trials.py    one run of CAB-LP's Phase 2, on a named reward or on the plateau
    logs.py      a log of the plays, to work the regret out a second way
    checks.py    fitted exponents, explicit bounds, and the plateau's worst height
    figures.py   regret against n

Terms that these experiments use:

    rate            The exponents (a, b) of a bound O(n^a (log n)^b). We divide mean regret by
                    (log n)^b, and fit a. No finite range of n can contradict an O(·), so the scope
                    of a check on a rate is at best "unknown", and it can't violate a statement.
    explicit bound  A rate's bound with our constants, which one run can be held to.
    plateau         Level ground with one low bump, inside a falling rim (`rewards/_hard.py`). A
                    rate is a worst case, so at each n we take the bump's height with most regret.
    imposed         A schedule chooses n₁ as a power of n, which sets the exponents of R₁ and R₃.
                    A check that these dominate is marked built in, and supports nothing.
"""
