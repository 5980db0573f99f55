"""The feed and dashboard sockets, and predictions over REST."""
