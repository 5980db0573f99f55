"""Fixtures, the log of entries, events and their aggregates."""
