"""Tracking feeds: their formats, the last ten seconds of one, and replay."""
