"""Touchline: match-day analysis for football."""
