"""The real dealer, and the Node that runs a script against it. Nothing here does I/O."""
