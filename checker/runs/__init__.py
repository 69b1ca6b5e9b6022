"""Getting runs: from the cache, from local workers or from a cluster."""
