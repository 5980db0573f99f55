"""Vendors' live formats: one module each, with `parse` for frames and `metadata` for a setup."""
