"""The search of a smooth function without noise [ours]. `search` puts its parts together."""
