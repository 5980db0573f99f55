"""Similar games, clusters, advice and the forecast."""
