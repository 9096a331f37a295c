"""The full screen, plain lines and JSON lines: three views of the same events."""
