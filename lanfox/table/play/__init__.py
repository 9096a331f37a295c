"""One game at one laptop: running its Node, relaying its items, its bots and its stalls."""
