"""Pairings and standings, as pure functions of what has happened."""
