"""The move that a face offers first. It is the bot's, but takes no chance on an accusation."""

from lanfox.events import Prompt
from lanfox.games.outfoxed.board import place_at
from lanfox.games.outfoxed.bot import Sleuth, chance
from lanfox.games.outfoxed.case import Case


def proven(case: Case) -> bool:
    """Whether one face-up suspect is left, and no face-down one can fit the clues."""
    return chance(case) == 1


def suggestion(case: Case, prompt: Prompt) -> str:
    if prompt.kind == "agree":
        return "yes" if proven(case) else "no"
    option = Sleuth(case, takes_chances=False).choose(prompt)
    # The bot may stop at one clue by walking towards another. People want to be told which they will get.
    place = place_at(case.moves[option]) if prompt.kind == "move" else None
    return place if place in case.unsearched else option
