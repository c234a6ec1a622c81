"""Rules that size Phase 1 for a budget."""
