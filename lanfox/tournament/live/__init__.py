"""The asyncio shell of a tournament: its lobby, links, gossip, games and files."""
