"""A bot for any card. It knows only the events of its own seat.

`Notes` holds what the whole table has seen, and `SecretNotes` the rest. The `BotTalker` is given the first
and a `Cover`, and never the second, so that what a bot says by Day can't depend on its team.
"""

from lanfox.games.chicken.bots.bot import ChickenBot

__all__ = ["ChickenBot"]
