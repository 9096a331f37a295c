"""What Ada is told in some moves of a stacked round."""

from msgspec.structs import replace

from lanfox.events import Prompt, Started
from lanfox.games.forest import FOREST
from tests.games.forest.stacked import SEATS, play, stack

PILE = stack(
    ada="1b 3b 5b 8b 11b 2k 6k 7k 11k 4m 6m 9m 11m",
    ben="2b 4b 7b 9b 10b 1k 3k 5k 8k 9k 10k 7m 8m",
    decree="2m",
    deck="6b",
)


def told_to_ada(moves, **settings):
    """All that she is told, with only the prompt that is still open."""
    ada, _ = play(PILE, moves)
    *earlier, last = ada.seen
    return [
        Started(SEATS, "forest", FOREST.tidy(settings), you=("Ada",)),
        *(event for event in earlier if not isinstance(event, Prompt)),
        replace(last, id=1) if isinstance(last, Prompt) else last,
    ]
