"""Tokens, roles and signing in."""
