"""What several experiments share. Each part has the same files as an experiment."""
