"""A player's first minutes: a guided lesson for each game, and hints in real games."""
