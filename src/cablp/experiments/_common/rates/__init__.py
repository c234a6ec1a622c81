"""Regret against the horizon: Lemma 4, Theorem 1, and Refinements 2 and 4."""
