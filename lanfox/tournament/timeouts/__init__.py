"""Clocks, and timing a silent player on behalf of the others."""
