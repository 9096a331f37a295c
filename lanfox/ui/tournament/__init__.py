"""A tournament on the full screen, in plain lines and in JSON lines."""
