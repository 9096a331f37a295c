"""With no screen: JSON lines for programs, and the few lines of `--auto`."""
