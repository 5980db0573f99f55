"""Pitch, zones, time, events and frames. Imports nothing else of ours."""
