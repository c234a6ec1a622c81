"""Whole algorithms. Each is a generator of requests, and never sees the reward."""
