"""Outfoxed! on the screen and in plain lines."""
