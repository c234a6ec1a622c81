"""What serves an algorithm's requests: round by round, in blocks, or by exact shortcuts."""
