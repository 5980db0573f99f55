"""Fits the opportunity model. Needs the `train` extra."""
