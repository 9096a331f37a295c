"""Tournaments: entrants, pairings, witnesses, standings and the record that every node holds."""
