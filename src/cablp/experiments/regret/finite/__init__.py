"""The theorem with constants, which a run can violate."""
