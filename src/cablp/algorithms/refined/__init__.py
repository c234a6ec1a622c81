"""The refined algorithm [ours]. `cablp.algorithms.refined.algorithm` puts its parts together."""
