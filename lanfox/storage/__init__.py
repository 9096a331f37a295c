"""The data folder: safe writes, journals, identities, hints and the log."""
