"""The chance of a shot: image, network, runtimes and worker."""
