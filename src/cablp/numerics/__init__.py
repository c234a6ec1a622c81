"""Geometry, lattices, the measurement map, and the two fast engines. It knows no bandit problem."""
