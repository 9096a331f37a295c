"""The asyncio shell around the Node: lobby, relay, timers, bots, journal and transcript files."""
